package dev.spindle.core.cluster;

import java.util.List;

/** One reducer's share of the outputs that the tasks {@code mapTaskIds} wrote, in that order. */
public record ShuffleRange(int shuffleId, List<Long> mapTaskIds, int reducer) {}
