package org.apache.spark.scheduler;

/** {@link JobSucceeded$} or a {@link JobFailed}. */
public interface JobResult {}
