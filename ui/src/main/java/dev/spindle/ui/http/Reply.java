package dev.spindle.ui.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** A whole response. */
@SuppressWarnings("ArrayRecordComponent") // An opaque payload, never compared.
public record Reply(int status, Map<HttpHeader, String> headers, byte[] body) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Reply of(String contentType, byte[] body) {
    return new Reply(HttpStatus.OK_200, Map.of(HttpHeader.CONTENT_TYPE, contentType), body);
  }

  public static Reply json(Object value) throws JsonProcessingException {
    return of("application/json", JSON.writeValueAsBytes(value));
  }

  public static Reply redirect(String location) {
    return new Reply(HttpStatus.FOUND_302, Map.of(HttpHeader.LOCATION, location), new byte[0]);
  }

  static Reply text(int status, String text) {
    return new Reply(
        status,
        Map.of(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8"),
        (text + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
