package dev.spindle.sql.source.csv;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.source.line.Lines;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A file's first record, which is its header if it has one.
 *
 * @param lines how many of the file's lines come before its rows
 * @param place for messages
 */
record Head(List<String> fields, long lines, String place) implements Serializable {
  static final String SKIP_ROWS =
      " Set the option skipRows to the number of lines above the header, or to 0 if this is the header.";

  private static final List<Character> USUAL_SEPARATORS = List.of(';', '\t', '|');

  /**
   * What the options say of the start of each file.
   *
   * @param skippedLines or -1 if the user has not said
   */
  record Rules(boolean header, int skippedLines) implements Serializable {}

  /** Leaves the records before the first row. Returns nothing if there is no record. */
  static Optional<Head> read(CsvRecords records, Rules rules) throws IOException {
    int skipped = Math.max(0, rules.skippedLines());
    records.skipLines(skipped);
    do {
      if (!records.next()) {
        return Optional.empty();
      }
    } while (rules.header()
        && records.problem() == null
        && records.fields().size() > 1
        && records.fields().isEmptyFrom(0));
    if (records.problem() != null && rules.header()) {
      throw records.failure(records.problem());
    }
    if (!rules.header()) {
      records.repeat();
    }
    Lines lines = records.lines();
    return Optional.of(
        new Head(
            records.fields().texts(),
            rules.header() ? lines.count() : skipped,
            lines.describe(records.line())));
  }

  /** Refuses a line in which another separator is more frequent than the comma. */
  void requireCommas(Fields record) {
    for (char separator : USUAL_SEPARATORS) {
      long count =
          IntStream.range(0, fields.size())
              .filter(field -> !record.isQuoted(field))
              .flatMap(field -> fields.get(field).chars())
              .filter(character -> character == separator)
              .count();
      if (count >= fields.size()) {
        throw failure(
            "It has more of '%1$s' than of commas. Set the option sep to '%1$s', or to ',' if that is right."
                .formatted(separator == '\t' ? "\\t" : separator));
      }
    }
  }

  /** Refuses a header that looks like a title, or like the merged cells above a header. */
  void requireNames() {
    int[] named =
        IntStream.range(0, fields.size()).filter(field -> !fields.get(field).isEmpty()).toArray();
    boolean isTitle = fields.size() > 1 && Arrays.equals(named, new int[] {0});
    boolean hasGaps = named.length > 1 && named[named.length - 1] - named[0] >= named.length;
    if (isTitle || (hasGaps && 2 * named.length <= fields.size())) {
      throw failure("Most of its fields are empty, as a title's are." + SKIP_ROWS);
    }
  }

  /**
   * The header's fields, with a name for each that has none and a number for each that comes twice.
   */
  List<String> names() {
    Map<String, Integer> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    fields.forEach(field -> counts.merge(field, 1, Integer::sum));
    List<String> names = new ArrayList<>();
    for (String field : fields) {
      names.add(
          field.isEmpty()
              ? defaultName(names.size())
              : counts.getOrDefault(field, 0) > 1 ? field + names.size() : field);
    }
    return names;
  }

  /** How many fields a row of so many columns has: more, if this line too ends with separators. */
  int width(int columns) {
    return fields.stream().skip(columns).allMatch(String::isEmpty)
        ? Math.max(columns, fields.size())
        : columns;
  }

  static String defaultName(int position) {
    return "_c" + position;
  }

  SpindleException failure(String sentences) {
    return new SpindleException("Cannot read %s. %s".formatted(place, sentences));
  }
}
