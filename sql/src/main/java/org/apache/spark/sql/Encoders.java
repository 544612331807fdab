package org.apache.spark.sql;

import dev.spindle.sql.encoder.Converters;
import dev.spindle.sql.encoder.ObjectEncoder;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;

/** Makes encoders. */
public final class Encoders {
  private Encoders() {}

  public static Encoder<Boolean> BOOLEAN() {
    return of(Boolean.class);
  }

  public static Encoder<Byte> BYTE() {
    return of(Byte.class);
  }

  public static Encoder<Short> SHORT() {
    return of(Short.class);
  }

  public static Encoder<Integer> INT() {
    return of(Integer.class);
  }

  public static Encoder<Long> LONG() {
    return of(Long.class);
  }

  public static Encoder<Float> FLOAT() {
    return of(Float.class);
  }

  public static Encoder<Double> DOUBLE() {
    return of(Double.class);
  }

  public static Encoder<String> STRING() {
    return of(String.class);
  }

  public static Encoder<BigDecimal> DECIMAL() {
    return of(BigDecimal.class);
  }

  public static Encoder<Date> DATE() {
    return of(Date.class);
  }

  public static Encoder<LocalDate> LOCALDATE() {
    return of(LocalDate.class);
  }

  public static Encoder<LocalDateTime> LOCALDATETIME() {
    return of(LocalDateTime.class);
  }

  public static Encoder<Timestamp> TIMESTAMP() {
    return of(Timestamp.class);
  }

  public static Encoder<Instant> INSTANT() {
    return of(Instant.class);
  }

  public static Encoder<byte[]> BINARY() {
    return of(byte[].class);
  }

  public static Encoder<Duration> DURATION() {
    return of(Duration.class);
  }

  public static Encoder<Period> PERIOD() {
    return of(Period.class);
  }

  public static Encoder<Object> scalaBoolean() {
    return of(boolean.class);
  }

  public static Encoder<Object> scalaInt() {
    return of(int.class);
  }

  public static Encoder<Object> scalaLong() {
    return of(long.class);
  }

  public static Encoder<Object> scalaDouble() {
    return of(double.class);
  }

  public static <T> Encoder<T> bean(Class<T> type) {
    return of(type);
  }

  public static Encoder<Row> row(StructType schema) {
    return new ObjectEncoder<>(Converters.ofRows(schema, false));
  }

  public static <T> Encoder<T> kryo(Class<T> type) {
    return new ObjectEncoder<>(Converters.serializing(type, true));
  }

  public static <T> Encoder<T> javaSerialization(Class<T> type) {
    return new ObjectEncoder<>(Converters.serializing(type, false));
  }

  public static <A, B> Encoder<Tuple2<A, B>> tuple(Encoder<A> first, Encoder<B> second) {
    return tupleOf(first, second);
  }

  public static <A, B, C> Encoder<Tuple3<A, B, C>> tuple(
      Encoder<A> first, Encoder<B> second, Encoder<C> third) {
    return tupleOf(first, second, third);
  }

  public static <A, B, C, D> Encoder<Tuple4<A, B, C, D>> tuple(
      Encoder<A> first, Encoder<B> second, Encoder<C> third, Encoder<D> fourth) {
    return tupleOf(first, second, third, fourth);
  }

  public static <A, B, C, D, E> Encoder<Tuple5<A, B, C, D, E>> tuple(
      Encoder<A> first, Encoder<B> second, Encoder<C> third, Encoder<D> fourth, Encoder<E> fifth) {
    return tupleOf(first, second, third, fourth, fifth);
  }

  static <T> Encoder<T> tupleOf(Encoder<?>... parts) {
    return new ObjectEncoder<>(
        Converters.ofTuples(
            Arrays.stream(parts).map(part -> ObjectEncoder.of(part).converter()).toList()));
  }

  private static <T> Encoder<T> of(Class<?> type) {
    return new ObjectEncoder<>(Converters.of(type));
  }
}
