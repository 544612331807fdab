package dev.spindle.yarn.container;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.launch.JvmOptions;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.yarn.allocation.ContainerSize;
import dev.spindle.yarn.program.DriverSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.Resource;

/** One kind of JVM in a container, as the settings describe it. */
public record JvmPlan(
    Role role,
    long heapBytes,
    long offHeapBytes,
    long overheadBytes,
    int cores,
    List<String> javaOptions,
    Map<String, String> environment) {
  private static final long MIB = 1 << 20;
  private static final long MIN_OVERHEAD = 384 * MIB;
  private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";
  private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern YARN_VARIABLE = Pattern.compile("\\{\\{(" + VARIABLE_NAME + ")}}");

  /** How messages name a kind of JVM, and what sizes it. */
  public enum Role {
    EXECUTOR("Each executor", "--executor-memory", "--executor-cores"),
    DRIVER("The driver", "--driver-memory", "--driver-cores"),
    MASTER("The ApplicationMaster", "spark.yarn.am.memory", "spark.yarn.am.cores");

    private final String subject;
    private final String memoryOption;
    private final String coresOption;

    Role(String subject, String memoryOption, String coresOption) {
      this.subject = subject;
      this.memoryOption = memoryOption;
      this.coresOption = coresOption;
    }
  }

  public static JvmPlan executor(Settings settings) {
    long heap = settings.get(ExecutorSettings.MEMORY);
    return new JvmPlan(
        Role.EXECUTOR,
        heap,
        StorageSettings.offHeapBytes(settings),
        settings
            .find(YarnSettings.EXECUTOR_OVERHEAD)
            .or(() -> settings.find(YarnSettings.OLD_EXECUTOR_OVERHEAD))
            .orElse(usualOverhead(heap, settings.get(YarnSettings.EXECUTOR_OVERHEAD_FACTOR))),
        settings.get(ExecutorSettings.CORES),
        JvmOptions.forExecutor(settings),
        environment(
            settings.under(ExecutorSettings.ENVIRONMENT_PREFIX),
            settings.get(ExecutorSettings.CLASS_PATH),
            settings.get(YarnSettings.EXECUTOR_LIBRARY_PATH)));
  }

  /** The ApplicationMaster of cluster mode. */
  public static JvmPlan driver(Settings settings) {
    long heap = settings.get(DriverSettings.MEMORY);
    return new JvmPlan(
        Role.DRIVER,
        heap,
        0,
        settings
            .find(YarnSettings.DRIVER_OVERHEAD)
            .or(() -> settings.find(YarnSettings.OLD_DRIVER_OVERHEAD))
            .orElse(usualOverhead(heap, settings.get(YarnSettings.DRIVER_OVERHEAD_FACTOR))),
        settings.get(YarnSettings.DRIVER_CORES),
        JvmOptions.of(heap, DriverSettings.javaOptions(settings)),
        environment(
            settings.under(YarnSettings.MASTER_ENVIRONMENT_PREFIX),
            settings.get(DriverSettings.CLASS_PATH),
            settings.get(DriverSettings.LIBRARY_PATH)));
  }

  /** The ApplicationMaster of client mode, which does too little to repay the full compiler. */
  public static JvmPlan master(Settings settings) {
    long heap = settings.get(YarnSettings.MASTER_MEMORY);
    return new JvmPlan(
        Role.MASTER,
        heap,
        0,
        settings.get(YarnSettings.MASTER_OVERHEAD),
        settings.get(YarnSettings.MASTER_CORES),
        JvmOptions.of(
            heap, "-XX:TieredStopAtLevel=1 " + settings.get(YarnSettings.MASTER_JAVA_OPTIONS)),
        environment(
            settings.under(YarnSettings.MASTER_ENVIRONMENT_PREFIX),
            settings.get(ExecutorSettings.CLASS_PATH),
            ""));
  }

  private static Map<String, String> environment(
      Map<String, String> given, String classPath, String libraryPath) {
    Map<String, String> environment = new TreeMap<>();
    given.forEach(
        (name, value) -> {
          if (!VARIABLE_NAME.matcher(name).matches()) {
            throw new SpindleException(
                "A setting gives containers the variable '%s', but a name can have only letters, digits and underscores."
                    .formatted(name));
          }
          environment.put(name, withShellVariables(value));
        });
    List<String> entries = new ArrayList<>(ClassPaths.split(classPath));
    entries.add(".");
    environment.put(ContainerEnvironment.CLASS_PATH, withShellVariables(String.join(":", entries)));
    if (!libraryPath.isBlank()) {
      environment.put(
          LIBRARY_PATH,
          withShellVariables(libraryPath)
              + ":"
              + environment.getOrDefault(LIBRARY_PATH, "$" + LIBRARY_PATH));
    }
    return environment;
  }

  private static String withShellVariables(String text) {
    return YARN_VARIABLE.matcher(text).replaceAll("\\${$1}");
  }

  /** Fills in a placeholder of the Java options, such as APP_ID in doubled braces. */
  public JvmPlan with(String placeholder, Object value) {
    List<String> options =
        javaOptions.stream()
            .map(option -> option.replace("{{" + placeholder + "}}", value.toString()))
            .toList();
    return new JvmPlan(role, heapBytes, offHeapBytes, overheadBytes, cores, options, environment);
  }

  private static long usualOverhead(long heapBytes, double factor) {
    return Math.max(MIN_OVERHEAD, (long) (heapBytes * factor));
  }

  public ContainerSize size() {
    return new ContainerSize(heapBytes / MIB + offHeapBytes / MIB + overheadBytes / MIB, cores);
  }

  /** Refuses a container that YARN would never grant. */
  public void checkFits(Resource maximum) {
    if (size().megabytes() > maximum.getMemorySize()) {
      throw new SpindleException(
          "%s needs a container of %s (%s of heap%s and %s of overhead), but the cluster allows at most %s. Lower %s, or have yarn.scheduler.maximum-allocation-mb raised."
              .formatted(
                  role.subject,
                  Sizes.format(size().megabytes() * MIB),
                  Sizes.format(heapBytes),
                  offHeapBytes == 0
                      ? ""
                      : ", " + Sizes.format(offHeapBytes) + " of spark.memory.offHeap.size",
                  Sizes.format(overheadBytes),
                  Sizes.format(maximum.getMemorySize() * MIB),
                  role.memoryOption));
    }
    if (cores > maximum.getVirtualCores()) {
      throw new SpindleException(
          "%s needs %d cores, but the cluster allows a container at most %d. Lower %s, or have yarn.scheduler.maximum-allocation-vcores raised."
              .formatted(role.subject, cores, maximum.getVirtualCores(), role.coresOption));
    }
  }
}
