package dev.spindle.core.codec;

import static dev.spindle.core.codec.ValueCodec.readBytes;
import static dev.spindle.core.codec.ValueCodec.readInt;
import static dev.spindle.core.codec.ValueCodec.readNumber;
import static dev.spindle.core.codec.ValueCodec.readText;
import static dev.spindle.core.codec.ValueCodec.writeNumber;

import dev.spindle.core.codec.ValueCodec.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * JDK classes that hold no other objects. They are looked up by name, so that only those in use are
 * loaded.
 */
@SuppressWarnings("JavaUtilDate") // Records hold what they hold.
final class JdkValueCodecs {
  private JdkValueCodecs() {}

  static @Nullable ValueCodec find(Class<?> type) {
    return switch (type.getName()) {
      case "java.math.BigInteger" ->
          value(BigInteger.class, JdkValueCodecs::writeBigInteger, JdkValueCodecs::readBigInteger);
      case "java.math.BigDecimal" ->
          value(
              BigDecimal.class,
              (number, out) -> {
                writeBigInteger(number.unscaledValue(), out);
                writeNumber(number.scale(), out);
              },
              in -> new BigDecimal(readBigInteger(in), readInt(in)));
      case "java.util.UUID" ->
          value(
              UUID.class,
              (id, out) -> {
                out.writeLong(id.getMostSignificantBits());
                out.writeLong(id.getLeastSignificantBits());
              },
              in -> new UUID(in.readLong(), in.readLong()));
      case "java.net.URI" -> asText(Kind.VALUE, URI.class, URI::create);
      case "java.lang.StringBuilder" -> asText(Kind.LEAF, StringBuilder.class, StringBuilder::new);
      case "java.util.BitSet" ->
          leaf(
              BitSet.class,
              (bits, out) -> writeAll(bits.toByteArray(), out),
              in -> BitSet.valueOf(readBytes(in)));
      case "java.nio.HeapByteBuffer" ->
          leaf(ByteBuffer.class, JdkValueCodecs::writeBuffer, JdkValueCodecs::readBuffer);
      case "java.util.concurrent.atomic.AtomicInteger" ->
          asNumber(
              Kind.LEAF,
              AtomicInteger.class,
              AtomicInteger::get,
              number -> new AtomicInteger((int) number));
      case "java.util.concurrent.atomic.AtomicLong" ->
          asNumber(Kind.LEAF, AtomicLong.class, AtomicLong::get, AtomicLong::new);
      case "java.util.OptionalInt" ->
          value(
              OptionalInt.class,
              (number, out) -> Scalars.tryWrite(number.isPresent() ? number.getAsInt() : null, out),
              in ->
                  readScalar(in) instanceof Integer number
                      ? OptionalInt.of(number)
                      : OptionalInt.empty());
      case "java.util.OptionalLong" ->
          value(
              OptionalLong.class,
              (number, out) ->
                  Scalars.tryWrite(number.isPresent() ? number.getAsLong() : null, out),
              in ->
                  readScalar(in) instanceof Long number
                      ? OptionalLong.of(number)
                      : OptionalLong.empty());
      case "java.util.OptionalDouble" ->
          value(
              OptionalDouble.class,
              (number, out) ->
                  Scalars.tryWrite(number.isPresent() ? number.getAsDouble() : null, out),
              in ->
                  readScalar(in) instanceof Double number
                      ? OptionalDouble.of(number)
                      : OptionalDouble.empty());
      case "java.util.Collections$EmptyList" -> constant(Collections.emptyList());
      case "java.util.Collections$EmptySet" -> constant(Collections.emptySet());
      case "java.util.Collections$EmptyMap" -> constant(Collections.emptyMap());
      case "java.util.Collections$ReverseComparator" -> constant(Collections.reverseOrder());
      case "java.lang.String$CaseInsensitiveComparator" -> constant(String.CASE_INSENSITIVE_ORDER);
      default -> findTemporal(type);
    };
  }

  private static @Nullable ValueCodec findTemporal(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.Date" -> asNumber(Kind.LEAF, Date.class, Date::getTime, Date::new);
      case "java.sql.Date" ->
          asNumber(Kind.LEAF, java.sql.Date.class, Date::getTime, java.sql.Date::new);
      case "java.sql.Time" -> asNumber(Kind.LEAF, Time.class, Date::getTime, Time::new);
      case "java.sql.Timestamp" ->
          leaf(
              Timestamp.class,
              (time, out) -> writeBoth(time.getTime(), time.getNanos(), out),
              in -> {
                Timestamp time = new Timestamp(readNumber(in));
                time.setNanos(readInt(in));
                return time;
              });
      case "java.time.Instant" ->
          value(
              Instant.class,
              (time, out) -> writeBoth(time.getEpochSecond(), time.getNano(), out),
              in -> Instant.ofEpochSecond(readNumber(in), readNumber(in)));
      case "java.time.Duration" ->
          value(
              Duration.class,
              (span, out) -> writeBoth(span.getSeconds(), span.getNano(), out),
              in -> Duration.ofSeconds(readNumber(in), readNumber(in)));
      case "java.time.Period" ->
          value(
              Period.class,
              (span, out) -> {
                writeBoth(span.getYears(), span.getMonths(), out);
                writeNumber(span.getDays(), out);
              },
              in -> Period.of(readInt(in), readInt(in), readInt(in)));
      case "java.time.YearMonth" ->
          value(
              YearMonth.class,
              (month, out) -> writeBoth(month.getYear(), month.getMonthValue(), out),
              in -> YearMonth.of(readInt(in), readInt(in)));
      case "java.time.LocalDate" ->
          asNumber(Kind.VALUE, LocalDate.class, LocalDate::toEpochDay, LocalDate::ofEpochDay);
      case "java.time.LocalTime" ->
          asNumber(Kind.VALUE, LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay);
      case "java.time.LocalDateTime" ->
          value(LocalDateTime.class, JdkValueCodecs::writeLocal, JdkValueCodecs::readLocal);
      case "java.time.OffsetDateTime" ->
          value(
              OffsetDateTime.class,
              (time, out) -> {
                writeLocal(time.toLocalDateTime(), out);
                writeNumber(time.getOffset().getTotalSeconds(), out);
              },
              in -> OffsetDateTime.of(readLocal(in), readOffset(in)));
      case "java.time.ZonedDateTime" ->
          value(
              ZonedDateTime.class,
              (time, out) -> {
                writeLocal(time.toLocalDateTime(), out);
                writeNumber(time.getOffset().getTotalSeconds(), out);
                Scalars.writeString(time.getZone().getId(), out);
              },
              in ->
                  ZonedDateTime.ofInstant(readLocal(in), readOffset(in), ZoneId.of(readText(in))));
      case "java.time.ZoneOffset", "java.time.ZoneRegion" ->
          asText(Kind.VALUE, ZoneId.class, ZoneId::of);
      default -> null;
    };
  }

  private static <T> ValueCodec value(
      Class<T> type, BiConsumer<T, ByteOutput> writer, Function<ByteInput, T> reader) {
    return of(Kind.VALUE, type, writer, reader);
  }

  private static <T> ValueCodec leaf(
      Class<T> type, BiConsumer<T, ByteOutput> writer, Function<ByteInput, T> reader) {
    return of(Kind.LEAF, type, writer, reader);
  }

  private static <T> ValueCodec of(
      Kind kind, Class<T> type, BiConsumer<T, ByteOutput> writer, Function<ByteInput, T> reader) {
    return ValueCodec.of(
        kind,
        type,
        (value, encoder, out) -> writer.accept(value, out),
        (decoder, in) -> reader.apply(in));
  }

  private static <T> ValueCodec asNumber(
      Kind kind, Class<T> type, ToLongFunction<T> to, LongFunction<T> from) {
    return of(
        kind,
        type,
        (value, out) -> writeNumber(to.applyAsLong(value), out),
        in -> from.apply(readNumber(in)));
  }

  private static <T> ValueCodec asText(Kind kind, Class<T> type, Function<String, T> parse) {
    return of(
        kind,
        type,
        (value, out) -> Scalars.writeString(value.toString(), out),
        in -> parse.apply(readText(in)));
  }

  private static ValueCodec constant(Object only) {
    return value(Object.class, (value, out) -> {}, in -> only);
  }

  private static void writeBoth(long first, long second, ByteOutput out) {
    writeNumber(first, out);
    writeNumber(second, out);
  }

  private static void writeAll(byte[] bytes, ByteOutput out) {
    ValueCodec.writeBytes(bytes, bytes.length, out);
  }

  private static @Nullable Object readScalar(ByteInput in) {
    return Scalars.read(in.readByte(), in);
  }

  private static void writeBigInteger(BigInteger number, ByteOutput out) {
    if (number.bitLength() < Long.SIZE) {
      out.writeCompact(Tags.LONG, number.longValue());
    } else {
      out.writeByte(StructuredTags.BYTES);
      writeAll(number.toByteArray(), out);
    }
  }

  private static BigInteger readBigInteger(ByteInput in) {
    int tag = in.readByte();
    return Tags.isLong(tag)
        ? BigInteger.valueOf(in.readCompact(tag - Tags.LONG))
        : new BigInteger(readBytes(in));
  }

  /** Keeps the bytes up to the limit, the position and the byte order. */
  private static void writeBuffer(ByteBuffer buffer, ByteOutput out) {
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(0, bytes);
    writeAll(bytes, out);
    writeBoth(buffer.position(), buffer.order().equals(ByteOrder.BIG_ENDIAN) ? 0 : 1, out);
  }

  private static ByteBuffer readBuffer(ByteInput in) {
    return ByteBuffer.wrap(readBytes(in))
        .position(readInt(in))
        .order(readInt(in) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private static void writeLocal(LocalDateTime time, ByteOutput out) {
    writeBoth(time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay(), out);
  }

  private static LocalDateTime readLocal(ByteInput in) {
    return LocalDateTime.of(
        LocalDate.ofEpochDay(readNumber(in)), LocalTime.ofNanoOfDay(readNumber(in)));
  }

  private static ZoneOffset readOffset(ByteInput in) {
    return ZoneOffset.ofTotalSeconds(readInt(in));
  }
}
