package dev.spindle.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;

class RoundTripTest {
  record Boxed(Object content, long stamp, float weight, char mark, boolean flag)
      implements Serializable {}

  record Unserializable(Object content) {}

  static final class Node implements Serializable {
    int label;
    Node next;
    final List<Node> links = new ArrayList<>();
  }

  @Provide
  Arbitrary<List<Object>> values() {
    return Arbitraries.randomValue(random -> nested(random, 4)).list().ofMaxSize(8);
  }

  @Property(seed = "1", tries = 400)
  void valuesInOneBlockComeBackEqualAndOfTheSameClass(@ForAll("values") List<Object> values) {
    Encoder encoder = Wire.DEFAULT.writer.newEncoder();
    ByteOutput block = new ByteOutput(0);
    values.forEach(value -> encoder.write(value, block));
    ByteOutput table = new ByteOutput(0);
    encoder.writeClassTable(table);

    Decoder decoder = Wire.DEFAULT.reader.newDecoder();
    decoder.readClassTable(new ByteInput(table.toByteArray()));
    ByteInput in = new ByteInput(block.toByteArray());
    for (Object value : values) {
      Object copy = decoder.read(in);
      assertThat(copy).isEqualTo(value);
      assertThat(copy == null ? null : copy.getClass())
          .isEqualTo(value == null ? null : value.getClass());
    }
    assertThat(in.position()).isEqualTo(block.size());
  }

  @Property(seed = "2", tries = 200)
  void bytesDoNotDependOnWhatWasWrittenBefore(@ForAll("values") List<Object> values) {
    Encoder used = Wire.DEFAULT.writer.newEncoder();
    ByteOutput block = new ByteOutput(0);
    for (Object value : values) {
      int start = block.size();
      used.write(value, block);
      ByteOutput alone = new ByteOutput(0);
      Wire.DEFAULT.reader.newEncoder().write(value, alone);
      assertThat(Arrays.copyOfRange(block.array(), start, block.size()))
          .isEqualTo(alone.toByteArray());
    }
  }

  @Property(seed = "3", tries = 200)
  void graphsKeepTheirShape(@ForAll long seed) {
    Random random = new Random(seed);
    Node[] nodes = new Node[1 + random.nextInt(random.nextBoolean() ? 10 : 150)];
    Arrays.setAll(nodes, i -> new Node());
    for (int i = 0; i < nodes.length; i++) {
      nodes[i].label = i;
      nodes[i].next = nodes[random.nextInt(nodes.length)];
      for (int links = random.nextInt(3); links > 0; links--) {
        nodes[i].links.add(nodes[random.nextInt(nodes.length)]);
      }
    }
    Node[] copies = Wire.DEFAULT.copy(nodes);
    for (int i = 0; i < nodes.length; i++) {
      assertThat(copies[i].label).isEqualTo(i);
      assertThat(copies[i].next).isSameAs(copies[nodes[i].next.label]);
      assertThat(copies[i].links)
          .isEqualTo(nodes[i].links.stream().map(link -> copies[link.label]).toList());
    }
  }

  @SuppressWarnings("JdkObsolete") // Records may hold a LinkedList.
  private static Object nested(Random random, int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return leaf(random);
    }
    Supplier<Object> part = () -> nested(random, depth - 1);
    List<Object> parts = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      parts.add(!parts.isEmpty() && random.nextInt(5) == 0 ? parts.get(0) : part.get());
    }
    Map<Object, Object> entries = new LinkedHashMap<>();
    parts.forEach(value -> entries.put(leaf(random), value));
    return switch (random.nextInt(18)) {
      case 0 -> new Tuple2<>(part.get(), parts);
      case 1 -> new Tuple3<>(part.get(), part.get(), part.get());
      case 2 -> new Tuple4<>(part.get(), 1, 2L, part.get());
      case 3 -> new Tuple5<>(part.get(), 1, 2L, "3", part.get());
      case 4 -> new LinkedList<>(parts);
      case 5 -> new HashSet<>(parts);
      case 6 -> new LinkedHashSet<>(parts);
      case 7 -> parts.stream().toList();
      case 8 -> Arrays.asList(parts.toArray());
      case 9 -> Collections.synchronizedList(parts);
      case 10 -> Collections.unmodifiableMap(entries);
      case 11 -> new HashMap<>(entries);
      case 12 -> entries;
      case 13 -> Optional.ofNullable(part.get());
      case 14 -> Collections.singletonMap(leaf(random), part.get());
      case 15 -> new Unserializable(part.get());
      case 16 ->
          new Boxed(
              part.get(),
              random.nextLong(),
              random.nextFloat(),
              (char) random.nextInt(),
              random.nextBoolean());
      default -> parts;
    };
  }

  private static Object leaf(Random random) {
    long number = random.nextLong() >> random.nextInt(64);
    return switch (random.nextInt(17)) {
      case 0 -> null;
      case 1 -> Long.valueOf(number);
      case 2 -> Integer.valueOf((int) number);
      case 3 -> Short.valueOf((short) number);
      case 4 -> Byte.valueOf((byte) number);
      case 5 -> Character.valueOf((char) number);
      case 6 -> Double.valueOf(number / 7.0);
      case 7 -> Float.valueOf(number / 7f);
      case 8 ->
          new BigDecimal(
              new BigInteger(random.nextInt(130), random).subtract(BigInteger.valueOf(number)),
              random.nextInt(20) - 5);
      case 9 -> new UUID(number, random.nextLong());
      case 10 -> Instant.ofEpochMilli(number % (1L << 45)).atZone(ZoneId.of("Europe/Oslo"));
      case 11 ->
          Timestamp.from(Instant.ofEpochSecond(number % (1L << 35), random.nextInt(1_000_000_000)));
      case 12 -> LocalDate.ofEpochDay(number % 1_000_000);
      case 13 -> DayOfWeek.of(1 + random.nextInt(7));
      case 14 -> Locale.CANADA_FRENCH;
      default -> text(random);
    };
  }

  private static String text(Random random) {
    int alphabet = random.nextBoolean() ? 256 : 65_536;
    char[] chars = new char[random.nextInt(random.nextInt(5) == 0 ? 400 : 12)];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) random.nextInt(alphabet);
    }
    return new String(chars);
  }
}
