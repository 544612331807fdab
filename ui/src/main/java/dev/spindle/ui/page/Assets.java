package dev.spindle.ui.page;

import static java.util.Objects.requireNonNull;

import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page, its scripts and its style. */
public final class Assets {
  private static final String FOLDER = "/dev/spindle/ui/static/";
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";
  private static final Pattern FILE = Pattern.compile("(?:pages/)?[a-z]+\\.(js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private Assets() {}

  public static Reply index() throws IOException {
    return read(FOLDER + "index.html", "text/html");
  }

  /** Answers what follows {@code static/}. */
  public static Reply answer(Call call) throws IOException {
    String name = call.shape();
    if (name.equals("d3.min.js")) {
      return read(D3, "text/javascript");
    }
    Matcher file = FILE.matcher(name);
    if (!file.matches()) {
      throw Refusal.noSuchPage();
    }
    return read(FOLDER + name, requireNonNull(TYPES.get(file.group(1))));
  }

  private static Reply read(String resource, String type) throws IOException {
    try (InputStream input = Assets.class.getResourceAsStream(resource)) {
      if (input == null) {
        throw Refusal.noSuchPage();
      }
      return Reply.of(type + "; charset=utf-8", input.readAllBytes());
    }
  }
}
