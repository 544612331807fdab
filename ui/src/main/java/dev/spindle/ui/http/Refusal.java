package dev.spindle.ui.http;

import org.eclipse.jetty.http.HttpStatus;

/** Ends a call with an error whose message is meant for the caller. */
public final class Refusal extends RuntimeException {
  private final int status;

  private Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  public static Refusal badRequest(String message) {
    return new Refusal(HttpStatus.BAD_REQUEST_400, message);
  }

  public static Refusal forbidden(String message) {
    return new Refusal(HttpStatus.FORBIDDEN_403, message);
  }

  public static Refusal notFound(String message) {
    return new Refusal(HttpStatus.NOT_FOUND_404, message);
  }

  /** For something with an id, such as {@code "job 3"}. */
  public static Refusal unknown(String what) {
    return notFound("There is no %s, or it is too old to be kept.".formatted(what));
  }

  public static Refusal noSuchPage() {
    return notFound("There is no such page.");
  }

  public static Refusal unavailable(String message) {
    return new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, message);
  }

  Reply toReply() {
    return Reply.text(status, String.valueOf(getMessage()));
  }
}
