package dev.inlay.internal.typing;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteStrings;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads one spelling under a reading, or finds that it does not fit. A forced type takes more than
/// inference would, such as `007` for an integer, but never a value that it would change.
final class ValueReader {
  private static final DataType.Decimal WHOLE =
      new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0);
  static final List<String> BOOL_WORDS =
      List.of("false", "true", "0", "1", "no", "yes", "n", "y", "f", "t");
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final NumberText number = new NumberText();
  private final MomentText moment = new MomentText();

  /// The value read; a decimal has its high half first, and any other only the second element.
  private final long[] halves = new long[2];

  long value() {
    return halves[1];
  }

  long highHalf() {
    return halves[0];
  }

  boolean read(ByteStrings entries, int entry, Reading reading, @Nullable DateFormat format) {
    byte[] text = entries.bytes();
    int start = Ascii.skipBlanks(text, entries.offsets()[entry], entries.offsets()[entry + 1]);
    int end = Ascii.dropBlanks(text, start, entries.offsets()[entry + 1]);
    char mark = reading.decimalComma() ? ',' : '.';
    if (!(reading.type() instanceof Scalar type)) {
      return number.parse(text, start, end, mark)
          && number.toDecimal((DataType.Decimal) reading.type(), halves, 0);
    }
    return switch (type) {
      case BOOL -> readBool(text, start, end);
      case INT8, INT16, INT32, INT64 ->
          number.parse(text, start, end, mark) && readInteger() && Types.holds(type, value());
      case FLOAT32, DOUBLE -> readReal(text, start, end, mark, type == Scalar.FLOAT32);
      case TIME, TIME_NS ->
          moment.parseTime(text, start, end, true) != 0
              && setTicks(0, moment.nanoOfDay, type == Scalar.TIME_NS);
      case DATE, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          readMoment(text, start, end, reading, reading.byPattern() ? format : null);
      case BINARY -> isHex(text, start, end);
      case STRING, JSON -> true;
    };
  }

  private boolean set(long value) {
    halves[1] = value;
    return true;
  }

  private boolean readBool(byte[] text, int start, int end) {
    for (int i = 0; i < BOOL_WORDS.size(); i++) {
      if (Ascii.isWord(text, start, end, BOOL_WORDS.get(i))) {
        return set(i % 2);
      }
    }
    return false;
  }

  private static boolean isHex(byte[] text, int start, int end) {
    boolean valid =
        (end - start) % 2 == 0 && end > start && text[start] == '0' && text[start + 1] == 'x';
    for (int at = start + 2; valid && at < end; at++) {
      valid = HexFormat.isHexDigit(text[at]);
    }
    return valid;
  }

  private boolean readInteger() {
    if (number.isInteger()) {
      return number.fitsLong() && set(number.digitsAsLong());
    }
    return number.toDecimal(WHOLE, halves, 0) && highHalf() == value() >> 63;
  }

  /// Fractions are rounded, as that is what asking for a double means; integers must stay exact.
  private boolean readReal(byte[] text, int start, int end, char mark, boolean single) {
    double value = NumberText.nonFinite(text, start, end);
    if (value == 0) {
      if (!number.parse(text, start, end, mark)) {
        return false;
      }
      value = single ? number.toFloat() : number.toDouble();
      boolean longInteger = number.isInteger() && number.integerDigits > (single ? 7 : 15);
      if (!number.isInRangeAs(value) || (longInteger && !number.isSpellingOf(value))) {
        return false;
      }
    }
    return set(Double.doubleToLongBits(value));
  }

  private boolean readMoment(
      byte[] text, int start, int end, Reading reading, @Nullable DateFormat pattern) {
    LocalDateTime matched = pattern == null ? null : pattern.parse(text, start, end);
    if (pattern != null && matched != null) {
      long nanoOfDay = matched.toLocalTime().toNanoOfDay();
      return setMoment(
          reading.type(),
          matched.toLocalDate().toEpochDay(),
          nanoOfDay,
          pattern.form() == Traits.WITH_OFFSET);
    }
    if ((moment.parseDate(text, start, end) & Traits.MOMENT) == 0) {
      return false;
    }
    long day = moment.epochDay(reading.monthFirst());
    long nanos = moment.nanoOfDay - moment.offsetSeconds * NANOS_PER_SECOND;
    return day != MomentText.NOT_A_DAY && setMoment(reading.type(), day, nanos, moment.hasOffset);
  }

  private boolean setMoment(DataType type, long day, long nanos, boolean hasOffset) {
    if (hasOffset != (type == Scalar.TIMESTAMPTZ || type == Scalar.TIMESTAMPTZ_NS)) {
      return false;
    }
    if (type == Scalar.DATE) {
      return nanos == 0 && set(day);
    }
    return setTicks(
        day * 86_400, nanos, type == Scalar.TIMESTAMP_NS || type == Scalar.TIMESTAMPTZ_NS);
  }

  private boolean setTicks(long seconds, long nanos, boolean inNanoseconds) {
    if (!inNanoseconds) {
      return nanos % 1000 == 0 && set(seconds * 1_000_000 + nanos / 1000);
    }
    long limit = Long.MAX_VALUE / NANOS_PER_SECOND - 2 * 86_400;
    return Math.abs(seconds) < limit && set(seconds * NANOS_PER_SECOND + nanos);
  }
}
