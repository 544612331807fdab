package dev.spindle.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The options of {@code from_json} and {@code to_json}.
 *
 * @param options by their names in lower case
 */
record JsonOptions(Map<String, String> options, ZoneId zone) {
  private static final List<String> KNOWN =
      List.of(
          "mode",
          "dateFormat",
          "timestampFormat",
          "timestampNTZFormat",
          "timeZone",
          "ignoreNullFields",
          "columnNameOfCorruptRecord");

  /** Reads a constant map of strings, if the call has that argument. */
  static JsonOptions of(Invocation call, int index) {
    Map<String, String> options = new HashMap<>();
    if (index < call.count()
        && call.cast(index, Type.map(Type.STRING, Type.STRING, true)).constant(index)
            instanceof Object[] entries) {
      for (int at = 0; at < entries.length; at += 2) {
        String name = new String((byte[]) entries[at], UTF_8);
        if (KNOWN.stream().noneMatch(name::equalsIgnoreCase)) {
          throw call.failure(
              "does not support the option " + name + ", only " + String.join(", ", KNOWN));
        } else if (entries[at + 1] instanceof byte[] value) {
          options.put(name.toLowerCase(Locale.ROOT), new String(value, UTF_8));
        }
      }
    }
    String zone = options.get("timezone");
    return new JsonOptions(options, zone == null ? call.zone() : Zone.parse(zone));
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(options.get(name.toLowerCase(Locale.ROOT)));
  }

  Optional<String> pattern(Kind kind) {
    return find(
        kind == Kind.DATE
            ? "dateFormat"
            : kind == Kind.TIMESTAMP ? "timestampFormat" : "timestampNTZFormat");
  }
}
