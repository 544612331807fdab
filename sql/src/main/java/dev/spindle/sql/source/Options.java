package dev.spindle.sql.source;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.AnalysisFailure;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The options of one read or write. Their names are in any case. */
public final class Options {
  private static final Logger LOG = LogManager.getLogger(Options.class);

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> asked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  public Options(Map<String, String> values) {
    this.values.putAll(values);
  }

  /** Returns the value under the first of these names that is set. */
  public Optional<String> find(String... names) {
    Collections.addAll(asked, names);
    return Arrays.stream(names).map(values::get).filter(Objects::nonNull).findFirst();
  }

  public <T> Optional<T> find(String name, SettingType<T> type) {
    return find(name)
        .map(
            text -> {
              try {
                return type.parser().apply(text);
              } catch (IllegalArgumentException | DateTimeException e) {
                throw new AnalysisFailure(
                    "The option %s is '%s', but must be %s."
                        .formatted(name, text, type.description()));
              }
            });
  }

  /** Returns a value that matches a regular expression, which {@code description} explains. */
  public Optional<String> findMatching(String name, String pattern, String description) {
    return find(
        name,
        new SettingType<>(
            description,
            text -> {
              if (!text.matches(pattern)) {
                throw new IllegalArgumentException();
              }
              return text;
            }));
  }

  /** Returns an option that overrides a setting. */
  public <T> T orSetting(String name, Setting<T> setting, Settings settings) {
    return find(name, setting.type()).orElseGet(() -> settings.get(setting));
  }

  public boolean flag(String name, boolean otherwise) {
    return find(name, SettingType.BOOLEAN).orElse(otherwise);
  }

  public ZoneId zone(ZoneId otherwise) {
    return find(
            "timeZone",
            new SettingType<>(
                "a time zone such as UTC or Europe/Berlin", id -> ZoneId.of(id, ZoneId.SHORT_IDS)))
        .orElse(otherwise);
  }

  /** How CSV and JSON spell dates and timestamps. */
  public TextFormats textFormats(SourceContext context) {
    return TextFormats.of(zone(context.zone()), this::find, true);
  }

  /** Takes note of options that only tune Spark, and need no warning. */
  public void accept(String... names) {
    Collections.addAll(asked, names);
  }

  /** Refuses options that Spark has and that would change the result. */
  public void refuse(String... names) {
    for (String name : names) {
      if (values.containsKey(name)) {
        throw new AnalysisFailure(
            "The option %s is not supported. See docs/data-sources.md.".formatted(name));
      }
    }
  }

  /** Refuses all values of an option but the ones that describe what is done anyway. */
  public void allowOnly(String name, String... allowed) {
    String value = find(name).orElse(allowed[0]);
    if (Arrays.stream(allowed).noneMatch(value::equalsIgnoreCase)) {
      throw new AnalysisFailure(
          "The option %s=%s is not supported, only %s. See docs/data-sources.md."
              .formatted(name, value, String.join(" or ", allowed)));
    }
  }

  /** Options with a dot in their name are Hadoop's settings, for this read or write only. */
  public Map<String, String> hadoopSettings() {
    Map<String, String> dotted = new HashMap<>(values);
    dotted.keySet().removeIf(name -> name.indexOf('.') < 0);
    return dotted;
  }

  /** Call it once the source has asked for all that it knows. */
  public void warnOfUnknown(String source) {
    for (String name : values.keySet()) {
      if (!asked.contains(name) && name.indexOf('.') < 0) {
        LOG.warn(
            "The option {} has no effect on {} here.{}",
            name,
            source,
            Names.suggestion(name, asked));
      }
    }
  }
}
