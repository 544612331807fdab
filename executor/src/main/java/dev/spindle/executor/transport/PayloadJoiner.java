package dev.spindle.executor.transport;

import dev.spindle.proto.Payload;
import dev.spindle.proto.Piece;
import java.util.ArrayList;
import java.util.List;

/** Puts together the pieces that arrive on one stream. Not thread-safe. */
public final class PayloadJoiner {
  private final List<byte[]> payloads = new ArrayList<>();
  private int missingBytes;

  public void add(Piece piece) {
    if (missingBytes == 0) {
      payloads.add(new byte[piece.getPayloadBytes()]);
      missingBytes = piece.getPayloadBytes();
    }
    byte[] payload = payloads.get(payloads.size() - 1);
    piece.getData().copyTo(payload, payload.length - missingBytes);
    missingBytes -= piece.getData().size();
  }

  byte[] get(Payload payload) {
    return payload.hasSentAhead()
        ? payloads.get(payload.getSentAhead())
        : payload.getData().toByteArray();
  }

  /** Lets go of the payloads, once the message that they belong to is decoded. */
  void clear() {
    payloads.clear();
  }
}
