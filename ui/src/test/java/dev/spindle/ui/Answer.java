package dev.spindle.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server's answer. Requests are written out, since HTTP clients mend paths and guard headers. */
public record Answer(int status, String head, String body) {
  public static Answer get(String server, String target, String... headers) throws IOException {
    return to(server, "GET " + target, headers);
  }

  public static Answer to(String server, String request, String... headers) throws IOException {
    URI address = URI.create(server);
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      String lines =
          Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
      socket
          .getOutputStream()
          .write((request + " HTTP/1.0\r\n" + lines + "\r\n").getBytes(StandardCharsets.UTF_8));
      String text = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      int end = text.indexOf("\r\n\r\n");
      return new Answer(
          Integer.parseInt(text.substring(9, 12)), text.substring(0, end), text.substring(end + 4));
    }
  }

  public JsonNode json() throws IOException {
    assertThat(status).as(body).isEqualTo(200);
    return new ObjectMapper().readTree(body);
  }

  /** The values of a field, wherever in the JSON it is. */
  public List<String> values(String field) throws IOException {
    return json().findValuesAsText(field);
  }
}
