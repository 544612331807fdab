package dev.spindle.yarn.files;

import dev.spindle.core.common.SpindleException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where a file is, and the name under which the program is to find it.
 *
 * @param uri has a scheme, and may be a glob
 */
public record Location(URI uri, String name) {
  private static final Pattern WITH_SCHEME =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*))?(/.*)", Pattern.DOTALL);

  /** Takes a path on this machine or a URI, and then perhaps {@code #name}. */
  public static Location parse(String text) {
    int hash = text.lastIndexOf('#');
    if (hash < 0 || Files.exists(Path.of(text))) {
      return of(toUri(text));
    }
    return new Location(toUri(text.substring(0, hash)), text.substring(hash + 1));
  }

  static Location of(URI uri) {
    String path = uri.getPath();
    return new Location(uri, path.substring(path.lastIndexOf('/') + 1));
  }

  static Location of(Path file) {
    return of(fileUri(file));
  }

  /** Reads a setting's items. */
  public static List<Location> parseAll(List<String> texts) {
    return texts.stream().map(Location::parse).toList();
  }

  /** Returns a setting's text. */
  static String join(List<Location> locations) {
    return locations.stream().map(Location::toString).collect(Collectors.joining(","));
  }

  /** Whether it is on the submitter's disk. */
  public boolean isHere() {
    return uri.getScheme().equals("file");
  }

  /** Whether it is said to be at this path on every node. */
  public boolean isOnEveryNode() {
    return uri.getScheme().equals("local");
  }

  boolean isOnTheWeb() {
    return isWeb(uri.getScheme());
  }

  boolean isRenamed() {
    return !equals(of(uri));
  }

  Path localPath() {
    return Path.of(uri.getPath());
  }

  /** For messages, so without a URL's password or signature. */
  public String shown() {
    return isHere()
        ? uri.getPath()
        : uri.toString().replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "");
  }

  /** Returns what {@link #parse} reads back, with no comma in the URI. */
  @Override
  public String toString() {
    return uri.toString().replace(",", "%2C") + (isRenamed() ? "#" + name : "");
  }

  private static URI toUri(String text) {
    Matcher parts = WITH_SCHEME.matcher(text);
    if (!parts.matches()) {
      return fileUri(Path.of(text));
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String authority = parts.group(2) == null || parts.group(2).isEmpty() ? null : parts.group(2);
    if (authority != null && (scheme.equals("file") || scheme.equals("local"))) {
      throw new SpindleException(
          "%s names the host '%s'. Write %s:/// before an absolute path."
              .formatted(text, authority, scheme));
    }
    try {
      return isWeb(scheme)
          ? new URI(scheme + text.substring(scheme.length()).replace(" ", "%20"))
          : new URI(
              scheme, authority, decode(parts.group(3)).replaceFirst("(?<=.)/+$", ""), null, null);
    } catch (URISyntaxException e) {
      throw new SpindleException("%s is not a URI: %s.".formatted(text, e.getReason()));
    }
  }

  private static URI fileUri(Path file) {
    // Only dots go: what is above a link is not what is above its name.
    String path = file.toAbsolutePath().toString().replaceAll("(?<=.)/\\.(?=/|$)", "");
    try {
      return new URI("file", null, path, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(path, e);
    }
  }

  private static boolean isWeb(String scheme) {
    return scheme.equals("http") || scheme.equals("https");
  }

  /**
   * Undoes a URI's escapes. Hadoop's own paths have none, so a percent sign that starts no escape
   * is itself.
   */
  public static String decode(String path) {
    return URLDecoder.decode(
        path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
