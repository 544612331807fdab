package dev.spindle.sandbox;

import java.io.PrintStream;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.hadoop.yarn.client.cli.LogsCLI;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.webapp.util.WebServiceClient;

/**
 * {@code spindle logs}: Hadoop's {@code yarn logs}, which by itself can report success when it
 * reached no node. It is here because only this class path has all of Hadoop.
 */
public final class LogsCommand {
  private LogsCommand() {}

  public static void main(String[] args) {
    CountingOutputStream printed = new CountingOutputStream(System.out);
    System.setOut(new PrintStream(printed, true));
    LogsCLI logs = new LogsCLI();
    logs.setConf(new YarnConfiguration());
    int status;
    try {
      WebServiceClient.initialize(logs.getConf());
      status = logs.run(args);
    } catch (Exception e) {
      System.err.println(e);
      status = 1;
    }
    boolean savesToFiles = List.of(args).contains("-out");
    if (status != 0 || (printed.getByteCount() == 0 && !savesToFiles)) {
      System.err.println(
          "Error: Could not get the logs. Those of a running application come from the NodeManagers' web servers, and those of one that has ended need yarn.log-aggregation-enable.");
      System.exit(1);
    }
    System.exit(0);
  }
}
