package dev.spindle.sql.source.csv;

import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.source.line.BadRecords;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one part of a file, with the table's columns found among their fields. */
final class CsvRows {
  private final CsvRecords records;
  private final Fields fields;
  private final int[] positions;
  private final int width;
  private final int filled;
  private final @Nullable List<String> repeatedHeader;
  private final BadRecords bad;
  private boolean malformed;

  /**
   * @param positions of each column among the fields
   * @param width how many fields a row has
   * @param filled how many of them may have text
   * @param repeatedHeader a record that is no row, wherever it comes
   */
  CsvRows(
      CsvRecords records,
      int[] positions,
      int width,
      int filled,
      @Nullable List<String> repeatedHeader,
      BadRecords bad) {
    this.records = records;
    fields = records.fields();
    this.positions = positions;
    this.width = width;
    this.filled = filled;
    this.repeatedHeader = repeatedHeader;
    this.bad = bad;
  }

  /**
   * Returns false after the last. A row that has the wrong shape comes only if it is to be kept.
   */
  boolean next() throws IOException {
    while (records.next()) {
      if (repeatedHeader != null && repeatedHeader.equals(fields.texts())) {
        continue;
      }
      malformed =
          records.problem() != null
              || ((fields.size() != width || !fields.isEmptyFrom(filled))
                  && fields.size() != filled);
      if (!malformed
          || keeps(Objects.requireNonNullElseGet(records.problem(), this::describeWidth))) {
        return true;
      }
    }
    return false;
  }

  Fields fields() {
    return fields;
  }

  Line text() {
    return records.text();
  }

  boolean isMalformed() {
    return malformed;
  }

  /** The field of a column, or -1 if the row is too short to have it. */
  int fieldOf(int column) {
    return positions[column] < fields.size() ? positions[column] : -1;
  }

  /**
   * Returns whether to keep the current row in spite of a problem, if that does not fail the query.
   */
  boolean keeps(String problem) throws IOException {
    return bad.keeps(records.lines(), records.line(), problem);
  }

  private String describeWidth() {
    String remedy =
        fields.texts().stream().anyMatch(text -> text.startsWith(" \""))
            ? "If a space may come before a quote, set the option ignoreLeadingWhiteSpace=true."
            : "Check the option sep, and skipRows if there are lines above the header.";
    return "It has %d field%s where %d %s expected. %s"
        .formatted(
            fields.size(),
            fields.size() == 1 ? "" : "s",
            filled,
            filled == 1 ? "is" : "are",
            remedy);
  }
}
