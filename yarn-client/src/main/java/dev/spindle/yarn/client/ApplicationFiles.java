package dev.spindle.yarn.client;

import com.google.protobuf.ByteString;
import dev.spindle.core.execution.ProvidedFiles;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.proto.ApplicationSpec;
import dev.spindle.proto.StagedFile;
import dev.spindle.yarn.container.ContainerCredentials;
import dev.spindle.yarn.container.ContainerLaunches;
import dev.spindle.yarn.container.ContainerLayout;
import dev.spindle.yarn.files.Location;
import dev.spindle.yarn.files.Shipment;
import dev.spindle.yarn.files.Sources;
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
      Staging staging,
      Program program,
      String client,
      ContainerCredentials credentials,
      String webScheme)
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
    Program staged = stageUsersFiles(staging, program, files);
    ApplicationSpec spec =
        ApplicationSpec.newBuilder()
            .setProgram(ByteString.copyFrom(staged.toBytes()))
            .setStagingFolder(staging.folderUri())
            .addAllFiles(files)
            .setClient(client)
            .setHasClassArchive(hasClassArchive)
            .build();
    files.add(staging.upload(ContainerLayout.SPEC, StagedFile.Kind.FILE, spec::writeTo));
    return new ContainerLaunches(files, hasClassArchive, credentials, webScheme);
  }

  /** Adds to {@code files}, and returns the program as a container sees it. */
  private static Program stageUsersFiles(Staging staging, Program program, List<StagedFile> files)
      throws IOException {
    Shipment shipment = Shipment.notedIn(program.settings());
    Sources sources = new Sources(program.settings());
    List<Location> jars = shipment.jarsInContainers();
    for (Location file :
        Stream.concat(jars.stream(), shipment.files().stream()).distinct().toList()) {
      files.add(staging.provide(file, StagedFile.Kind.FILE, sources));
    }
    for (Location archive : shipment.archives()) {
      files.add(staging.provide(archive, StagedFile.Kind.ARCHIVE, sources));
    }
    String provided = ProvidedFiles.toSetting(shipment.names().stream().map(Path::of).toList());
    return new Program(
        program.mainClass(),
        jars.stream().map(jar -> Path.of(jar.name())).toList(),
        program.arguments(),
        program.settings().with(CoreSettings.PROVIDED_FILES.key(), provided));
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
