package dev.inlay.internal.arrow;

import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Intervals;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;

/// Spells the types that Inlay has no like of, as SQL reads them back.
final class Spellers {
  private static final long INVERSE_OF_125 = 2066035336255469781L;
  private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
  private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

  /// A time with a zone has its microseconds above 24 bits, which hold this less its offset.
  private static final int LARGEST_OFFSET_SECONDS = 16 * 3600 - 1;

  private static final int VIEW_BYTES = 16;
  private static final int LONGEST_INLINE = 12;

  private Spellers() {}

  /// Spells elements of a fixed width.
  private static StringImporter.Speller of(int width, Function<MemorySegment, String> spelling) {
    return (array, index, out) -> out.add(spelling.apply(array.element(index, width)));
  }

  static StringImporter.Speller uuid() {
    return of(
        16,
        bytes ->
            new UUID(Long.reverseBytes(bytes.get(LONG, 0)), Long.reverseBytes(bytes.get(LONG, 8)))
                .toString());
  }

  static StringImporter.Speller months() {
    return of(4, bytes -> Intervals.spell(bytes.get(INT, 0), 0, 0, 0));
  }

  static StringImporter.Speller daysAndMillis() {
    return of(8, bytes -> Intervals.spell(0, bytes.get(INT, 0), 1000L * bytes.get(INT, 4), 0));
  }

  static StringImporter.Speller interval(boolean isFromDuckDb) {
    return of(
        16,
        bytes -> {
          long nanos = bytes.get(LONG, 8);
          return Intervals.spell(
              bytes.get(INT, 0),
              bytes.get(INT, 4),
              isFromDuckDb ? microsOf(nanos) : nanos / 1000,
              isFromDuckDb ? 0 : nanos % 1000);
        });
  }

  /// DuckDB multiplies microseconds by 8 times 125, which wraps past 292 years. Multiplying by the
  /// inverse of 125 undoes that, up to 36,000 years.
  private static long microsOf(long wrappedNanos) {
    return (wrappedNanos * INVERSE_OF_125) >> 3;
  }

  static StringImporter.Speller timeWithZone() {
    return of(
        8,
        bytes ->
            Intervals.spell(0, 0, bytes.get(LONG, 0) >>> 24, 0)
                + ZoneOffset.ofTotalSeconds(
                    LARGEST_OFFSET_SECONDS - (bytes.get(INT, 0) & 0xffffff)));
  }

  static StringImporter.Speller decimal(int width, int scale) {
    return of(
        width,
        bytes -> {
          byte[] bigEndian = new byte[width];
          for (int i = 0; i < width; i++) {
            bigEndian[i] = bytes.get(ValueLayout.JAVA_BYTE, width - 1 - i);
          }
          return Decimals.spell(new BigDecimal(new BigInteger(bigEndian), scale));
        });
  }

  static StringImporter.Speller fixedBytes(int width) {
    return (array, index, out) -> out.add(array.element(index, width));
  }

  static void view(ArrowData array, int index, ByteStrings out) {
    out.add(viewed(array, index));
  }

  /// A view has a length, and then the string itself, or its first bytes, buffer and offset.
  private static MemorySegment viewed(ArrowData array, int index) {
    MemorySegment view = array.element(index, VIEW_BYTES);
    int length = view.get(INT, 0);
    return length <= LONGEST_INLINE
        ? view.asSlice(4, length)
        : array
            .buffers()
            .get(1 + Objects.checkIndex(view.get(INT, 8), array.buffers().size()))
            .asSlice(view.get(INT, 12), length);
  }
}
