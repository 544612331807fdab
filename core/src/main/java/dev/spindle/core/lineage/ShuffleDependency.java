package dev.spindle.core.lineage;

import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.shuffle.ShuffleSpec;
import org.jspecify.annotations.Nullable;

/**
 * The parent's pairs reach the child through a shuffle, whose files live as long as this object.
 *
 * @param mapSide what each map task combines its pairs with, if anything
 */
public record ShuffleDependency(
    RDD<?> parent, ShuffleSpec spec, int reducerCount, @Nullable Aggregation<?, ?> mapSide)
    implements Dependency {}
