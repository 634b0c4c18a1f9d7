package dev.inlay.query.internal.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.DataType;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds Java values to the question marks of a prepared statement.
final class Parameters {
  private static final ValueLayout WORD = ValueLayout.JAVA_LONG;

  private Parameters() {}

  static void bind(long statement, List<@Nullable Object> values) {
    long expected = Library.call("nparams", statement);
    if (expected != values.size()) {
      throw Failures.usage(
          "the query has "
              + Words.count(expected, "parameter")
              + ", but is given "
              + Words.count(values.size(), "value")
              + ".");
    }
    for (int i = 0; i < values.size(); i++) {
      try (Arena arena = Arena.ofConfined()) {
        bind(statement, i + 1, values.get(i), arena);
      } catch (ArithmeticException _) {
        throw Failures.usage("parameter " + (i + 1) + " is too far off for a date or time of SQL.");
      }
    }
  }

  private static void bind(long statement, long index, @Nullable Object value, Arena arena) {
    switch (value) {
      case null -> Library.call("bind_null", statement, index);
      case Boolean flag -> Library.call("bind_boolean", statement, index, flag ? 1 : 0);
      case Byte _, Short _, Integer _, Long _ ->
          Library.call("bind_int64", statement, index, ((Number) value).longValue());
      case Float _, Double _ ->
          Library.invoke(
              Library.link(
                  "bind_double", FunctionDescriptor.of(WORD, WORD, WORD, ValueLayout.JAVA_DOUBLE)),
              statement,
              index,
              ((Number) value).doubleValue());
      case BigDecimal decimal -> bindDecimal(statement, index, decimal, arena);
      case BigInteger integer -> bindDecimal(statement, index, new BigDecimal(integer), arena);
      case String text when !UTF_8.newEncoder().canEncode(text) ->
          throw Failures.usage("parameter " + index + " has half of a surrogate pair.");
      case String text ->
          bindBytes("bind_varchar_length", statement, index, text.getBytes(UTF_8), arena);
      case byte[] bytes -> bindBytes("bind_blob", statement, index, bytes, arena);
      case LocalDate date -> Library.call("bind_date", statement, index, epochDay(date));
      case LocalTime time when isWholeMicros(time) ->
          Library.call("bind_time", statement, index, time.toNanoOfDay() / 1000);
      case LocalDateTime at when isWholeMicros(at) ->
          Library.call("bind_timestamp", statement, index, micros(at.toInstant(ZoneOffset.UTC)));
      case Instant at when isWholeMicros(at) ->
          Library.call("bind_timestamp_tz", statement, index, micros(at));
      // Text takes the type of what it is compared with, nanoseconds included.
      case LocalTime _, LocalDateTime _, Instant _ ->
          bind(statement, index, value.toString(), arena);
      case OffsetDateTime at -> bind(statement, index, at.toInstant(), arena);
      default ->
          throw Failures.usage(
              "a parameter cannot be a "
                  + value.getClass().getName()
                  + ". Give a number, text, bytes, a bool, or a date or time of java.time.");
    }
  }

  private static int epochDay(LocalDate date) {
    return Math.toIntExact(date.toEpochDay());
  }

  private static boolean isWholeMicros(TemporalAccessor time) {
    return time.getLong(ChronoField.NANO_OF_SECOND) % 1000 == 0;
  }

  private static long micros(Instant at) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, at);
  }

  private static void bindBytes(
      String function, long statement, long index, byte[] bytes, Arena arena) {
    Library.call(
        function,
        statement,
        index,
        arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes).address(),
        bytes.length);
  }

  /// The struct has a byte each of precision and scale, and then the low and the high half.
  private static void bindDecimal(long statement, long index, BigDecimal given, Arena arena) {
    if (Math.max(given.precision(), given.scale()) - Math.min(0L, given.scale())
        > DataType.Decimal.MAX_PRECISION) {
      throw Failures.usage("a parameter has more than 38 digits.");
    }
    BigDecimal value = given.setScale(Math.max(0, given.scale()));
    MemorySegment struct =
        arena.allocateFrom(
            ValueLayout.JAVA_LONG,
            Math.max(value.precision(), value.scale()) | (long) value.scale() << Byte.SIZE,
            value.unscaledValue().longValue(),
            value.unscaledValue().shiftRight(Long.SIZE).longValue());
    Library.invoke(
        Library.link(
            "bind_decimal",
            FunctionDescriptor.of(WORD, WORD, WORD, MemoryLayout.structLayout(WORD, WORD, WORD))),
        statement,
        index,
        struct);
  }
}
