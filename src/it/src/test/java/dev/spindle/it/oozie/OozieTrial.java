package dev.spindle.it.oozie;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.URL;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.ConverterUtils;

/**
 * Stands in for Oozie's server: submits Oozie's launcher for each example's action, and checks what
 * a server would then find. {@code src/it/trials/oozie} runs it; the build does not.
 */
public final class OozieTrial {
  private final Configuration site = new YarnConfiguration();
  private final FileSystem hdfs = FileSystem.get(site);
  private final String user = UserGroupInformation.getCurrentUser().getShortUserName();
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final String home;
  private final String examples;

  private OozieTrial(String home, String examples) throws IOException {
    this.home = home;
    this.examples = examples;
    site.addResource("hdfs-site.xml");
    yarn.init(site);
    yarn.start();
  }

  /** Takes the folders of the distribution, of the example workflows and of the sharelib. */
  public static void main(String[] args) throws Exception {
    if (!UserGroupInformation.isSecurityEnabled()) {
      becomeAnotherUserThanTheNodes();
    }
    OozieTrial trial = new OozieTrial(args[0], args[1]);
    trial.hdfs.copyFromLocalFile(new Path(args[2]), new Path("lib"));
    trial.hdfs.copyFromLocalFile(
        new Path(args[0], "examples/spindle-examples.jar"), new Path("lib"));
    trial.hdfs.copyFromLocalFile(new Path(args[0], "LICENSE"), new Path("text"));
    for (String type : List.of("spark", "java", "shell")) {
      trial.run(type, "cluster", "text");
      trial.run(type, "client", "text");
      trial.run(type, "cluster", "absent");
    }
  }

  private static void becomeAnotherUserThanTheNodes() throws IOException {
    FileSystem asOwner = FileSystem.get(new Configuration());
    Path home = new Path("/user/alice");
    asOwner.mkdirs(home);
    asOwner.setOwner(home, "alice", null);
    UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser("alice"));
  }

  private void run(String type, String mode, String input) throws Exception {
    String name = String.join("-", type, mode, input);
    boolean shouldSucceed = input.equals("text");
    Map<String, String> parameters =
        Map.of(
            "mode",
            mode,
            "input",
            input,
            "output",
            name + "/counts",
            "spindleHome",
            home,
            "wf:user()",
            user);
    int megabytes = mode.equals("cluster") ? 2048 : 3072; // Oozie's default, and a driver's heap.
    ApplicationId launcher =
        submit(name, Action.read(Paths.get(examples), type, parameters), megabytes);
    ApplicationReport report = awaitEnd(launcher);

    FinalApplicationStatus expected =
        shouldSucceed ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.FAILED;
    check(
        report.getFinalApplicationStatus() == expected,
        launcher,
        "The launcher ended as "
            + report.getFinalApplicationStatus()
            + ". "
            + report.getDiagnostics());
    List<ApplicationReport> tagged =
        yarn.getApplications().stream()
            .filter(child -> child.getApplicationTags().contains(tag(name)))
            .toList();
    check(tagged.size() == 1, launcher, "These have the action's tag: " + tagged);
    ApplicationReport child = tagged.get(0);
    check(
        child.getFinalApplicationStatus() == expected && child.getUser().equals(user),
        launcher,
        "Its child is " + child);
    check(
        hdfs.exists(new Path(name, "counts/_SUCCESS")) == shouldSucceed,
        launcher,
        "The output is wrong.");
    if (!type.equals("shell")) {
      Map<String, String> data = actionData(name);
      String job = child.getApplicationId().toString().replace("application", "job");
      check(job.equals(data.get("externalChildIDs")), launcher, "The child is not in " + data);
      check(
          shouldSucceed || data.get("error.properties").contains("absent"),
          launcher,
          "The cause is not in " + data);
    }
    System.out.printf("%s action, %s mode, as %s: %s%n", type, mode, user, expected);
  }

  private ApplicationId submit(String name, Action description, int megabytes) throws Exception {
    Path folder = hdfs.makeQualified(new Path(name));
    List<FileStatus> files = new ArrayList<>(List.of(hdfs.listStatus(new Path("lib"))));
    Configuration launcher = new Configuration(site);
    launcher.set("oozie.job.id", name);
    launcher.set("oozie.action.id", name + "@count");
    launcher.set("oozie.action.recovery.id", "recovery");
    launcher.set("oozie.action.dir.path", folder.toString());
    launcher.set("oozie.submitter.user", user);
    Configuration action = new Configuration(launcher);
    action.set("oozie.child.mapreduce.job.tags", tag(name));
    action.setStrings(
        "mapreduce.job.cache.files",
        files.stream().map(file -> file.getPath().toString()).toArray(String[]::new));
    description.describeIn(launcher, action);
    files.add(write(launcher, new Path(folder, "launcher.xml")));
    files.add(write(action, new Path(folder, "action.xml")));

    Map<String, LocalResource> resources = new HashMap<>();
    files.forEach(file -> resources.put(file.getPath().getName(), resource(file)));
    // The sandbox's jars, with Log4j 1, stand in for a node's Hadoop.
    Map<String, String> environment =
        Map.of(
            "CLASSPATH",
            "$PWD:$PWD/*:$HADOOP_CONF_DIR:" + home + "/sandbox/spindle-sandbox.jar",
            "HADOOP_CONF_DIR",
            System.getenv("HADOOP_CONF_DIR"),
            "MALLOC_ARENA_MAX",
            "4", // As Hadoop's own scripts have it.
            "SPARK_HOME",
            ".");
    String command =
        System.getProperty("java.home")
            + "/bin/java -Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.security.manager=allow"
            + " org.apache.oozie.action.hadoop.LauncherAM >'<LOG_DIR>/stdout' 2>'<LOG_DIR>/stderr'";
    ApplicationSubmissionContext submission =
        yarn.createApplication().getApplicationSubmissionContext();
    submission.setAMContainerSpec(
        ContainerLaunchContext.newInstance(
            resources, environment, List.of(command), null, tokens(), null));
    submission.setResource(Resource.newInstance(megabytes, 1));
    submission.setMaxAppAttempts(1);
    return yarn.submitApplication(submission);
  }

  private ByteBuffer tokens() throws Exception {
    Credentials tokens = new Credentials();
    if (UserGroupInformation.isSecurityEnabled()) {
      String renewer = site.get(YarnConfiguration.RM_PRINCIPAL);
      hdfs.addDelegationTokens(renewer, tokens);
      Token<?> forYarn =
          ConverterUtils.convertFromYarn(
              yarn.getRMDelegationToken(new Text(renewer)),
              ClientRMProxy.getRMDelegationTokenService(site));
      tokens.addToken(forYarn.getService(), forYarn);
    }
    DataOutputBuffer bytes = new DataOutputBuffer();
    tokens.writeTokenStorageToStream(bytes);
    return ByteBuffer.wrap(bytes.getData(), 0, bytes.getLength());
  }

  private ApplicationReport awaitEnd(ApplicationId launcher) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(3).toNanos();
    while (true) {
      ApplicationReport report = yarn.getApplicationReport(launcher);
      if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
        return report;
      }
      check(System.nanoTime() - deadline < 0, launcher, "The launcher did not end.");
      Thread.sleep(200);
    }
  }

  private Map<String, String> actionData(String name) throws IOException {
    Map<String, String> data = new HashMap<>();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            site, SequenceFile.Reader.file(new Path(name, "action-data.seq")))) {
      Text key = new Text();
      Text value = new Text();
      while (reader.next(key, value)) {
        data.put(key.toString(), value.toString());
      }
    }
    return data;
  }

  private FileStatus write(Configuration contents, Path file) throws IOException {
    try (OutputStream output = hdfs.create(file)) {
      contents.writeXml(output);
    }
    return hdfs.getFileStatus(file);
  }

  private static LocalResource resource(FileStatus file) {
    return LocalResource.newInstance(
        URL.fromPath(file.getPath()),
        LocalResourceType.FILE,
        LocalResourceVisibility.PRIVATE,
        file.getLen(),
        file.getModificationTime());
  }

  private static String tag(String name) {
    return "oozie-" + name;
  }

  /** The sandbox removes its logs when it stops, so a failure shows the launcher's. */
  private static void check(boolean holds, ApplicationId launcher, String otherwise)
      throws IOException {
    if (!holds) {
      for (String node : List.of("node-0", "node-1")) {
        String container = launcher.toString().replace("application", "container") + "_01_000001";
        java.nio.file.Path log =
            Paths.get(
                System.getenv("HADOOP_CONF_DIR"),
                "../yarn",
                node,
                "logs",
                launcher.toString(),
                container,
                "stderr");
        if (Files.exists(log)) {
          Files.copy(log, System.err);
        }
      }
      throw new IllegalStateException(otherwise);
    }
  }
}
