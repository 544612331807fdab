package dev.spindle.api.launcher;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The JVM in which Oozie runs a spark or java action.
 *
 * @param actionFile is in the working folder, with the files of the workflow and of the sharelib
 */
record OozieLauncher(Path actionFile) {
  /** The two files of Spindle's sharelib. */
  static final Pattern OWN_FILE = Pattern.compile("spindle-api.*\\.jar|spindle-[0-9].*\\.tar\\.gz");

  private static final String UNPACKED = "spindle-distribution";

  static Optional<OozieLauncher> current() {
    return Optional.ofNullable(System.getProperty("oozie.action.conf.xml"))
        .map(file -> new OozieLauncher(Path.of(file).toAbsolutePath()));
  }

  /** Returns what a shell action's script would be given. It inherits the token file by itself. */
  Map<String, String> environment() throws IOException {
    Map<String, String> variables = new HashMap<>();
    variables.put("OOZIE_ACTION_CONF_XML", actionFile.toString());
    // Without Kerberos, only this thread knows for whom the workflow runs.
    variables.put("HADOOP_USER_NAME", UserGroupInformation.getCurrentUser().getShortUserName());
    for (Path tarball : filesEndingIn(".tar.gz")) {
      if (isOwn(tarball)) {
        variables.put("SPINDLE_HOME", unpack(tarball).toString());
      }
    }
    return variables;
  }

  /** Returns the jars that Oozie means the program to have. */
  List<Path> workflowJars() throws IOException {
    return filesEndingIn(".jar").stream().filter(jar -> !isOwn(jar)).toList();
  }

  /** Has Oozie list the application under the action, in its own notation. */
  void recordChild(String applicationId) throws IOException {
    String file = System.getProperty("oozie.action.externalChildIDs");
    if (file != null && applicationId.startsWith("application_")) {
      Files.writeString(Path.of(file), applicationId.replace("application_", "job_"));
    }
  }

  private static boolean isOwn(Path file) {
    return OWN_FILE.matcher(file.getFileName().toString()).matches();
  }

  private List<Path> filesEndingIn(String suffix) throws IOException {
    try (Stream<Path> files = Files.list(actionFile.getParent())) {
      return files
          .filter(file -> file.toString().endsWith(suffix) && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }

  private Path unpack(Path tarball) throws IOException {
    Path home = actionFile.resolveSibling(UNPACKED);
    synchronized (OozieLauncher.class) { // A java action may start several applications.
      if (!Files.exists(home)) {
        Path draft = Files.createTempDirectory(actionFile.getParent(), UNPACKED);
        Process tar =
            new ProcessBuilder(
                    "tar", "-xzf", tarball.toString(), "--strip-components=1", "--no-same-owner")
                .directory(draft.toFile())
                .inheritIO()
                .start();
        try {
          if (tar.waitFor() != 0) {
            throw new IOException(
                "tar could not unpack " + tarball + ". See the launcher's stderr.");
          }
        } catch (InterruptedException e) {
          tar.destroy();
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("Interrupted while unpacking " + tarball);
        }
        Files.move(draft, home);
      }
    }
    return home;
  }
}
