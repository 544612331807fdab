package dev.spindle.hdfs.eventlog;

/**
 * One context's log.
 *
 * @param attempt from 1, among the logs of its application in the order of their start
 * @param finished false while it is written, and after a crash
 * @param length on HDFS this may lag until it is finished
 * @param modificationTime when the application ended, if it is finished
 */
public record EventLogFile(
    String path,
    String applicationId,
    int attempt,
    long startTime,
    boolean finished,
    long length,
    long modificationTime) {
  static final String SUFFIX = ".spindle.jsonl";
  static final String UNFINISHED = ".inprogress";

  /** The start time keeps apart the attempts of an application, and the contexts of an attempt. */
  static String nameFor(String applicationId, long startTime) {
    return applicationId + "." + startTime + SUFFIX;
  }
}
