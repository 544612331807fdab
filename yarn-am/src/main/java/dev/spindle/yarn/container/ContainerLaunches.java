package dev.spindle.yarn.container;

import dev.spindle.core.cluster.ContainerLogs;
import dev.spindle.proto.StagedFile;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/** Describes containers that run one of Spindle's main classes and need only Java on the node. */
public record ContainerLaunches(
    List<StagedFile> files,
    boolean hasClassArchive,
    ContainerCredentials credentials,
    String webScheme) {
  /**
   * Without a UTF-8 locale the JVM cannot name files with accents. Each of malloc's arenas reserves
   * 64 MiB, which YARN's check of virtual memory counts, and by default there are eight for a core.
   */
  private static final String JAVA =
      "LANG=${LANG:-C.UTF-8} MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-4} exec \"${JAVA_HOME:+$JAVA_HOME/bin/}java\"";

  /** The runtime comes first, as the class archive requires. */
  private static final String EXPANDED_OPTIONS =
      "\"-Djava.io.tmpdir=$PWD/tmp\" -cp \"%s:$%s:%s\""
          .formatted(
              ContainerLayout.RUNTIME_CLASS_PATH,
              ContainerEnvironment.CLASS_PATH,
              ContainerLayout.CONFIGURATION);

  /** The NodeManager puts the tail of a file named stderr in a failed container's diagnostics. */
  private static final String REDIRECTIONS =
      "1>'%1$s/stdout' 2>'%1$s/stderr'".formatted(ApplicationConstants.LOG_DIR_EXPANSION_VAR);

  public ContainerLaunchContext describe(JvmPlan jvm, Class<?> mainClass, String... arguments)
      throws IOException {
    Map<String, String> environment = new HashMap<>();
    // Without Kerberos a container would act as the NodeManager's account.
    environment.put("HADOOP_USER_NAME", UserGroupInformation.getCurrentUser().getShortUserName());
    environment.put("HADOOP_CONF_DIR", "$PWD/" + ContainerLayout.CONFIGURATION);
    environment.put(ContainerLogs.SCHEME_VARIABLE, webScheme);
    environment.putAll(jvm.environment());
    environment.replaceAll((name, value) -> ContainerShell.value(value));

    Map<String, LocalResource> resources = new HashMap<>();
    files.stream()
        .filter(file -> !isOnEveryNode(file))
        .forEach(file -> resources.put(file.getName(), resource(file)));
    return ContainerLaunchContext.newInstance(
        resources,
        environment,
        command(jvm, mainClass, arguments),
        null,
        credentials.toBuffer(),
        null);
  }

  private List<String> command(JvmPlan jvm, Class<?> mainClass, String... arguments) {
    List<String> words = new ArrayList<>();
    words.add("-XX:+DisplayVMOutputToStderr");
    words.add("-XX:ErrorFile=" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/hs_err.log");
    words.add("-Dspark.yarn.app.container.log.dir=" + ApplicationConstants.LOG_DIR_EXPANSION_VAR);
    if (hasClassArchive) { // A JVM that it does not fit goes on without it.
      words.add(
          "-XX:SharedArchiveFile=" + ContainerLayout.RUNTIME + "/" + ContainerLayout.CLASS_ARCHIVE);
      words.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"));
    }
    words.addAll(jvm.javaOptions());
    if (hasClassArchive) {
      words.add("-Xlog:cds=off:stderr");
    }
    words.add(mainClass.getName());
    words.addAll(List.of(arguments));

    List<String> command = new ArrayList<>();
    for (StagedFile file : files) {
      if (isOnEveryNode(file)) {
        command.addAll(
            List.of(
                "ln -sf --",
                ContainerShell.word(URI.create(file.getUri()).getPath()),
                ContainerShell.word(file.getName()),
                "&&"));
      }
    }
    command.add(ContainerShell.code("mkdir -p tmp && " + JAVA + " " + EXPANDED_OPTIONS));
    words.forEach(word -> command.add(ContainerShell.word(word)));
    command.add(REDIRECTIONS);
    return command;
  }

  private static boolean isOnEveryNode(StagedFile file) {
    return file.getUri().startsWith("local:");
  }

  private static LocalResource resource(StagedFile file) {
    return LocalResource.newInstance(
        URL.fromURI(URI.create(file.getUri())),
        file.getKind() == StagedFile.Kind.FILE ? LocalResourceType.FILE : LocalResourceType.ARCHIVE,
        file.getKind() == StagedFile.Kind.CACHED_ARCHIVE
            ? LocalResourceVisibility.PRIVATE
            : LocalResourceVisibility.APPLICATION,
        file.getSize(),
        file.getModifiedMillis());
  }
}
