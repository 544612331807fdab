package dev.spindle.api;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import scala.Tuple2;

/** Seeded keys and values of many types. Equal numbers give equal objects, so that keys meet. */
final class RandomData {
  enum Colour {
    RED,
    GREEN,
    BLUE
  }

  record Point(int x, String label, Colour colour) implements Serializable {}

  /** Its hashes collide, and its equality ignores case, so equal ones have different bytes. */
  static final class Name implements Serializable {
    private final String text;

    Name(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Name that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return -(toString().hashCode() / 4);
    }

    @Override
    public String toString() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  private static final double[] ODD_DOUBLES = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE
  };
  private static final String[] ODD_STRINGS = {
    "", "\0", "é", "\uffff", "\ud83d\ude00", "\ud800", "a".repeat(300)
  };
  private static final int TYPES = 13;

  private final Random random;
  private final int keyType;
  private final int keyCount;
  private final int maxRows;

  RandomData(Random random, int maxRows) {
    this.random = random;
    this.maxRows = maxRows;
    keyType = random.nextInt(TYPES + 1);
    keyCount = maxRows / 4 + random.nextInt(maxRows);
  }

  /** Values are never null, since outer joins refuse that. */
  List<Tuple2<Object, Object>> pairs() {
    int valueType = random.nextInt(TYPES + 1);
    int count = random.nextInt(12) == 0 ? 0 : random.nextInt(maxRows);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int key = random.nextInt(keyCount);
      pairs.add(
          new Tuple2<>(
              key == 7 && keyType % 2 == 1 ? null : make(keyType, key),
              make(valueType, random.nextInt(3))));
    }
    return pairs;
  }

  private Object make(int type, int number) {
    Colour colour = Colour.values()[number % 3];
    return switch (type == TYPES ? number % TYPES : type) {
      case 0 -> number - 20;
      case 1 -> (number - 20) * 0x1234_5678_9abL;
      case 2 -> number < ODD_STRINGS.length ? ODD_STRINGS[number] : "word" + number;
      case 3 -> number < ODD_DOUBLES.length ? ODD_DOUBLES[number] : number / -8.0;
      case 4 -> number < 3 ? colour : List.of(colour, number);
      case 5 -> new Tuple2<>(colour, "t" + number);
      case 6 -> new Point(number, "p" + number % 2, colour);
      case 7 -> new Name((random.nextBoolean() ? "name" : "NAME") + number);
      case 8 -> random.nextBoolean() ? List.of(number, "x") : new ArrayList<>(List.of(number, "x"));
      case 9 -> LocalDate.ofEpochDay(number);
      case 10 -> BigDecimal.valueOf(number, 2);
      case 11 -> new Tuple2<>((long) number, "u");
      default -> new UUID(-7, number);
    };
  }
}
