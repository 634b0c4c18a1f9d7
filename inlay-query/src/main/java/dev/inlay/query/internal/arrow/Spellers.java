package dev.inlay.query.internal.arrow;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.query.internal.common.Memory;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.StringJoiner;
import java.util.UUID;

/// Spells the types that Inlay has no like of, as SQL reads them back.
final class Spellers {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;
  private static final long INVERSE_OF_125 = 2066035336255469781L;

  /// A time with a zone has its microseconds above 24 bits, which hold this less its offset.
  private static final int LARGEST_OFFSET_SECONDS = 16 * 3600 - 1;

  private Spellers() {}

  static String uuid(ArrowData array, int index) {
    long high = Long.reverseBytes(Memory.word(array.buffer(1), 2 * index));
    return new UUID(high, Long.reverseBytes(Memory.word(array.buffer(1), 2 * index + 1)))
        .toString();
  }

  static String interval(ArrowData array, int index) {
    int months = Memory.int32(array.buffer(1), 4L * index);
    int days = Memory.int32(array.buffer(1), 4L * index + 1);
    long micros = microsOf(Memory.word(array.buffer(1), 2 * index + 1));
    StringJoiner text = new StringJoiner(" ");
    if (months != 0) {
      text.add(months + (Math.abs(months) == 1 ? " month" : " months"));
    }
    if (days != 0) {
      text.add(days + (Math.abs(days) == 1 ? " day" : " days"));
    }
    if (micros != 0 || text.length() == 0) {
      text.add((micros < 0 ? "-" : "") + clock(Math.abs(micros)));
    }
    return text.toString();
  }

  /// DuckDB multiplies microseconds by 8 times 125, which wraps past 292 years. Multiplying by the
  /// inverse of 125 undoes that, up to 36,000 years.
  private static long microsOf(long wrappedNanos) {
    return (wrappedNanos * INVERSE_OF_125) >> 3;
  }

  static String timeWithZone(ArrowData array, int index) {
    long bits = Memory.word(array.buffer(1), index);
    return clock(bits >>> 24)
        + ZoneOffset.ofTotalSeconds(LARGEST_OFFSET_SECONDS - (int) (bits & 0xffffff));
  }

  /// The hours may be more than a day's.
  private static String clock(long micros) {
    String time = LocalTime.ofNanoOfDay(micros % MICROS_PER_HOUR * 1000).toString();
    long hours = micros / MICROS_PER_HOUR;

    return (hours < 10 ? "0" : "") + hours + time.substring(2) + (time.length() == 5 ? ":00" : "");
  }

  /// @param width the bytes of an index into the dictionary
  static StringImporter.Speller fromDictionary(int width) {
    return (array, index) -> {
      byte[] stored = Memory.bytes(array.buffer(1) + (long) width * index, width, new byte[0]);
      long entry = Swar.firstBytes(Swar.word(stored, 0), width);
      ArrowData entries = array.dictionary();
      int start = Memory.int32(entries.buffer(1), entry);
      return Memory.string(
          entries.buffer(2) + start, Memory.int32(entries.buffer(1), entry + 1) - start);
    };
  }
}
