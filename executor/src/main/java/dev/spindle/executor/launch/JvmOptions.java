package dev.spindle.executor.launch;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.executor.settings.ExecutorSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The flags of every JVM that Spindle starts. A launcher cannot know a node's JDK, so each flag is
 * valid on all that are supported.
 */
public final class JvmOptions {
  private static final long MIB = 1 << 20;
  private static final long MIN_HEAP = 32 * MIB;
  private static final long AMPLE_YOUNG = 384 * MIB;
  private static final long MIN_DIRECT_MEMORY = 256 * MIB;
  private static final int HEAP_PER_DIRECT_BYTE = 16;
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

  /** Programs and libraries written for Spark expect to reflect on these. */
  private static final List<String> OPEN_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch");

  private JvmOptions() {}

  public static List<String> forExecutor(Settings settings) {
    return of(
        settings.get(ExecutorSettings.MEMORY),
        StorageSettings.offHeapBytes(settings),
        ExecutorSettings.javaOptions(settings));
  }

  /** For a JVM that runs no tasks. */
  public static List<String> of(long heapBytes, String extraJavaOptions) {
    return of(heapBytes, 0, extraJavaOptions);
  }

  /** Returns unquoted words. The user's options come last, and so win. */
  public static List<String> of(long heapBytes, long offHeapPoolBytes, String extraJavaOptions) {
    List<String> extra =
        ShellWords.split(extraJavaOptions).stream()
            .filter(option -> !RemovedOptions.includes(option))
            .toList();
    check(heapBytes, extra);
    List<String> options = new ArrayList<>();
    options.add("-Xmx" + heapBytes / MIB + "m");
    options.add("-Xms" + heapBytes / MIB + "m");
    // The JVM refuses to start with two collectors.
    if (extra.stream().noneMatch(COLLECTOR.asMatchPredicate())) {
      options.add("-XX:+UseParallelGC");
      // Most records die at once. A larger young generation would only be more memory to fault
      // in, and less room for the cache.
      long youngBytes = Math.min(heapBytes / 3, Math.max(AMPLE_YOUNG, heapBytes / 10));
      options.add("-Xmn" + youngBytes / MIB + "m");
    }
    options.add("-XX:+UseTransparentHugePages");

    // The optimizing compiler shares its cores with the tasks. Loops over records pass these counts
    // within milliseconds, while code that runs once for each task or page mostly never does.
    options.add("-XX:Tier4MinInvocationThreshold=2000");
    options.add("-XX:Tier4InvocationThreshold=60000");
    options.add("-XX:Tier4CompileThreshold=180000");
    options.add("-XX:Tier4BackEdgeThreshold=400000");

    // YARN counts memory outside the heap too, even address space that is only reserved.
    long directBytes =
        Math.max(MIN_DIRECT_MEMORY, heapBytes / HEAP_PER_DIRECT_BYTE) + offHeapPoolBytes;
    options.add("-XX:MaxDirectMemorySize=" + directBytes / MIB + "m");
    options.add("-Djdk.nio.maxCachedBufferSize=" + 4 * MIB);
    options.add("-XX:CompressedClassSpaceSize=128m");

    options.add("-Dfile.encoding=UTF-8");
    options.add("-Dstdout.encoding=UTF-8");
    options.add("-Dstderr.encoding=UTF-8");

    // Standard output is the user's, so the JVM's own warnings go to standard error.
    options.add("-Xlog:disable");
    options.add("-Xlog:all=warning,pagesize=error:stderr");
    options.add("--enable-native-access=ALL-UNNAMED");
    options.add("-Dsun.misc.unsafe.memory.access=allow");
    OPEN_PACKAGES.forEach(name -> options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    // Java 17 can crash when the flight recorder rewrites a class that comes from an archive.
    if (extra.stream().anyMatch(option -> option.startsWith("-XX:StartFlightRecording"))) {
      options.add("-Xshare:off");
    }
    options.addAll(extra);
    return List.copyOf(options);
  }

  private static void check(long heapBytes, List<String> extra) {
    if (heapBytes < MIN_HEAP) {
      throw new SpindleException(
          "A heap of %s is too small. Set spark.executor.memory and spark.driver.memory to at least %s each."
              .formatted(Sizes.format(heapBytes), Sizes.format(MIN_HEAP)));
    }
    for (String option : extra) {
      if (option.startsWith("-Xmx") || option.startsWith("-XX:MaxHeapSize=")) {
        throw new SpindleException(
            "Extra Java options may not hold %s, because containers are sized by the heap. Set spark.executor.memory or spark.driver.memory instead."
                .formatted(option));
      }
    }
  }
}
