package dev.spindle.bench.micro;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/** Kinds of keys and values. Different numbers give different objects. */
public enum Shape {
  LONG,
  WORD,
  URL,
  TUPLE,
  CLASS,
  LIST;

  private record Visit(String site, int day) implements Serializable, Comparable<Visit> {
    @Override
    public int compareTo(Visit other) {
      return day == other.day ? site.compareTo(other.site) : Integer.compare(day, other.day);
    }
  }

  public Object of(int number) {
    return switch (this) {
      case LONG -> (long) number;
      case WORD -> Integer.toString(number, Character.MAX_RADIX);
      case URL -> "https://shop.example/catalogue/garden/item?id=" + number;
      case TUPLE -> new Tuple2<>("region-" + number % 100, number / 100);
      case CLASS -> new Visit("site-" + number / 30, number % 30);
      case LIST -> new ArrayList<>(List.of(number, number / 2, number / 3));
    };
  }
}
