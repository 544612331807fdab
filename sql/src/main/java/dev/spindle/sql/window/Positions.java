package dev.spindle.sql.window;

/**
 * Where some consecutive rows lie among all that a task has sorted. Peers are the rows of a
 * partition that its ordering does not tell apart. An end is the row after the last.
 */
public final class Positions {
  final long first;
  final long[] partitionStart;
  final long[] partitionEnd;
  final long[] peerStart;
  final long[] peerEnd;

  public Positions(long first, int size) {
    this.first = first;
    this.partitionStart = new long[size];
    this.partitionEnd = new long[size];
    this.peerStart = new long[size];
    this.peerEnd = new long[size];
  }

  public void set(int index, long partitionFrom, long partitionTo, long peersFrom, long peersTo) {
    partitionStart[index] = partitionFrom;
    partitionEnd[index] = partitionTo;
    peerStart[index] = peersFrom;
    peerEnd[index] = peersTo;
  }

  int size() {
    return peerEnd.length;
  }
}
