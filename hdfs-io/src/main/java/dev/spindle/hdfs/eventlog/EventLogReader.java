package dev.spindle.hdfs.eventlog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.spindle.core.event.Event;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a log to the end of its stream. The last line may be torn, and then does not count. */
final class EventLogReader implements Closeable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String name;
  private final InputStream stream;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int position;
  private int limit;
  private long lineNumber;

  /** Takes over the stream. {@code name} is for messages. */
  EventLogReader(InputStream stream, String name) {
    this.name = name;
    this.stream = stream;
  }

  /** Null at the end. */
  @Nullable Event next() throws IOException {
    for (JsonNode json = nextObject(); !json.isMissingNode(); json = nextObject()) {
      if (lineNumber == 1) {
        checkHeader(json);
        continue;
      }
      try {
        Event event = EventDecoder.decode(json);
        if (event != null) {
          return event;
        }
      } catch (IllegalArgumentException e) {
        throw damaged(e);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private JsonNode nextObject() throws IOException {
    if (!readWholeLine()) {
      return MissingNode.getInstance();
    }
    lineNumber++;
    try {
      JsonNode json = JSON.readTree(line.toByteArray());
      if (!json.isObject()) {
        throw damaged(null);
      }
      return json;
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  /** False if the stream ends before the line does. */
  private boolean readWholeLine() throws IOException {
    line.reset();
    while (limit >= 0) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, position - start);
      if (position < limit) {
        position++;
        return true;
      }
      position = 0;
      limit = stream.read(buffer);
    }
    return false;
  }

  private void checkHeader(JsonNode header) throws IOException {
    if (!header.path("format").asText().equals(EventEncoder.FORMAT)) {
      throw new IOException(name + " is not one of Spindle's event logs.");
    }
    int version = header.path("version").asInt();
    if (version > EventEncoder.VERSION) {
      throw new IOException(
          "%s has format version %d, and this release reads up to %d. Open it with a later release."
              .formatted(name, version, EventEncoder.VERSION));
    }
  }

  private IOException damaged(@Nullable Exception cause) {
    return new IOException(
        "Line %d of the event log %s is damaged. Delete that line to read the rest."
            .formatted(lineNumber, name),
        cause);
  }
}
