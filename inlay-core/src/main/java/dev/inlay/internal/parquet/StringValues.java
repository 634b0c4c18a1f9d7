package dev.inlay.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// UTF-8 text, ordered by unsigned bytes, or other byte strings.
///
/// @param ordered false for JSON and bytes, which cannot be cut to a bound as text is
record StringValues(ByteStrings strings, boolean ordered) implements Values {
  private static final int LONGEST_BOUND = 64;

  @Override
  public int size() {
    return strings.size();
  }

  @Override
  public long plainBytes() {
    return strings.byteCount() + 4L * strings.size();
  }

  @Override
  public int pageEnd(char @Nullable [] ids, int from, int to, int pageBytes) {
    int[] offsets = strings.offsets();
    int at = from;
    for (int bytes = 0; at < to && bytes < pageBytes; at++) {
      int entry = Values.entry(ids, at);
      bytes += 4 + offsets[entry + 1] - offsets[entry];
    }
    return at;
  }

  @Override
  public void writePlain(char @Nullable [] ids, int from, int to, ByteBuilder out) {
    byte[] text = strings.bytes();
    int[] offsets = strings.offsets();
    for (int at = from; at < to; at++) {
      int entry = Values.entry(ids, at);
      int length = offsets[entry + 1] - offsets[entry];
      byte[] bytes = out.reserve(4 + length);
      Swar.putInt(bytes, out.size(), length);
      Swar.copy(text, offsets[entry], bytes, out.size() + 4, length);
      out.setSize(out.size() + 4 + length);
    }
  }

  @Override
  public @Nullable Bounds bounds(char @Nullable [] ids, int from, int to) {
    if (from == to || !ordered) {
      return null;
    }
    int min = Values.entry(ids, from);
    int max = min;
    long minPrefix = prefix(min);
    long maxPrefix = minPrefix;
    for (int at = from + 1; at < to; at++) {
      int entry = Values.entry(ids, at);
      long prefix = prefix(entry);
      if (prefix <= minPrefix && compare(entry, min) < 0) {
        min = entry;
        minPrefix = prefix;
      } else if (prefix >= maxPrefix && compare(entry, max) > 0) {
        max = entry;
        maxPrefix = prefix;
      }
    }
    byte[] upper = length(max) <= LONGEST_BOUND ? null : roundUp(cut(max));
    return new Bounds(
        cut(min),
        upper != null ? upper : copy(max, length(max)),
        length(min) <= LONGEST_BOUND,
        upper == null);
  }

  /// The first seven bytes as a number in the strings' order.
  private long prefix(int entry) {
    long word = Swar.word(strings.bytes(), strings.offsets()[entry]);
    return Long.reverseBytes(Swar.firstBytes(word, Math.min(length(entry), 7))) >>> 8;
  }

  private int length(int entry) {
    return strings.offsets()[entry + 1] - strings.offsets()[entry];
  }

  private int compare(int left, int right) {
    int[] offsets = strings.offsets();
    return Arrays.compareUnsigned(
        strings.bytes(),
        offsets[left],
        offsets[left + 1],
        strings.bytes(),
        offsets[right],
        offsets[right + 1]);
  }

  @Override
  public int compare(byte[] left, byte[] right) {
    return Arrays.compareUnsigned(left, right);
  }

  private byte[] copy(int entry, int length) {
    return Arrays.copyOfRange(
        strings.bytes(), strings.offsets()[entry], strings.offsets()[entry] + length);
  }

  /// Cuts a long string between characters.
  private byte[] cut(int entry) {
    int length = Math.min(length(entry), LONGEST_BOUND);
    while (length < length(entry)
        && (strings.bytes()[strings.offsets()[entry] + length] & 0xc0) == 0x80) {
      length--;
    }
    return copy(entry, length);
  }

  /// Returns a short string above all that start with a prefix, or null if there is none.
  private static byte @Nullable [] roundUp(byte[] prefix) {
    String text = new String(prefix, UTF_8);
    for (int end = text.length(); end > 0; end = text.offsetByCodePoints(end, -1)) {
      int last = text.codePointBefore(end);
      if (last < Character.MAX_CODE_POINT) {
        int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
        return (text.substring(0, end - Character.charCount(last)) + Character.toString(next))
            .getBytes(UTF_8);
      }
    }
    return null;
  }

  @Override
  public Values without(boolean[] dropped) {
    ByteStrings kept = new ByteStrings();
    for (int entry = 0; entry < size(); entry++) {
      if (!dropped[entry]) {
        kept.add(strings, entry);
      }
    }
    return new StringValues(kept, ordered);
  }
}
