package dev.inlay.internal.print;

import dev.inlay.internal.bytes.Swar;
import java.time.LocalDate;

/// Writes the dates and times of one column in ISO 8601, with as many decimals as each needs.
final class MomentPrinter {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /// Most timestamps are of the same day as the one above.
  private final byte[] lastDate = new byte[NumberPrinter.LONGEST + Swar.PADDING];

  private long lastDay = Long.MIN_VALUE;
  private int lastLength;

  int date(long day, byte[] out, int at) {
    if (day != lastDay) {
      lastDay = day;
      lastLength = spell(day, lastDate);
    }
    Swar.copy(lastDate, 0, out, at, lastLength);
    return at + lastLength;
  }

  private static int spell(long day, byte[] out) {
    if (Math.abs(day) == Integer.MAX_VALUE) {
      return infinity(day, out, 0);
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      return NumberPrinter.ascii(date.toString(), out, 0);
    }
    NumberPrinter.padded(date.getYear(), 4, out, 0);
    out[4] = '-';
    NumberPrinter.padded(date.getMonthValue(), 2, out, 5);
    out[7] = '-';
    return NumberPrinter.padded(date.getDayOfMonth(), 2, out, 8);
  }

  /// SQL's infinite dates are stored as the extremes of their type.
  private static int infinity(long sign, byte[] out, int at) {
    return NumberPrinter.ascii(sign < 0 ? "-infinity" : "infinity", out, at);
  }

  /// @param gap what stands between the date and the time
  int timestamp(long ticks, boolean inNanos, char gap, boolean utc, byte[] out, int at) {
    if (Math.abs(ticks) == Long.MAX_VALUE) {
      return infinity(ticks, out, at);
    }
    long seconds =
        inNanos ? Math.floorDiv(ticks, NANOS_PER_SECOND) : Math.floorDiv(ticks, 1_000_000L);
    long nanos =
        inNanos ? ticks - seconds * NANOS_PER_SECOND : (ticks - seconds * 1_000_000) * 1000;
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY);
    int end = date(day, out, at);
    out[end] = (byte) gap;
    end = clock(seconds - day * SECONDS_PER_DAY, nanos, out, end + 1);
    out[end] = 'Z';
    return utc ? end + 1 : end;
  }

  static int time(long nanoOfDay, byte[] out, int at) {
    return clock(nanoOfDay / NANOS_PER_SECOND, nanoOfDay % NANOS_PER_SECOND, out, at);
  }

  private static int clock(long seconds, long nanos, byte[] out, int at) {
    // The digits of HH0MM0SS, whose two zeros then become colons.
    long spaced = seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1000 + seconds % 60;
    int end = NumberPrinter.padded(spaced, 8, out, at);
    out[at + 2] = ':';
    out[at + 5] = ':';
    if (nanos == 0) {
      return end;
    }
    out[end] = '.';
    NumberPrinter.padded(nanos / 1000, 6, out, end + 1);
    NumberPrinter.padded(nanos % 1000, 3, out, end + 7);
    return end + (nanos % 1_000_000 == 0 ? 4 : nanos % 1000 == 0 ? 7 : 10);
  }
}
