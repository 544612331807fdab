package dev.spindle.sql.session;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws rows as {@code show} prints them. */
public final class Tables {
  private static final int LEAST_WIDTH = 3;
  private static final String CONTROLS = "\n\r\t\f\b\013\007";
  private static final String ESCAPES = "nrtfbva";

  /** The characters that a terminal draws two cells wide. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFE10-\\uFE19\\uFE30-\\uFE6F\\uFF00-\\uFF60\\uFFE0-\\uFFE6]");

  private Tables() {}

  /** Cuts cells to {@code truncate} characters and aligns them right, unless that is 0. */
  public static String show(
      Session session, Relation relation, int count, int truncate, boolean vertical) {
    int wanted = Math.max(count, 0);
    List<Expression> texts =
        relation.columns().stream().map(column -> Casts.show(column, session.zone())).toList();
    List<List<String>> rows = new ArrayList<>();
    for (Batch batch :
        session
            .engine()
            .collect(Plans.project(Plans.limit(relation.plan(), 0, wanted + 1L), texts))) {
      for (int index = 0; index < batch.size(); index++) {
        int row = index;
        rows.add(
            batch.columns().stream()
                .map(column -> cut(escaped(((BytesVector) column).text(row)), truncate))
                .toList());
      }
    }
    List<String> header = relation.names().stream().map(Tables::escaped).toList();
    List<List<String>> shown = rows.subList(0, Math.min(wanted, rows.size()));
    if (vertical && shown.isEmpty()) {
      return "(0 rows)";
    }
    return (vertical ? records(header, shown) : grid(header, shown, truncate > 0))
        + (rows.size() > wanted
            ? "only showing top " + wanted + (wanted == 1 ? " row" : " rows")
            : "");
  }

  private static String grid(List<String> header, List<List<String>> rows, boolean alignRight) {
    int[] widths =
        IntStream.range(0, header.size())
            .map(column -> widest(Seqs.of(header, rows).stream().map(row -> row.get(column))))
            .toArray();
    String rule =
        Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("+", "+", "+\n"));
    Function<List<String>, String> line =
        cells ->
            IntStream.range(0, widths.length)
                .mapToObj(column -> padded(cells.get(column), widths[column], alignRight))
                .collect(Collectors.joining("|", "|", "|\n"));
    return rule
        + line.apply(header)
        + rule
        + rows.stream().map(line).collect(Collectors.joining())
        + rule;
  }

  private static String records(List<String> header, List<List<String>> rows) {
    int nameWidth = widest(header.stream());
    int valueWidth = widest(rows.stream().flatMap(List::stream));
    StringBuilder out = new StringBuilder();
    for (int row = 0; row < rows.size(); row++) {
      String title = "-RECORD " + row;
      out.append(title)
          .append("-".repeat(Math.max(0, nameWidth + valueWidth + 5 - title.length())))
          .append('\n');
      for (int column = 0; column < header.size(); column++) {
        out.append(' ')
            .append(padded(header.get(column), nameWidth, false))
            .append(" | ")
            .append(padded(rows.get(row).get(column), valueWidth, false))
            .append(" \n");
      }
    }
    return out.toString();
  }

  private static int widest(Stream<String> cells) {
    return cells.mapToInt(Tables::width).reduce(LEAST_WIDTH, Math::max);
  }

  private static int width(String text) {
    return text.length() + (int) WIDE.matcher(text).results().count();
  }

  private static String padded(String text, int width, boolean alignRight) {
    String space = " ".repeat(width - width(text));
    return alignRight ? space + text : text + space;
  }

  private static String cut(String text, int most) {
    if (most <= 0 || text.length() <= most) {
      return text;
    }
    return most <= 3 ? text.substring(0, most) : text.substring(0, most - 3) + "...";
  }

  private static String escaped(String text) {
    String result = text;
    for (int index = 0; index < CONTROLS.length(); index++) {
      result = result.replace(CONTROLS.substring(index, index + 1), "\\" + ESCAPES.charAt(index));
    }
    return result;
  }
}
