package dev.spindle.yarn.am;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.yarn.container.YarnConfigurations;
import dev.spindle.yarn.program.ProgramEnd;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The last steps of an application, after which YARN does not start it again. */
record Ending(AllocationLoop loop, Settings settings, String stagingFolder) {
  private static final Logger LOG = LogManager.getLogger(Ending.class);

  /** YARN keeps only the tail of longer diagnostics, and the cause is at the head. */
  private static final int MAX_DIAGNOSTICS = 32_000;

  void unregister(ProgramEnd end) {
    FinalApplicationStatus failure =
        end.bySignal() ? FinalApplicationStatus.KILLED : FinalApplicationStatus.FAILED;
    unregister(
        end.exitStatus() == 0 ? FinalApplicationStatus.SUCCEEDED : failure, end.diagnostics());
  }

  void unregister(FinalApplicationStatus status, String diagnostics) {
    loop.unregister(
        status, diagnostics.substring(0, Math.min(diagnostics.length(), MAX_DIAGNOSTICS)));
  }

  /** Only after unregistering, because another attempt would need the files. */
  void removeStaging() {
    Path folder = new Path(URI.create(stagingFolder));
    try {
      FileSystems.get(folder, YarnConfigurations.create(settings)).delete(folder, true);
    } catch (IOException e) {
      LOG.warn("Could not remove {}: {}", folder, e.toString());
    }
  }
}
