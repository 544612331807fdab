package dev.spindle.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each seed makes its own tables and 50 queries. {@code -Dseeds=N} runs more. */
class AgainstDuckDbTest extends WithSession {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomQueriesGiveTheSameRows(long seed) throws SQLException {
    RandomQueries random = new RandomQueries(seed);
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", seed % 2 == 0 ? "-1" : "1m");
    spark.conf().set("spark.sql.datetime.java8API.enabled", "true");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = connection.createStatement()) {
      for (String name : RandomQueries.TABLES) {
        String definition = random.table(name);
        duck.execute(definition.replace("temp view", "table"));
        spark.sql(definition);
      }
      for (int number = 0; number < 50; number++) {
        String query = random.query();
        assertThat(ours(query)).as(query).isEqualTo(theirs(query, duck));
      }
    }
  }

  private static List<String> ours(String query) {
    try {
      return spark.sql(query).collectAsList().stream()
          .map(
              row ->
                  IntStream.range(0, row.size())
                      .mapToObj(column -> text(row.get(column)))
                      .toList()
                      .toString())
          .sorted()
          .toList();
    } catch (Exception e) {
      throw new AssertionError(query, e);
    }
  }

  private static List<String> theirs(String query, Statement duck) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = duck.executeQuery(query)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(text(result.getObject(column)));
        }
        rows.add(row.toString());
      }
    }
    return rows.stream().sorted().toList();
  }

  private static String text(Object value) {
    return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
  }
}
