package dev.spindle.yarn.allocation;

import dev.spindle.executor.launch.ExitCodes;
import java.util.Objects;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/**
 * What a container's end means.
 *
 * @param ourFault false where the cluster took the container away for reasons of its own
 * @param nodeLost whether the files on its node are gone too
 */
record ContainerExit(String message, boolean ourFault, boolean nodeLost) {
  private static final String STDERR_HEADING = "Last 4096 bytes of stderr :";

  static ContainerExit of(ContainerStatus status) {
    int code = status.getExitStatus();
    String said = Objects.requireNonNullElse(status.getDiagnostics(), "").strip();
    return switch (code) {
      case ContainerExitStatus.ABORTED ->
          new ContainerExit("YARN gave the container up or lost its node. " + said, false, true);
      case ContainerExitStatus.DISKS_FAILED ->
          new ContainerExit("The node's disks failed. " + said, false, true);
      case ContainerExitStatus.PREEMPTED, ContainerExitStatus.KILLED_BY_CONTAINER_SCHEDULER ->
          blameless("YARN preempted the container.");
      case ContainerExitStatus.KILLED_BY_APPMASTER,
          ContainerExitStatus.KILLED_BY_RESOURCEMANAGER,
          ContainerExitStatus.KILLED_AFTER_APP_COMPLETION ->
          blameless("YARN stopped the container. " + said);
      case ContainerExitStatus.KILLED_EXCEEDED_PMEM ->
          overLimit("physical", "Raise spark.executor.memoryOverhead.", said);
      case ContainerExitStatus.KILLED_EXCEEDED_VMEM ->
          overLimit(
              "virtual",
              "Raise spark.executor.memoryOverhead, or have yarn.nodemanager.vmem-pmem-ratio raised.",
              said);
      default ->
          new ContainerExit(
              "It %s. %s".formatted(ExitCodes.describe(code), lastWords(said)),
              code != ExitCodes.DISMISSED,
              false);
    };
  }

  static ContainerExit blameless(String message) {
    return new ContainerExit(message, false, false);
  }

  /** The NodeManager's first line has the numbers, and the rest lists the processes. */
  private static ContainerExit overLimit(String kind, String remedy, String diagnostics) {
    return new ContainerExit(
        "YARN killed the container for passing its limit of %s memory. %s %s"
            .formatted(kind, remedy, diagnostics.lines().findFirst().orElse("")),
        true,
        false);
  }

  /** The NodeManager repeats itself, and ends with the tail of the container's stderr. */
  private static String lastWords(String diagnostics) {
    int heading = diagnostics.lastIndexOf(STDERR_HEADING);
    String stderr =
        heading < 0 ? "" : diagnostics.substring(heading + STDERR_HEADING.length()).strip();
    return stderr.isEmpty() ? diagnostics : "Its stderr ends:\n" + stderr;
  }
}
