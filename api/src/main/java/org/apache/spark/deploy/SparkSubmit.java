package org.apache.spark.deploy;

import dev.spindle.api.launcher.HostedSubmit;
import java.io.IOException;
import java.util.List;

/** What Oozie's spark action calls, and what a java action can name as its main class. */
public class SparkSubmit {
  private SparkSubmit() {}

  /** Takes the arguments of {@code yarn-submit}. Returns if that succeeds, and else throws. */
  public static void main(String[] args) throws IOException, InterruptedException {
    HostedSubmit.run(List.of(args));
  }
}
