package dev.spindle.core.codec;

import static dev.spindle.core.codec.StructuredTags.OBJECT;
import static dev.spindle.core.codec.Wire.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.sql.Time;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

@SuppressWarnings("JavaUtilDate")
class JdkValuesTest {
  enum Operation {
    ADD {
      @Override
      public String toString() {
        return "+";
      }
    },
    NONE
  }

  static Stream<Object> values() {
    LocalDateTime repeatedHour = LocalDateTime.of(2024, 10, 27, 2, 30, 1, 7);
    TreeSet<String> sorted = new TreeSet<>(Set.of("a", "b"));
    TreeMap<String, Integer> sortedMap = new TreeMap<>(Map.of("a", 1));
    return Stream.of(
            new BigDecimal("1.500"),
            BigInteger.ONE.shiftLeft(63),
            BigInteger.valueOf(Long.MIN_VALUE),
            URI.create("hdfs://nn/a%20b?c"),
            BitSet.valueOf(new long[] {5, 9}),
            OptionalInt.of(3),
            OptionalLong.empty(),
            OptionalDouble.of(-0.0),
            Optional.empty(),
            new Date(-5),
            new java.sql.Date(86_400_000),
            new Time(1000),
            Instant.MIN,
            Duration.ofNanos(-1),
            Period.of(1, -2, 3),
            YearMonth.of(1999, 12),
            repeatedHour,
            repeatedHour.toLocalTime(),
            repeatedHour.atOffset(ZoneOffset.ofHours(-3)),
            repeatedHour.atZone(ZoneId.of("Europe/Oslo")).withLaterOffsetAtOverlap(),
            ZoneId.of("Asia/Tokyo"),
            ZoneOffset.UTC,
            ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1),
            Operation.ADD,
            Operation.NONE,
            List.of(),
            List.of(1),
            List.of(1, 2, 3),
            Stream.of("a", null).toList(),
            Set.of(1),
            Set.of(1, 2, 3),
            Map.of(),
            Map.of(1, 2),
            Map.of(1, 2, 3, 4),
            Map.entry(1, 2),
            new AbstractMap.SimpleEntry<>(1, null),
            new AbstractMap.SimpleImmutableEntry<>(null, 2),
            Collections.emptyList(),
            Collections.emptySet(),
            Collections.emptyMap(),
            Collections.singleton(null),
            Collections.singletonList(1),
            Arrays.asList("a", null),
            Collections.unmodifiableList(new ArrayList<>(List.of(1))),
            Collections.unmodifiableSet(sorted),
            Collections.unmodifiableSortedSet(sorted),
            Collections.unmodifiableNavigableSet(sorted),
            Collections.unmodifiableSortedMap(sortedMap),
            Collections.unmodifiableNavigableMap(sortedMap),
            Collections.synchronizedSet(sorted),
            Collections.synchronizedMap(sortedMap),
            new ConcurrentHashMap<>(Map.of(1, 2)),
            new EnumMap<>(Map.of(Operation.ADD, 1)),
            EnumSet.of(Operation.ADD),
            EnumSet.noneOf(DayOfWeek.class),
            new String[] {"a", null},
            new int[][] {{1}, {}})
        .map(value -> (Object) new Object[] {value});
  }

  @ParameterizedTest
  @MethodSource("values")
  void commonValuesKeepTheirClassWithoutTheFallback(Object value) {
    assertThat(DEFAULT.copyVia(OBJECT, value)).isEqualTo(value).hasSameClassAs(value);
  }

  @ParameterizedTest
  @MethodSource("values")
  void commonValuesSurviveKryo(Object value) {
    Object[] needsKryo = {value, Locale.ITALY, Optional.empty()};
    assertThat(DEFAULT.copyVia(StructuredTags.KRYO, needsKryo)[0])
        .isEqualTo(value)
        .hasSameClassAs(value);
  }

  @Test
  void primitiveArraysKeepEveryElement() {
    Object[] arrays = {
      new boolean[] {true, false},
      new byte[] {-1, 2},
      new char[] {'\ud800', 'a'},
      new short[] {-3, 4},
      new int[] {Integer.MIN_VALUE, 5},
      new long[] {Long.MAX_VALUE, -6},
      new float[] {Float.NaN, -0f},
      new double[] {-0.0, 7},
      new double[0]
    };
    assertThat(Arrays.deepEquals(DEFAULT.copyVia(OBJECT, arrays), arrays)).isTrue();
  }

  @Test
  void valuesWithoutEqualsKeepTheirState() {
    assertThat(
            DEFAULT.copy(Pattern.compile("a+", Pattern.CASE_INSENSITIVE)).matcher("aA").matches())
        .isTrue();
    assertThat(DEFAULT.copy(new AtomicInteger(-4))).hasValue(-4);
    assertThat(DEFAULT.copy(new AtomicLong(1L << 40))).hasValue(1L << 40);
    assertThat(DEFAULT.copy(new AtomicReference<>("a"))).hasValue("a");
    assertThat(DEFAULT.copy(new StringBuilder("ab")).toString()).isEqualTo("ab");
    assertThat(DEFAULT.copy(new ArrayDeque<>(List.of(2, 1)))).containsExactly(2, 1);
    assertThat(DEFAULT.copy(int.class)).isEqualTo(int.class);
  }

  @Test
  void anEmptyEnumMapKeepsItsKeyType() {
    EnumMap<DayOfWeek, String> copy = DEFAULT.copy(new EnumMap<DayOfWeek, String>(DayOfWeek.class));
    copy.put(DayOfWeek.MONDAY, "x");
    assertThat(copy).containsOnlyKeys(DayOfWeek.MONDAY);
  }

  @Test
  void sortedCollectionsKeepTheirComparators() {
    PriorityQueue<String> queue = new PriorityQueue<>(Comparator.reverseOrder());
    queue.addAll(List.of("a", "c", "b", "d"));
    assertThat(DEFAULT.copyVia(OBJECT, queue)).containsExactlyElementsOf(queue);
    assertThat(DEFAULT.copy(queue).poll()).isEqualTo("d");

    TreeMap<String, Integer> byLength =
        new TreeMap<>((Comparator<String> & Serializable) (a, b) -> a.length() - b.length());
    byLength.put("aa", 1);
    assertThat(DEFAULT.copy(byLength).get("zz")).isEqualTo(1);
    assertThat(DEFAULT.copyVia(StructuredTags.KRYO, Optional.of(byLength)).orElseThrow().get("zz"))
        .isEqualTo(1);
  }

  @Test
  void aViewKeepsTheBehaviourAndIdentityOfWhatItWraps() {
    SortedSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Tuple2<Set<String>, Set<String>> copy =
        DEFAULT.copyVia(
            StructuredTags.GRAPH, new Tuple2<>(Collections.unmodifiableSet(names), names));
    copy._2().add("Ada");
    assertThat(copy._1().contains("ADA")).isTrue();
    assertThatThrownBy(() -> copy._1().clear()).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void aViewOfAnImmutableListSurvives() {
    assertThat(DEFAULT.copy(Collections.synchronizedList(List.of(1, 2)))).containsExactly(1, 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLinkedHashMapKeepsItsKindOfOrder(boolean accessOrder) {
    Map<String, Object> map = new LinkedHashMap<>(4, 0.75f, accessOrder);
    map.put("b", Locale.ITALY);
    map.put("a", Optional.empty());
    Map<String, Object> viaKryo = DEFAULT.copyVia(StructuredTags.KRYO, map);
    map.put("b", 1);
    map.put("a", 2);
    for (Map<String, Object> copy : List.of(viaKryo, DEFAULT.copyVia(OBJECT, map))) {
      assertThat(copy.get("b")).isNotNull();
      assertThat(String.join("", copy.keySet())).isEqualTo(accessOrder ? "ab" : "ba");
    }
  }

  @Test
  void equalTuplesHaveEqualBytes() {
    String text = "x".repeat(1000);
    assertSameBytes(new Tuple2<>(text, text), new Tuple2<>(text, "x".repeat(1000)));
    Tuple2<Operation, Double> inner = new Tuple2<>(Operation.ADD, Double.NaN);
    assertSameBytes(
        new Tuple2<>(inner, inner),
        new Tuple2<>(inner, new Tuple2<>(Operation.ADD, Double.longBitsToDouble(-1))));
    assertSameBytes(new scala.Tuple2$mcIJ$sp(1, 2L), new Tuple2<>(1, 2L));
    assertThat(DEFAULT.writer.toBytes(new Tuple2<>(1, 0.0)))
        .isNotEqualTo(DEFAULT.writer.toBytes(new Tuple2<>(1, -0.0)));
  }

  private static void assertSameBytes(Object first, Object second) {
    assertThat(DEFAULT.writer.toBytes(first)).isEqualTo(DEFAULT.reader.toBytes(second));
  }

  @Test
  void sharedPartsDoNotMultiplyTheSize() {
    Object tower = 1;
    for (int i = 0; i < 60; i++) {
      tower = new Tuple2<>(tower, tower);
    }
    assertThat(DEFAULT.writer.toBytes(tower).length).isLessThan(10_000);
    List<String> repeated = new ArrayList<>(Collections.nCopies(1000, "x".repeat(10_000)));
    assertThat(DEFAULT.writer.toBytes(repeated).length).isLessThan(20_000);
    assertThat(DEFAULT.copy(repeated)).isEqualTo(repeated);
  }

  @Test
  void aLargeMapWithSharedValuesStaysOnTheCodecs() {
    Map<Integer, int[]> map = new HashMap<>();
    for (int i = 0; i < 50_000; i++) {
      map.put(i, i < 40_000 ? new int[] {i} : map.get(i - 40_000));
    }
    Map<Integer, int[]> copy = DEFAULT.copyVia(StructuredTags.GRAPH, map);
    assertThat(copy).hasSize(50_000);
    assertThat(copy.get(49_999)).isSameAs(copy.get(9_999)).containsExactly(9_999);
  }
}
