package dev.spindle.core.codec;

/** The constants of one enum, by ordinal. */
final class EnumCodec extends ValueCodec {
  private final Object[] constants;

  EnumCodec(Class<?> type) {
    super(Kind.VALUE);
    constants = type.getEnumConstants();
  }

  /** Two JVMs agree on the ordinals if they agree on this. */
  String layout() {
    StringBuilder names = new StringBuilder();
    for (Object constant : constants) {
      names.append(((Enum<?>) constant).name()).append(' ');
    }
    return names.toString();
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The reader checks the layout.
  void write(Object value, Encoder encoder, ByteOutput out) {
    writeNumber(((Enum<?>) value).ordinal(), out);
  }

  @Override
  Object read(Decoder decoder, ByteInput in) {
    return constants[readInt(in)];
  }
}
