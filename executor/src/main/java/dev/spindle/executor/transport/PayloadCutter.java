package dev.spindle.executor.transport;

import com.google.protobuf.UnsafeByteOperations;
import dev.spindle.proto.Payload;
import dev.spindle.proto.Piece;
import java.util.function.Consumer;

/** Prepares the payloads of one message, without copying them. Long ones become pieces. */
final class PayloadCutter {
  static final int PIECE_BYTES = 256 << 10;

  private final Consumer<Piece> sendAhead;
  private int sentAhead;

  PayloadCutter(Consumer<Piece> sendAhead) {
    this.sendAhead = sendAhead;
  }

  Payload cut(byte[] bytes) {
    if (bytes.length <= PIECE_BYTES) {
      return Payload.newBuilder().setData(UnsafeByteOperations.unsafeWrap(bytes)).build();
    }
    int offset = 0;
    while (offset < bytes.length) {
      int length = Math.min(PIECE_BYTES, bytes.length - offset);
      sendAhead.accept(
          Piece.newBuilder()
              .setPayloadBytes(bytes.length)
              .setData(UnsafeByteOperations.unsafeWrap(bytes, offset, length))
              .build());
      offset += length;
    }
    return Payload.newBuilder().setSentAhead(sentAhead++).build();
  }
}
