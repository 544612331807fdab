package dev.spindle.sql.source.parquet;

import dev.spindle.sql.vector.Vector;

/** Values that are stored as their positions in a dictionary. Strings share its bytes. */
final class DictionaryValues implements ValueStream {
  private final Vector dictionary;
  private final HybridDecoder decoder;
  private int[] positions = {};

  DictionaryValues(Vector dictionary, HybridDecoder decoder) {
    this.dictionary = dictionary;
    this.decoder = decoder;
  }

  @Override
  public void skip(int count) {
    decoder.skip(count);
  }

  @Override
  public Vector read(int count) {
    if (positions.length < count) {
      positions = new int[count];
    }
    decoder.read(positions, count);
    return dictionary.gather(positions, count);
  }
}
