package dev.spindle.api.launcher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the arguments of {@code yarn-submit}. */
public final class SubmitArguments {
  private static final Set<String> LIST_FLAGS = Set.of("--jars", "--files", "--py-files");

  private final Map<String, String> flags = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<String> otherWords = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private @Nullable String application;
  private boolean verbose;

  /** Replaces the flag's value. */
  public void set(String flag, String value) {
    flags.put(flag, checked(value, flag));
  }

  /** Adds to the flag's list. */
  public void append(String flag, String item) {
    flags.merge(flag, checked(item, flag), (list, added) -> list + "," + added);
  }

  /** Takes any flag. One that was set before gets the new value, and others may repeat. */
  public void addFlag(String flag, String value) {
    if (flags.containsKey(flag) || LIST_FLAGS.contains(checked(flag, "A flag"))) {
      set(flag, value);
    } else {
      addWords(flag, value);
    }
  }

  public void addWords(String... words) {
    Arrays.stream(words).forEach(word -> otherWords.add(checked(word, "A flag or its value")));
  }

  public void setSetting(String key, String value) {
    if (!checked(key, "A key").startsWith("spark.") && !key.startsWith("spindle.")) {
      throw new IllegalArgumentException(
          "The key " + key + " must start with spark. or spindle. (Hadoop's with spark.hadoop.).");
    }
    settings.put(key, checked(value, key));
  }

  public Optional<String> setting(String key) {
    return Optional.ofNullable(settings.get(key));
  }

  public void setApplication(String jar) {
    application = checked(jar, "The application's jar");
  }

  public void addArguments(String... words) {
    Arrays.stream(words).forEach(word -> arguments.add(checked(word, "An argument")));
  }

  public void setVerbose(boolean verbose) {
    this.verbose = verbose;
  }

  Optional<String> name() {
    return Optional.ofNullable(flags.getOrDefault("--name", flags.get("--class")));
  }

  /** Returns the command line, on which {@code lastFlags} win over all others. */
  List<String> words(String... lastFlags) {
    List<String> words = new ArrayList<>(otherWords);
    flags.forEach((flag, value) -> Collections.addAll(words, flag, value));
    settings.forEach(
        (key, value) -> {
          if (!key.startsWith("spark.launcher.")) {
            Collections.addAll(words, "--conf", key + "=" + value);
          }
        });
    if (verbose) {
      words.add("--verbose");
    }
    Collections.addAll(words, lastFlags);
    if (application != null) {
      words.add(application);
      words.addAll(arguments);
    } else if (!arguments.isEmpty()) {
      throw new IllegalArgumentException("Name the application's jar with setAppResource.");
    }
    return words;
  }

  private static String checked(@Nullable String text, String what) {
    if (text == null || text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(what + " must not be null, nor hold a NUL character.");
    }
    return text;
  }
}
