package org.apache.spark;

/** {@link Success$} or a {@link TaskFailedReason}. */
public interface TaskEndReason {}
