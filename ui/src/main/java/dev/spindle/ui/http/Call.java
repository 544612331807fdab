package dev.spindle.ui.http;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.server.Request;

/** A GET request, and the part of its path that is still to be routed. Immutable. */
public final class Call {
  private final Request request;
  private final List<String> path;

  private Call(Request request, List<String> path) {
    this.request = request;
    this.path = path;
  }

  static Call of(Request request) {
    return new Call(
        request,
        Arrays.stream(request.getHttpURI().getDecodedPath().split("/"))
            .filter(segment -> !segment.isEmpty())
            .toList());
  }

  /** The path's first segment, or "" at its end. */
  public String head() {
    return path.isEmpty() ? "" : path.get(0);
  }

  /** The same call without that segment. */
  public Call rest() {
    return path.isEmpty() ? this : new Call(request, path.subList(1, path.size()));
  }

  /** The path with each number as {@code #}, such as {@code stages/#/#}. */
  public String shape() {
    return path.stream()
        .map(segment -> isNumber(segment) ? "#" : segment.replace('#', '?'))
        .collect(Collectors.joining("/"));
  }

  /** The segment at a {@code #} of the {@link #shape}. */
  public int number(int index) {
    return Integer.parseInt(path.get(index));
  }

  public boolean startsWithNumber() {
    return isNumber(head());
  }

  public List<String> parameters(String name) {
    return Request.extractQueryParameters(request).getValuesOrEmpty(name);
  }

  public Optional<String> parameter(String name) {
    return parameters(name).stream().findFirst();
  }

  public int count(String name, int otherwise) {
    String text = parameter(name).orElse(Integer.toString(otherwise));
    if (!text.matches("[0-9]{1,18}")) {
      throw Refusal.badRequest("%s is '%s'; expected a whole number.".formatted(name, text));
    }
    return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(text));
  }

  /** The values of a repeatable parameter, in upper case; all that are allowed if it is absent. */
  public List<String> choices(String name, String... allowed) {
    List<String> given =
        parameters(name).stream().map(value -> value.toUpperCase(Locale.ROOT)).toList();
    if (!List.of(allowed).containsAll(given)) {
      throw Refusal.badRequest(
          "%s must be one of %s."
              .formatted(name, String.join(", ", allowed).toLowerCase(Locale.ROOT)));
    }
    return given.isEmpty() ? List.of(allowed) : given;
  }

  /** Empty unless the header was sent exactly once. */
  public Optional<String> header(String name) {
    List<String> values = request.getHeaders().getValuesList(name);
    return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
  }

  public Optional<String> cookie(String name) {
    return Request.getCookies(request).stream()
        .filter(cookie -> cookie.getName().equals(name))
        .map(HttpCookie::getValue)
        .findFirst();
  }

  public InetAddress caller() {
    return ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress())
        .getAddress();
  }

  /** The name under which the caller knows this server. */
  public String host() {
    return Request.getServerName(request);
  }

  /** The whole path and the query, as they were sent. */
  public String target() {
    return request.getHttpURI().getPathQuery();
  }

  private static boolean isNumber(String segment) {
    return segment.matches("[0-9]{1,9}");
  }
}
