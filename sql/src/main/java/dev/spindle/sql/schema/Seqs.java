package dev.spindle.sql.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The Scala collections that Spark's signatures name. */
public final class Seqs {
  private Seqs() {}

  public static <T> List<T> list(scala.collection.Seq<T> items) {
    return new ArrayList<>(CollectionConverters.asJava(items));
  }

  public static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toList();
  }

  public static <K, V> Map<K, V> javaMap(scala.collection.Map<K, V> entries) {
    return CollectionConverters.asJava(entries);
  }

  public static <K, V> scala.collection.immutable.Map<K, V> scalaMap(Map<K, V> entries) {
    return scala.collection.immutable.Map$.MODULE$.from(CollectionConverters.asScala(entries));
  }

  /** The arguments of a method that takes one and then any number. */
  public static <T> List<T> of(T first, List<T> others) {
    List<T> all = new ArrayList<>(others);
    all.add(0, first);
    return all;
  }
}
