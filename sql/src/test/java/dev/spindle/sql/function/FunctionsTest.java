package dev.spindle.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  private static final ZoneId ZONE = CaseReader.ZONE;

  @Test
  void agreesWithSparkInValueTypeNullabilityNameAndError() throws IOException {
    RecordedCases recorded = new RecordedCases(lines("columns.tsv"));
    List<String> cases = lines("cases.tsv");

    assertThat(cases).hasSizeGreaterThan(2000);
    assertThat(
            cases.stream()
                .flatMap(
                    line ->
                        recorded.differences(line).stream()
                            .map(found -> line.substring(0, line.indexOf('\t')) + " " + found)))
        .isEmpty();
  }

  @Test
  void manualListsEveryFunction() throws IOException {
    String manual = Files.readString(Path.of("../docs/functions.md"));

    assertThat(Functions.names())
        .filteredOn(name -> Character.isLetter(name.charAt(0)))
        .filteredOn(name -> !manual.contains("`" + name + "`"))
        .isEmpty();
  }

  @Test
  void wrongCallsSayWhatIsExpected() {
    assertThatThrownBy(() -> read("uper('a')"))
        .hasMessage("There is no function `uper`. Did you mean `upper`?");
    assertThatThrownBy(() -> read("round()"))
        .hasMessage("`round` takes (numeric, int=0), but got 0 arguments.");
    assertThatThrownBy(() -> read("size(1)"))
        .hasMessage("Argument 1 of `size` must be array or map, but is int.");
    assertThatThrownBy(() -> read("date_format('2024-01-01', 'YYYY')"))
        .isInstanceOf(AnalysisFailure.class)
        .hasMessageContaining("The year is y");
  }

  @Test
  void errorsWaitForARowAndNameTheValueAndTheRemedy() {
    Expression badCast = read("cast('12x' as int)");
    Expression overflow = read("(2147483647 + 1)");

    assertThatThrownBy(() -> value(badCast))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("'12x'", "try_cast");
    assertThatThrownBy(() -> value(overflow))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContainingAll("2147483647 + 1", "try_add");
    assertThat(value(read("if(true, 1, (1 div 0))"))).isEqualTo(1L);
  }

  @Test
  void comparisonCastsTheConstantRatherThanTheColumn() {
    ColumnRef number = new ColumnRef(0, Type.INT);
    ColumnRef date = new ColumnRef(0, Type.DATE);

    assertThat(CaseReader.read("(c < 5L)", name -> number).expression())
        .isEqualTo(Comparison.LESS.apply(number, Literal.of(5)));
    assertThat(CaseReader.read("(c = '1970-01-03')", name -> date).expression())
        .isEqualTo(Comparison.EQUAL.apply(date, new Literal(2L, Type.DATE)));
  }

  @Test
  void queryFixesTheCurrentTime() {
    Expression fixed =
        Functions.atTime(
            read("date_add(current_date(), 1)"), Instant.parse("1970-01-10T03:00:00Z"));

    assertThat(fixed).isEqualTo(new Literal(9L, Type.DATE));
  }

  @Test
  void decimalArithmeticInLongsIsExactAtEverySize() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      Literal left = randomDecimal(random);
      Literal right = randomDecimal(random);
      BigDecimal first = Decimals.unbox(left.value(), left.type());
      BigDecimal second = Decimals.unbox(right.value(), right.type());
      String name = List.of("try_add", "try_subtract", "try_multiply", "try_divide").get(round % 4);
      Expression result = Functions.call(name, List.of(left, right), ZONE);
      BigDecimal exact =
          switch (name) {
            case "try_add" -> first.add(second);
            case "try_subtract" -> first.subtract(second);
            case "try_multiply" -> first.multiply(second);
            default -> second.signum() == 0 ? null : first.divide(second, 100, RoundingMode.DOWN);
          };
      assertThat(value(result))
          .as("%s(%s, %s)", name, first, second)
          .isEqualTo(exact == null ? null : Decimals.box(exact, result.type()));
    }
  }

  @Test
  void shortcutsForDoublesAgreeWithTheJdk() {
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      BigDecimal digits =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(10));
      Literal number = Literal.of(digits.doubleValue());
      int places = random.nextInt(8);

      assertThat(value(Casts.cast(Literal.of(digits.toPlainString()), Type.DOUBLE, ZONE)))
          .isEqualTo(number.value());
      assertThat(Casts.cast(number, Type.STRING, ZONE))
          .isEqualTo(Literal.of(number.value().toString()));
      assertThat(value(Functions.call("round", List.of(number, Literal.of(places)), ZONE)))
          .isEqualTo(
              BigDecimal.valueOf(digits.doubleValue())
                  .setScale(places, RoundingMode.HALF_UP)
                  .doubleValue());
    }
  }

  @Test
  void likeAgreesWithARegularExpression() {
    Random random = new Random(3);
    for (int round = 0; round < 20_000; round++) {
      String text = randomText(random, "abé", 24);
      String pattern = randomText(random, round % 2 == 0 ? "aabbé%%" : "abé%%_", 7);

      assertThat(Functions.call("like", List.of(Literal.of(text), Literal.of(pattern)), ZONE))
          .as("%s like %s", text, pattern)
          .isEqualTo(
              text.matches(pattern.replace("%", ".*").replace('_', '.'))
                  ? Literal.TRUE
                  : Literal.FALSE);
    }
  }

  @Test
  void zoneAgreesWithTheJdkAroundChangesOfTheClocks() {
    Random random = new Random(4);
    for (String name : List.of("America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia")) {
      Zone zone = new Zone(ZoneId.of(name));
      long time = Dates.micros(Instant.parse("2010-01-01T00:00:00Z"));
      for (int round = 0; round < 30_000; round++) {
        time += random.nextLong(-Dates.HOUR, 3 * Dates.HOUR);

        assertThat(zone.toLocal(time)).isEqualTo(Dates.micros(zone.at(time).toLocalDateTime()));
        assertThat(zone.toInstant(time))
            .isEqualTo(Dates.micros(Dates.local(time).atZone(zone.id()).toInstant()));
      }
    }
  }

  private static Literal randomDecimal(Random random) {
    int precision = 1 + random.nextInt(Type.MAX_PRECISION);
    Type type = Type.decimal(precision, random.nextInt(Math.min(precision, 22) + 1));
    BigInteger size =
        new BigInteger(random.nextInt(70), random)
            .min(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE));
    return new Literal(
        Decimals.box(
            new BigDecimal(random.nextBoolean() ? size : size.negate(), type.scale()), type),
        type);
  }

  private static String randomText(Random random, String alphabet, int maxLength) {
    return random
        .ints(random.nextInt(maxLength), 0, alphabet.length())
        .mapToObj(index -> alphabet.substring(index, index + 1))
        .collect(Collectors.joining());
  }

  private static Expression read(String text) {
    return CaseReader.read(text, name -> null).expression();
  }

  private static Object value(Expression expression) {
    return expression.evaluate(Batch.of(List.of(), 1)).get(0);
  }

  private static List<String> lines(String resource) throws IOException {
    try (InputStream in = FunctionsTest.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
