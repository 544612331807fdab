package dev.spindle.core.codec;

import org.jspecify.annotations.Nullable;

/**
 * How one class is encoded.
 *
 * @param hash of the class's name and layout; follows the tag {@link StructuredTags#OBJECT}
 * @param codec null if a value that holds an instance has to go to the {@link Fallback}
 * @param foreign whether the codec is a provider's or the user's, which the fallback must use too
 * @param suitsJava whether Java serialization rebuilds an instance as the codec would
 */
record ClassEntry(
    Class<?> type,
    int tag,
    long hash,
    @Nullable ValueCodec codec,
    boolean foreign,
    boolean suitsJava) {}
