package dev.spindle.sql.source.csv;

import dev.spindle.core.settings.SettingType;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.LineInput;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.vector.Rows;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's columns lie in its files.
 *
 * @param names the columns'
 * @param headings what headers call each column, or null if columns go by position alone
 * @param allowsOthers whether a file may have more columns than these
 */
record Arrangement(
    Dialect dialect,
    Head.Rules rules,
    List<String> names,
    @Nullable List<String> headings,
    boolean allowsOthers)
    implements Serializable {
  private static final String BY_POSITION =
      " To ignore headers and take columns by position, set the option enforceSchema=true.";

  /** {@code given} are the names in the user's schema, or null. */
  static Arrangement find(
      LineInput input, Dialect dialect, @Nullable List<String> given, Options options)
      throws IOException {
    Head.Rules rules =
        new Head.Rules(
            options.flag("header", false),
            options.find("skipRows", SettingType.atLeast(0)).orElse(-1));
    Optional<Boolean> enforces = options.find("enforceSchema", SettingType.BOOLEAN);
    Optional<Head> first =
        input.first(lines -> firstHead(new CsvRecords(lines, dialect), dialect, rules, given));
    if (first.isEmpty()) {
      if (given == null) {
        throw input.lacksSchema("CSV");
      }
      return new Arrangement(dialect, rules, given, null, false);
    }
    Head head = first.get();
    List<String> own =
        rules.header()
            ? head.names()
            : IntStream.range(0, head.fields().size()).mapToObj(Head::defaultName).toList();
    List<String> names = given == null ? own : given;
    if (!rules.header() || enforces.orElse(false)) {
      return new Arrangement(dialect, rules, names, null, false);
    }
    int[] found = positions(names, own);
    if (Arrays.stream(found).allMatch(position -> position >= 0)) {
      return new Arrangement(dialect, rules, names, names, given != null);
    }
    if (own.size() < names.size()
        && rules.skippedLines() < 0
        && Arrays.stream(found).allMatch(position -> position < 0)) {
      throw head.failure(
          "It has fewer fields than the schema, and none of its names." + Head.SKIP_ROWS);
    }
    // The schema renames columns, which is safe only if those that keep their names keep their
    // places.
    if (enforces.isPresent()
        || IntStream.range(0, found.length)
            .anyMatch(index -> found[index] >= 0 && found[index] != index)) {
      throw head.failure(
          "Its header names %s, but the schema %s.%s".formatted(own, names, BY_POSITION));
    }
    return new Arrangement(
        dialect,
        rules,
        names,
        head.width(names.size()) == own.size() && own.size() >= names.size()
            ? List.copyOf(own.subList(0, names.size()))
            : null,
        false);
  }

  /** Moves to the first row of a part, and returns nothing if its file has no record. */
  Optional<CsvRows> open(Lines lines, BadRecords bad) throws Exception {
    CsvRecords records = new CsvRecords(lines, dialect);
    Optional<Head> head;
    if (lines.linesBefore(1) == 0) {
      head = Head.read(records, rules);
    } else {
      head = lines.fromStart(all -> Head.read(new CsvRecords(all, dialect), rules));
      long above = head.map(Head::lines).orElse(0L);
      records.skipLines(above - lines.linesBefore(above));
    }
    return head.map(own -> rows(records, own, bad));
  }

  private CsvRows rows(CsvRecords records, Head head, BadRecords bad) {
    List<String> repeated = rules.header() && records.lines().mayJoinFiles() ? head.fields() : null;
    int count = names.size();
    if (headings == null) {
      return new CsvRows(records, Rows.range(0, count), head.width(count), count, repeated, bad);
    }
    List<String> own = head.names();
    int[] positions = positions(headings, own);
    if (Arrays.stream(positions).anyMatch(position -> position < 0)
        || (!allowsOthers && head.width(count) != own.size())) {
      throw head.failure(
          "Its header names %s, but the table's columns are %s. Read the files apart, or give a schema with the columns that all have.%s"
              .formatted(own, headings, BY_POSITION));
    }
    return new CsvRows(
        records, positions, own.size(), allowsOthers ? own.size() : count, repeated, bad);
  }

  private static Optional<Head> firstHead(
      CsvRecords records, Dialect dialect, Head.Rules rules, @Nullable List<String> given)
      throws IOException {
    Optional<Head> head = Head.read(records, rules);
    if (head.isEmpty()) {
      return head;
    }
    String problem = records.problem();
    if (problem != null && given == null) {
      throw records.failure(problem);
    }
    if (problem == null
        && !dialect.separatorChosen()
        && (given == null || given.size() != records.fields().size())) {
      head.get().requireCommas(records.fields());
    }
    if (rules.header() && rules.skippedLines() < 0) {
      head.get().requireNames();
    }
    return head;
  }

  private static int[] positions(List<String> wanted, List<String> header) {
    List<String> stripped = header.stream().map(String::strip).toList();
    return wanted.stream()
        .mapToInt(
            name ->
                header.contains(name)
                    ? header.indexOf(name)
                    : Columns.indexOf(stripped, name.strip()))
        .toArray();
  }
}
