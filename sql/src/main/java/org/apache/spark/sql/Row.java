package org.apache.spark.sql;

import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.encoder.RowValues;
import dev.spindle.sql.schema.Seqs;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Values by position. An array is a Scala sequence, and a map a Scala map. */
public interface Row extends Serializable {
  static Row empty() {
    return RowFactory.create();
  }

  static Row fromSeq(Seq<Object> values) {
    return RowFactory.create(Seqs.list(values).toArray());
  }

  int length();

  @Nullable Object get(int index);

  Row copy();

  default int size() {
    return length();
  }

  default @Nullable StructType schema() {
    return null;
  }

  default @Nullable Object apply(int index) {
    return get(index);
  }

  default boolean isNullAt(int index) {
    return get(index) == null;
  }

  default boolean getBoolean(int index) {
    return (Boolean) RowValues.present(this, index);
  }

  default byte getByte(int index) {
    return (Byte) RowValues.present(this, index);
  }

  default short getShort(int index) {
    return (Short) RowValues.present(this, index);
  }

  default int getInt(int index) {
    return (Integer) RowValues.present(this, index);
  }

  default long getLong(int index) {
    return (Long) RowValues.present(this, index);
  }

  default float getFloat(int index) {
    return (Float) RowValues.present(this, index);
  }

  default double getDouble(int index) {
    return (Double) RowValues.present(this, index);
  }

  default @Nullable String getString(int index) {
    return (String) get(index);
  }

  default @Nullable BigDecimal getDecimal(int index) {
    return (BigDecimal) get(index);
  }

  default @Nullable Date getDate(int index) {
    return (Date) get(index);
  }

  default @Nullable LocalDate getLocalDate(int index) {
    return (LocalDate) get(index);
  }

  default @Nullable Timestamp getTimestamp(int index) {
    return (Timestamp) get(index);
  }

  default @Nullable Instant getInstant(int index) {
    return (Instant) get(index);
  }

  default @Nullable Row getStruct(int index) {
    return (Row) get(index);
  }

  default <T> @Nullable Seq<T> getSeq(int index) {
    scala.collection.Seq<T> items = getAs(index);
    return items == null ? null : items.toSeq();
  }

  default <T> @Nullable List<T> getList(int index) {
    Object items = get(index);
    return Unchecked.cast(
        items instanceof scala.collection.Seq<?> sequence
            ? CollectionConverters.asJava(sequence)
            : items);
  }

  default <K, V> scala.collection.@Nullable Map<K, V> getMap(int index) {
    return getAs(index);
  }

  default <K, V> @Nullable Map<K, V> getJavaMap(int index) {
    Object entries = get(index);
    return Unchecked.cast(
        entries instanceof scala.collection.Map<?, ?> map ? Seqs.javaMap(map) : entries);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Spark's signature.
  default <T> @Nullable T getAs(int index) {
    return Unchecked.cast(get(index));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Spark's signature.
  default <T> @Nullable T getAs(String name) {
    return getAs(fieldIndex(name));
  }

  default int fieldIndex(String name) {
    throw new UnsupportedOperationException(
        "This row has no schema, so `" + name + "` means nothing to it. Ask by position.");
  }

  default <T> scala.collection.immutable.Map<String, T> getValuesMap(Seq<String> names) {
    Map<String, T> values = new LinkedHashMap<>();
    Seqs.list(names).forEach(name -> values.put(name, Unchecked.cast(get(fieldIndex(name)))));
    return Seqs.scalaMap(values);
  }

  default boolean anyNull() {
    return IntStream.range(0, length()).anyMatch(this::isNullAt);
  }

  default Seq<Object> toSeq() {
    return Seqs.seq(IntStream.range(0, length()).mapToObj(this::get).toList());
  }

  default String mkString() {
    return mkString("");
  }

  default String mkString(String separator) {
    return mkString("", separator, "");
  }

  default String mkString(String start, String separator, String end) {
    return RowValues.text(this, start, separator, end);
  }
}
