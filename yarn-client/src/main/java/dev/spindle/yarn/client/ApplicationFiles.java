package dev.spindle.yarn.client;

import com.google.protobuf.ByteString;
import dev.spindle.proto.ApplicationSpec;
import dev.spindle.proto.StagedFile;
import dev.spindle.yarn.container.ContainerCredentials;
import dev.spindle.yarn.container.ContainerLaunches;
import dev.spindle.yarn.container.ContainerLayout;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Chooses and uploads what an application's containers are given. */
final class ApplicationFiles {
  private static final String LOGGING_FILE = "log4j2.properties";

  private ApplicationFiles() {}

  /**
   * Returns how to launch the ApplicationMaster.
   *
   * @param client where the driver listens, or empty in cluster mode
   */
  static ContainerLaunches stage(
      Staging staging, Program program, String client, ContainerCredentials credentials)
      throws IOException {
    Installation installation = Installation.current();
    List<Path> runtime = new ArrayList<>(installation.jars());
    Path classArchive = installation.lib().resolve(ContainerLayout.CLASS_ARCHIVE);
    boolean hasClassArchive = Files.exists(classArchive);
    if (hasClassArchive) {
      runtime.add(classArchive);
    }
    List<StagedFile> files = new ArrayList<>();
    files.add(staging.publish(ContainerLayout.RUNTIME, new Bundle(runtime)));
    files.add(
        staging.upload(
            ContainerLayout.CONFIGURATION,
            StagedFile.Kind.ARCHIVE,
            configuration(installation)::writeTo));
    List<Path> jarNames = new ArrayList<>();
    for (Path jar : program.jars()) {
      // Names reach a shell script unescaped, and two jars may have the same.
      String name =
          jarNames.size() + "-" + jar.getFileName().toString().replaceAll("[^\\w.-]", "_");
      files.add(staging.upload(name, StagedFile.Kind.FILE, output -> Files.copy(jar, output)));
      jarNames.add(Path.of(name));
    }
    ApplicationSpec spec =
        ApplicationSpec.newBuilder()
            .setProgram(ByteString.copyFrom(program.withJars(jarNames).toBytes()))
            .setStagingFolder(staging.folderUri())
            .addAllFiles(files)
            .setClient(client)
            .setHasClassArchive(hasClassArchive)
            .build();
    files.add(staging.upload(ContainerLayout.SPEC, StagedFile.Kind.FILE, spec::writeTo));
    return new ContainerLaunches(files, hasClassArchive, credentials);
  }

  private static Bundle configuration(Installation installation) throws IOException {
    List<Path> files = new ArrayList<>();
    files.add(installation.settingsFolder().resolve(LOGGING_FILE));
    files.add(installation.defaultsFolder().resolve(LOGGING_FILE));
    for (Path folder : HadoopFolders.named()) {
      if (Files.isDirectory(folder)) {
        try (Stream<Path> listing = Files.list(folder)) {
          listing.forEach(files::add);
        }
      }
    }
    // Such folders also hold files that only Hadoop's daemons may read.
    return new Bundle(
        files.stream().filter(Files::isRegularFile).filter(Files::isReadable).toList());
  }
}
