package dev.spindle.api.listener;

import java.util.List;
import java.util.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Scala's collections, where a listener's signatures have them. */
public final class ScalaValues {
  private ScalaValues() {}

  public static <T> Seq<T> seq(List<? extends T> values) {
    return CollectionConverters.asScala(List.<T>copyOf(values)).toList();
  }

  static scala.collection.immutable.Map<String, String> map(Map<String, String> values) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(values));
  }
}
