package dev.spindle.yarn.container;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.List;

/** Settings of applications on YARN. */
public final class YarnSettings {
  /** A setting with this prefix gives the ApplicationMaster an environment variable. */
  public static final String MASTER_ENVIRONMENT_PREFIX = "spark.yarn.appMasterEnv.";

  public static final Setting<String> QUEUE =
      new Setting<>("spark.yarn.queue", SettingType.TEXT, "default", "The YARN queue.");

  public static final Setting<List<String>> TAGS =
      new Setting<>("spark.yarn.tags", SettingType.LIST, "", "The application's tags in YARN.");

  public static final Setting<String> TYPE =
      new Setting<>(
          "spark.yarn.applicationType",
          SettingType.TEXT,
          "SPARK",
          "The application's type in YARN. Livy finds only those of the default type.");

  public static final Setting<Integer> PRIORITY =
      new Setting<>(
          "spark.yarn.priority",
          SettingType.atLeast(0),
          null,
          "The application's priority within its queue; higher goes first.");

  public static final Setting<String> MASTER_LABEL =
      new Setting<>(
          "spark.yarn.am.nodeLabelExpression",
          SettingType.TEXT,
          null,
          "The label of the nodes on which the ApplicationMaster may run.");

  public static final Setting<String> EXECUTOR_LABEL =
      new Setting<>(
          "spark.yarn.executor.nodeLabelExpression",
          SettingType.TEXT,
          null,
          "The label of the nodes on which executors may run.");

  public static final Setting<String> EXECUTOR_LIBRARY_PATH =
      new Setting<>(
          "spark.executor.extraLibraryPath",
          SettingType.TEXT,
          "",
          "Folders on the nodes in which executors look for native libraries first.");

  public static final Setting<Duration> ATTEMPT_WINDOW =
      new Setting<>(
          "spark.yarn.am.attemptFailuresValidityInterval",
          SettingType.duration("ms"),
          null,
          "Failures of the ApplicationMaster older than this do not count towards spark.yarn.maxAppAttempts. By default all count.");

  public static final Setting<Integer> MASTER_CORES =
      new Setting<>(
          "spark.yarn.am.cores",
          SettingType.atLeast(1),
          "1",
          "The cores of the ApplicationMaster's container in client mode.");

  public static final Setting<String> STAGING_DIR =
      new Setting<>(
          "spark.yarn.stagingDir",
          SettingType.TEXT,
          null,
          "Files for containers are kept in USER/.spindle under this folder. By default they are in .spindle in the user's home on the default file system.");

  public static final Setting<Integer> MAX_ATTEMPTS =
      new Setting<>(
          "spark.yarn.maxAppAttempts",
          SettingType.atLeast(1),
          null,
          "How often YARN may start the ApplicationMaster if it crashes or its node is lost; by default, the cluster's limit. In cluster mode each attempt runs the program from its start. A program that throws or exits is never run again.");

  public static final Setting<Boolean> WAIT_FOR_END =
      new Setting<>(
          "spark.yarn.submit.waitAppCompletion",
          SettingType.BOOLEAN,
          "true",
          "Whether yarn-submit waits for the application to end in cluster mode.");

  public static final Setting<List<String>> OTHER_FILE_SYSTEMS =
      new Setting<>(
          "spark.kerberos.access.hadoopFileSystems",
          SettingType.LIST,
          "",
          "File systems, besides the default one, for which a secure cluster's containers need tokens.");

  public static final Setting<Integer> EXECUTORS =
      new Setting<>(
          "spark.executor.instances",
          SettingType.atLeast(0),
          null,
          "How many executors run on YARN; by default 2. With dynamic allocation, the fewest to start with.");

  public static final Setting<Duration> START_TIMEOUT =
      new Setting<>(
          "spindle.executor.startTimeout",
          SettingType.duration("s"),
          "10m",
          "How long an executor on YARN may take from its launch, with the download of its files, until it reaches the driver. A slower one has failed, and is replaced.");

  public static final Setting<Long> EXECUTOR_OVERHEAD =
      new Setting<>(
          "spark.executor.memoryOverhead",
          SettingType.bytes("m"),
          null,
          "What an executor's container has beyond the heap. By default the heap times spark.executor.memoryOverheadFactor, and at least 384m.");

  public static final Setting<Long> OLD_EXECUTOR_OVERHEAD =
      new Setting<>(
          "spark.yarn.executor.memoryOverhead",
          SettingType.bytes("m"),
          null,
          "An older name of spark.executor.memoryOverhead.");

  public static final Setting<Double> EXECUTOR_OVERHEAD_FACTOR =
      new Setting<>(
          "spark.executor.memoryOverheadFactor",
          SettingType.FRACTION,
          "0.1",
          "See spark.executor.memoryOverhead.");

  public static final Setting<Duration> FAILURE_WINDOW =
      new Setting<>(
          "spark.executor.failuresValidityInterval",
          SettingType.duration("ms"),
          null,
          "On YARN, executor failures older than this do not count towards spark.executor.maxNumFailures. By default all count.");

  public static final Setting<Integer> DRIVER_CORES =
      new Setting<>(
          "spark.driver.cores",
          SettingType.atLeast(1),
          "1",
          "The cores of the driver's container in cluster mode.");

  public static final Setting<Long> DRIVER_OVERHEAD =
      new Setting<>(
          "spark.driver.memoryOverhead",
          SettingType.bytes("m"),
          null,
          "What the driver's container has beyond the heap in cluster mode. By default the heap times spark.driver.memoryOverheadFactor, and at least 384m.");

  public static final Setting<Long> OLD_DRIVER_OVERHEAD =
      new Setting<>(
          "spark.yarn.driver.memoryOverhead",
          SettingType.bytes("m"),
          null,
          "An older name of spark.driver.memoryOverhead.");

  public static final Setting<Double> DRIVER_OVERHEAD_FACTOR =
      new Setting<>(
          "spark.driver.memoryOverheadFactor",
          SettingType.FRACTION,
          "0.1",
          "See spark.driver.memoryOverhead.");

  public static final Setting<Long> MASTER_MEMORY =
      new Setting<>(
          "spark.yarn.am.memory",
          SettingType.bytes("m"),
          "512m",
          "The ApplicationMaster's heap in client mode.");

  public static final Setting<Long> MASTER_OVERHEAD =
      new Setting<>(
          "spark.yarn.am.memoryOverhead",
          SettingType.bytes("m"),
          "384m",
          "What its container has beyond that heap.");

  public static final Setting<String> MASTER_JAVA_OPTIONS =
      new Setting<>(
          "spark.yarn.am.extraJavaOptions",
          SettingType.TEXT,
          "",
          "More options for the ApplicationMaster's JVM in client mode.");

  public static final Setting<Double> READY_RATIO =
      new Setting<>(
          "spark.scheduler.minRegisteredResourcesRatio",
          SettingType.FRACTION,
          "0.8",
          "The share of its executors that a new context on YARN waits for, so that the first job is spread over them.");

  public static final Setting<Duration> READY_WAIT =
      new Setting<>(
          "spark.scheduler.maxRegisteredResourcesWaitingTime",
          SettingType.duration("ms"),
          "30s",
          "The longest that it waits for them.");

  private static final int USUAL_EXECUTORS = 2;

  private YarnSettings() {}

  /** How many executors a context starts with. */
  public static int initialExecutors(Settings settings) {
    if (settings.get(AllocationSettings.ENABLED)) {
      return AllocationSettings.initialExecutors(settings, settings.find(EXECUTORS).orElse(0));
    }
    int executors = settings.find(EXECUTORS).orElse(USUAL_EXECUTORS);
    if (executors == 0) {
      throw new SpindleException(
          "%s is '0'; expected at least 1, unless %s is true."
              .formatted(EXECUTORS.key(), AllocationSettings.ENABLED.key()));
    }
    return executors;
  }
}
