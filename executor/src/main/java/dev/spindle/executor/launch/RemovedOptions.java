package dev.spindle.executor.launch;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The options of Java 8 that old job definitions still hold, and with which a newer JVM would not
 * start. Telling the JVM to ignore all that it does not know would hide misspellings too.
 */
public final class RemovedOptions {
  private static final Pattern REMOVED =
      Pattern.compile(
          "-XX:[+-]?("
              + String.join(
                  "|",
                  "Use(ConcMarkSweep|ParNew|ParallelOld)GC",
                  "\\w*CMS\\w+",
                  "ExplicitGCInvokesConcurrentAndUnloadsClasses",
                  "(Max)?PermSize",
                  "PrintGC(TimeStamps|DateStamps|Cause|ApplicationStoppedTime|ApplicationConcurrentTime)",
                  "Print(HeapAtGC|TenuringDistribution|ReferenceGC|AdaptiveSizePolicy|PromotionFailure)",
                  "UseGCLogFileRotation|NumberOfGCLogFiles|GCLogFileSize",
                  "G1SummarizeConcMark|AggressiveOpts|UseFastAccessorMethods|UseCompressedStrings")
              + ")(=.*)?");

  private RemovedOptions() {}

  /** Returns those among the given options, which are one text as in a setting. */
  public static List<String> in(String javaOptions) {
    return ShellWords.split(javaOptions).stream().filter(RemovedOptions::includes).toList();
  }

  static boolean includes(String option) {
    return option.startsWith("-XX:") && REMOVED.matcher(option).matches();
  }
}
