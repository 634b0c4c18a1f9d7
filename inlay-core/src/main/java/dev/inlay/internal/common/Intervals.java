package dev.inlay.internal.common;

import java.time.LocalTime;
import java.util.StringJoiner;

/// Spells spans of time, which Inlay has no type for, as SQL reads them back.
public final class Intervals {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  private Intervals() {}

  /// Spells each part that is not zero.
  ///
  /// @param nanos beyond the microseconds, and of their sign
  public static String spell(long months, long days, long micros, long nanos) {
    StringJoiner text = new StringJoiner(" ");
    if (months != 0) {
      text.add(months + (Math.abs(months) == 1 ? " month" : " months"));
    }
    if (days != 0) {
      text.add(days + (Math.abs(days) == 1 ? " day" : " days"));
    }
    if (micros != 0 || nanos != 0 || text.length() == 0) {
      text.add((micros < 0 || nanos < 0 ? "-" : "") + clock(Math.abs(micros), Math.abs(nanos)));
    }
    return text.toString();
  }

  /// The hours may be more than a day's.
  private static String clock(long micros, long nanos) {
    String time = LocalTime.ofNanoOfDay(micros % MICROS_PER_HOUR * 1000 + nanos).toString();
    long hours = micros / MICROS_PER_HOUR;
    return (hours < 10 ? "0" : "") + hours + time.substring(2) + (time.length() == 5 ? ":00" : "");
  }
}
