package dev.spindle.core.codec;

import scala.Product;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;

/** Tuples of 2 to 5. Scala's specialized subclasses are read back as plain tuples. */
final class TupleCodec extends ValueCodec {
  private static final TupleCodec[] BY_TAG = {
    new TupleCodec(2), new TupleCodec(3), new TupleCodec(4), new TupleCodec(5)
  };

  private final int arity;

  private TupleCodec(int arity) {
    super(Kind.TUPLE);
    this.arity = arity;
  }

  /** Returns {@link StructuredTags#OBJECT} for any other class. */
  static int tagOf(Class<?> type) {
    return switch (type.getName()) {
      case "scala.Tuple2" -> StructuredTags.TUPLE2;
      case "scala.Tuple3" -> StructuredTags.TUPLE3;
      case "scala.Tuple4" -> StructuredTags.TUPLE4;
      case "scala.Tuple5" -> StructuredTags.TUPLE5;
      default ->
          type.getName().startsWith("scala.Tuple2$mc")
              ? StructuredTags.TUPLE2
              : StructuredTags.OBJECT;
    };
  }

  static ValueCodec forTag(int tag) {
    return BY_TAG[tag - StructuredTags.TUPLE2];
  }

  @Override
  void write(Object value, Encoder encoder, ByteOutput out) {
    Product tuple = (Product) value;
    for (int i = 0; i < arity; i++) {
      encoder.writeTupleElement(tuple.productElement(i), out);
    }
  }

  @Override
  Object read(Decoder decoder, ByteInput in) {
    Object first = decoder.readPart(in);
    Object second = decoder.readPart(in);
    return switch (arity) {
      case 2 -> new Tuple2<>(first, second);
      case 3 -> new Tuple3<>(first, second, decoder.readPart(in));
      case 4 -> new Tuple4<>(first, second, decoder.readPart(in), decoder.readPart(in));
      default ->
          new Tuple5<>(
              first, second, decoder.readPart(in), decoder.readPart(in), decoder.readPart(in));
    };
  }
}
