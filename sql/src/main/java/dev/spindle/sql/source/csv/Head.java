package dev.spindle.sql.source.csv;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.source.line.Lines;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A file's first record, which is its header if it has one.
 *
 * @param lines how many of the file's lines come before its rows
 * @param place for messages
 */
record Head(List<String> fields, long lines, String place) implements Serializable {
  private static final List<String> USUAL_SEPARATORS = List.of(";", "\t", "|");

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

  /**
   * Refuses a line that would give a table of one column, or of columns without names, by mistake.
   */
  void requirePlausible(Dialect dialect, Rules rules, boolean quoted) {
    if (fields.size() == 1 && !quoted && !dialect.separatorChosen()) {
      for (String separator : USUAL_SEPARATORS) {
        if (fields.get(0).contains(separator)) {
          throw failure(
              "It has no comma, but has '%1$s'. Set the option sep to '%1$s', or to ',' if the table has one column."
                  .formatted(separator.replace("\t", "\\t")));
        }
      }
    }
    if (rules.header()
        && rules.skippedLines() < 0
        && fields.size() > 1
        && fields.stream().skip(1).allMatch(String::isEmpty)) {
      throw failure(
          "It has text only in its first field, as a title has. Set the option skipRows to the number of lines above the header, or to 0 if this is the header.");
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
