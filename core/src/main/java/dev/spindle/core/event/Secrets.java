package dev.spindle.core.event;

import dev.spindle.core.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Hides the values that must not reach the UI, a listener or a log. */
public final class Secrets {
  public static final String HIDDEN = "*********(redacted)";

  private final Pattern secret;

  public Secrets(Settings settings) {
    this.secret = settings.get(EventSettings.REDACTION);
  }

  /** Returns a sorted copy. */
  public Map<String, String> hideIn(Map<String, String> values) {
    Map<String, String> shown = new TreeMap<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      shown.put(entry.getKey(), hide(entry.getKey(), entry.getValue()));
    }
    return Collections.unmodifiableMap(shown);
  }

  /** A word that follows a flag is judged as that flag's value. */
  public List<String> hideInArguments(List<String> arguments) {
    List<String> shown = new ArrayList<>();
    String flag = "";
    for (String word : arguments) {
      boolean isFlag = word.matches("--?[\\w.-]+");
      shown.add(isFlag && hide(flag, "").isEmpty() ? word : hide(flag, word));
      flag = isFlag ? word : "";
    }
    return shown;
  }

  private String hide(String key, String value) {
    if (secret.matcher(key).find() || (!isNeededAsGiven(key) && secret.matcher(value).find())) {
      return HIDDEN;
    }
    return hideUrlPasswords(value);
  }

  /** For text that may quote a path, such as the name of an RDD. */
  public static String hideUrlPasswords(String text) {
    return text.indexOf('@') < 0
        ? text
        : text.replaceAll("(://[^/:@\\s]*:)[^/\\s]+@", "$1*********@");
  }

  /** Jobs are looked up by their labels, and history is shown to the users that the ACLs name. */
  private static boolean isNeededAsGiven(String key) {
    return key.startsWith("spark.job") || (key.startsWith("spark.") && key.contains(".acls"));
  }
}
