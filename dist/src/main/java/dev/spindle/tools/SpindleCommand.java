package dev.spindle.tools;

import dev.spindle.api.check.CheckCommand;
import dev.spindle.core.common.SpindleException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The tools that run on Spindle's own class path. The script starts the others itself. */
@Command(
    name = "spindle",
    description = "Spindle's tools. Programs are run with yarn-submit.",
    subcommands = {
      CheckCommand.class,
      HistoryCommand.class,
      ReportCommand.class,
      SettingsCommand.class
    },
    footer = {
      "  sql       A shell for SQL, which also runs scripts.",
      "  sandbox   Starts HDFS and a two-node YARN on this machine.",
      "  chaos     Runs jobs on a sandbox of its own while it breaks things, and checks them.",
      "  fs        Hadoop's file system shell, for machines without Hadoop.",
      "  logs      Prints the logs of an application's driver and executors.",
      "  tune      Makes programs start faster. Run it after moving Spindle or changing the JDK."
    })
public final class SpindleCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private SpindleCommand() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new SpindleCommand())
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (!(failure instanceof SpindleException)) {
                    throw failure;
                  }
                  command.getErr().println("Error: " + failure.getMessage());
                  return 1;
                })
            .execute(args));
  }
}
