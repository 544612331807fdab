package dev.spindle.core.shuffle;

import dev.spindle.core.partition.KeyPartitioner;
import java.io.Serializable;

/**
 * What both sides of a shuffle know of it.
 *
 * @param hashesKeys whether the partitioner or the reducer relies on the keys' hashes
 */
public record ShuffleSpec(int shuffleId, KeyPartitioner partitioner, boolean hashesKeys)
    implements Serializable {}
