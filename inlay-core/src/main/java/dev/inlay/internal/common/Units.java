package dev.inlay.internal.common;

import java.util.List;

/// Sizes and durations for people.
public final class Units {
  private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T");

  private Units() {}

  public static String bytes(long count) {
    double size = count;
    int prefix = 0;
    for (; size >= 1000 && prefix + 1 < PREFIXES.size(); prefix++) {
      size /= 1000;
    }
    return (prefix == 0 ? Long.toString(count) : rounded(size)) + " " + PREFIXES.get(prefix) + "B";
  }

  public static String duration(double seconds) {
    if (seconds > 0 && seconds < 1) {
      return Math.round(seconds * 1000) + " ms";
    }
    long whole = Math.round(seconds);
    if (whole < 60) {
      return rounded(seconds) + " s";
    }
    return whole < 3600
        ? whole / 60 + " min " + whole % 60 + " s"
        : whole / 3600 + " h " + whole % 3600 / 60 + " min";
  }

  private static String rounded(double value) {
    return value < 10
        ? Double.toString(Math.round(value * 10) / 10.0)
        : Long.toString(Math.round(value));
  }
}
