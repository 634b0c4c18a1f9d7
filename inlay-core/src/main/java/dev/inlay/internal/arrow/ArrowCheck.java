package dev.inlay.internal.arrow;

import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Failures;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Checks a slice of a file's array before native code, which would trust it, reads it in place.
/// One per thread. It throws as an [Importer] does.
public final class ArrowCheck {
  private static final Map<String, Integer> WIDTHS =
      Map.ofEntries(
          Map.entry("c", 1),
          Map.entry("s", 2),
          Map.entry("i", 4),
          Map.entry("l", 8),
          Map.entry("f", 4),
          Map.entry("g", 8),
          Map.entry("tdD", 4),
          Map.entry("ttu", 8),
          Map.entry("tsu:", 8),
          Map.entry("tsn:", 8),
          Map.entry("tsu:UTC", 8));
  private static final int DECIMAL_BYTES = 16;
  private static final Set<String> OTHERS =
      Set.of("b", "u", "U", "z", "Z", "vu", "vz", "+l", "+L", "+s", "+m");

  private final Offsets narrow = new Offsets(Integer.BYTES);
  private final Offsets wide = new Offsets(Long.BYTES);
  private final ByteStrings viewed = new ByteStrings();
  private byte[] text = {};

  /// Whether a type can be checked here, and means to DuckDB what it does to an [Importer].
  public static boolean knows(ArrowField field) {
    boolean known =
        field.dictionary() == null
            && field.extension().isEmpty()
            && (widthOf(field) > 0 || OTHERS.contains(field.format()));
    for (ArrowField child : field.children()) {
      known &= knows(child);
    }
    if (field.format().equals("+m")) {
      return known
          && field.children().size() == 1
          && field.children().getFirst().children().size() == 2
          && field.children().getFirst().children().getFirst().format().equals("u");
    }
    return known && field.format().startsWith("+") != field.children().isEmpty();
  }

  private static int widthOf(ArrowField field) {
    String[] parts = field.format().split("[:,]", -1);
    boolean isDecimal =
        parts.length == 4
            && parts[0].equals("d")
            && parts[3].equals("128")
            && Decimals.fit(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    return isDecimal ? DECIMAL_BYTES : WIDTHS.getOrDefault(field.format(), 0);
  }

  public void check(ArrowField field, ArrowData array, String path) {
    long end = array.offset() + array.length();
    if (array.validity().byteSize() > 0) {
      Objects.checkFromToIndex(0, Math.ceilDiv(end, Byte.SIZE), array.validity().byteSize());
    }
    switch (field.format()) {
      case "+s" -> {
        for (int i = 0; i < field.children().size(); i++) {
          check(field.children().get(i), array.field(i), path);
        }
      }
      case "+l", "+L", "+m" -> {
        Offsets offsets = offsetsOf(field, array);
        check(
            field.children().getFirst(),
            array.children().getFirst().slice(offsets.base, offsets.base + offsets.total),
            path);
      }
      case "u", "U", "z", "Z" -> checkStrings(field, array, path);
      case "vu", "vz" -> checkViews(field, array, path);
      default ->
          Objects.checkFromToIndex(
              0,
              field.format().equals("b")
                  ? Math.ceilDiv(end, Byte.SIZE)
                  : end * WIDTHS.getOrDefault(field.format(), DECIMAL_BYTES),
              array.buffers().getFirst().byteSize());
    }
  }

  private Offsets offsetsOf(ArrowField field, ArrowData array) {
    Offsets offsets = field.offsetBytes() == Long.BYTES ? wide : narrow;
    offsets.load(array);
    return offsets;
  }

  private void checkStrings(ArrowField field, ArrowData array, String path) {
    Offsets offsets = offsetsOf(field, array);
    text = array.copy(1, offsets.base, offsets.total, text);
    if (field.format().equalsIgnoreCase("u")
        && !Utf8.areValid(text, offsets.starts, 0, array.size())) {
      // Under a null there may be anything.
      BitSet valid = array.validBits();
      for (int i = 0; i < array.size(); i++) {
        if ((valid == null || valid.get(i))
            && !Utf8.isValid(text, offsets.starts[i], offsets.starts[i + 1])) {
          throw Failures.notUtf8(path);
        }
      }
    }
  }

  private void checkViews(ArrowField field, ArrowData array, String path) {
    BitSet valid = array.validBits();
    viewed.restart();
    for (int i = 0; i < array.size(); i++) {
      if (valid == null || valid.get(i)) {
        Spellers.view(array, i, viewed);
      }
    }
    if (field.format().equals("vu")
        && !Utf8.areValid(viewed.bytes(), viewed.offsets(), 0, viewed.size())) {
      throw Failures.notUtf8(path);
    }
  }
}
