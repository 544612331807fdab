package dev.spindle.executor.launch;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.Names;
import dev.spindle.proto.Endpoint;
import dev.spindle.proto.Launch;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a new executor must know, except the key. Settings come from the driver.
 *
 * @param localDirs the node's folders for this context, which the executor creates if need be
 * @param filesRoot a folder of this executor's alone that already has the program's files. Only the
 *     new JVM knows it, so it is not encoded.
 */
public record ExecutorLaunch(
    Address driver,
    String contextId,
    ExecutorInfo info,
    List<Path> localDirs,
    List<Path> userJars,
    Optional<Path> filesRoot) {
  public ExecutorLaunch(
      Address driver,
      String contextId,
      ExecutorInfo info,
      List<Path> localDirs,
      List<Path> userJars) {
    this(driver, contextId, info, localDirs, userJars, Optional.empty());
  }

  public static ExecutorLaunch decode(String word) {
    Launch launch;
    try {
      launch = Launch.parseFrom(Base64.getUrlDecoder().decode(word));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("Not an executor's launch description: " + word, e);
    }
    return new ExecutorLaunch(
        new Address(launch.getDriver().getHost(), launch.getDriver().getPort()),
        launch.getContextId(),
        new ExecutorInfo(
            new ExecutorId(launch.getNumber()),
            Names.fromWire(launch.getNode()),
            launch.getSlots()),
        launch.getLocalDirsList().stream().map(Path::of).toList(),
        launch.getUserJarsList().stream().map(Path::of).toList());
  }

  /** Returns one word that needs no quoting in a shell, whatever the paths hold. */
  public String encode() {
    Launch launch =
        Launch.newBuilder()
            .setDriver(Endpoint.newBuilder().setHost(driver.host()).setPort(driver.port()))
            .setContextId(contextId)
            .setNumber(info.id().number())
            .setNode(Names.toWire(info.node()))
            .setSlots(info.slots())
            .addAllLocalDirs(localDirs.stream().map(Path::toString).toList())
            .addAllUserJars(userJars.stream().map(Path::toString).toList())
            .build();
    return Base64.getUrlEncoder().withoutPadding().encodeToString(launch.toByteArray());
  }

  /** Adds what only a container knows. Its {@code classPath} comes before the user's jars. */
  public ExecutorLaunch inContainer(List<Path> folders, List<Path> classPath, Path workingFolder) {
    List<Path> entries = Stream.concat(classPath.stream(), userJars.stream()).toList();
    return new ExecutorLaunch(
        driver, contextId, info, folders, entries, Optional.of(workingFolder));
  }
}
