package dev.spindle.sql.function;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Compares expressions with what Spark made of them.
 *
 * <p>A column's line has its name, its type and its values. A case's line has an expression, its
 * type, its column's name, and its value in each row; {@code !} is an error. The rows are
 * combinations of the values of the columns that the expression names, in a scattered order.
 */
final class RecordedCases {
  private static final String ERROR = "!";
  private static final long STRIDE = 1_000_003;

  /** Enough rows for a function to get a loop of its own. */
  private static final int BATCH_ROWS = 70;

  private record Column(Type type, List<Object> values) {}

  private final Map<String, Column> columns = new HashMap<>();

  RecordedCases(List<String> columnLines) {
    for (String line : columnLines) {
      String[] parts = line.split("\t", -1);
      List<Object> values = new ArrayList<>();
      Type type = Schemas.parseType(parts[1]);
      for (int index = 2; index < parts.length; index++) {
        Expression value =
            Casts.cast(
                CaseReader.read(parts[index], name -> null).expression(), type, CaseReader.ZONE);
        values.add(value.evaluate(Batch.of(List.of(), 1)).get(0));
      }
      columns.put(parts[0], new Column(type, values));
    }
  }

  List<String> differences(String line) {
    List<String> parts = List.of(line.split("\t", -1));
    List<String> expected = parts.subList(Math.min(3, parts.size()), parts.size());
    List<String> used = new ArrayList<>();
    CaseReader.Named named;
    try {
      named = CaseReader.read(parts.get(0), name -> reference(name, used));
    } catch (AnalysisFailure e) {
      // A constant that can never work is refused sooner than Spark does it.
      boolean agrees =
          parts.get(1).equals(ERROR)
              || (expected.contains(ERROR) && Set.of(ERROR, "NULL").containsAll(expected));
      return agrees ? List.of() : List.of("refused: " + e.getMessage());
    }
    if (parts.get(1).equals(ERROR)) {
      return List.of("not refused");
    }
    Expression expression = named.expression();
    List<String> found = new ArrayList<>();
    compare("type", parts.get(1).replace(" not null", ""), expression.type().toString(), found);
    if (!(expression instanceof Literal)) {
      compare("nullable", !parts.get(1).endsWith(" not null"), expression.nullable(), found);
    }
    // The analyzer names casts and fields.
    if (!parts.get(0).contains("cast(") && !parts.get(0).contains("['")) {
      compare("name", parts.get(2), escape(named.name()), found);
    }
    Expression shown = Casts.show(expression, CaseReader.ZONE);
    for (int row = 0; row < expected.size(); row++) {
      Batch batch = rows(used, new int[] {row});
      compare(
          "value at " + describe(used, batch),
          expected.get(row),
          evaluate(shown, batch).get(0),
          found);
    }
    int[] sound =
        IntStream.range(0, expected.size())
            .filter(row -> !expected.get(row).equals(ERROR))
            .toArray();
    if (found.isEmpty() && sound.length > 0) {
      int[] many =
          IntStream.range(0, Math.max(BATCH_ROWS, sound.length))
              .map(index -> sound[index % sound.length])
              .toArray();
      compare(
          "batch",
          Arrays.stream(many).mapToObj(expected::get).toList(),
          evaluate(copy(shown), rows(used, many)),
          found);
    }
    return found;
  }

  private Expression reference(String name, List<String> used) {
    if (!used.contains(name)) {
      used.add(name);
    }
    Column column = columns.get(name);
    return new ColumnRef(used.indexOf(name), column.type(), column.values().contains(null));
  }

  private Batch rows(List<String> used, int[] rows) {
    List<Vector> vectors = new ArrayList<>();
    long period = 1;
    for (String name : used) {
      Column column = columns.get(name);
      VectorBuilder values = VectorBuilder.of(column.type().layout(), rows.length);
      for (int row : rows) {
        values.add(column.values().get((int) (row * STRIDE / period % column.values().size())));
      }
      vectors.add(values.build());
      period *= column.values().size();
    }
    return Batch.of(vectors, rows.length);
  }

  private List<String> describe(List<String> used, Batch row) {
    return IntStream.range(0, used.size())
        .mapToObj(
            index ->
                evaluate(
                        Casts.show(
                            new ColumnRef(index, columns.get(used.get(index)).type()),
                            CaseReader.ZONE),
                        row)
                    .get(0))
        .toList();
  }

  private static List<String> evaluate(Expression text, Batch batch) {
    try {
      BytesVector values = (BytesVector) text.evaluate(batch);
      return IntStream.range(0, batch.size()).mapToObj(row -> escape(values.text(row))).toList();
    } catch (SpindleException
        | ArithmeticException
        | IllegalArgumentException
        | DateTimeException
        | ArrayIndexOutOfBoundsException e) {
      return List.of(ERROR);
    }
  }

  /** As a task would get it. */
  private static Expression copy(Expression expression) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(expression);
      }
      return (Expression)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  private static void compare(String what, Object expected, Object actual, List<String> found) {
    if (!expected.equals(actual)) {
      found.add(what + ": " + actual + " instead of " + expected);
    }
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\0", "\\0");
  }
}
