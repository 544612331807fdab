package dev.spindle.core.settings;

/** What both the API and the launcher must say in the same way. */
public final class Compatibility {
  /** The release whose API and behaviour are followed. */
  public static final String API_VERSION = "4.3.0";

  /** Found in a setting whose value must not be shown. */
  public static final String SECRET_REGEX = "(?i)secret|password|token|access[.]?key";

  private Compatibility() {}
}
