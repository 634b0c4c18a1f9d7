package dev.inlay.internal.typing;

import dev.inlay.internal.bytes.Swar;
import java.util.List;

/// Tells most text from every typed value by its first few bytes, so that a text column costs
/// little.
final class PlainText {

  /// By a hash of their first three letters, the words that a typed value can start with.
  private static final boolean[] WORD_STARTS = new boolean[4096];

  static {
    for (List<String> words :
        List.of(
            MomentText.MONTHS,
            MomentText.WEEKDAYS,
            List.of("true", "false", "null", "none", "n/a", "nan", "inf"))) {
      for (String word : words) {
        WORD_STARTS[slotOf(word.charAt(0) | (word.charAt(1) << 8) | (word.charAt(2) << 16))] = true;
      }
    }
  }

  private PlainText() {}

  /// Returns true only for a spelling that the full rules take for text. It must not be empty.
  static boolean isSurely(byte[] text, int start, int end) {
    if (text[start] < 0 || text[start] > '9') {
      // `NA` is the only word of two letters, and blanks may follow it.
      boolean maybeNa =
          ((int) Swar.word(text, start) & 0xdfdf) == ('N' | ('A' << 8))
              && (end - start == 2 || text[start + 2] <= ' ');
      return !maybeNa && !startsWord(text, start);
    }
    int after = digitsEnd(text, start);
    if (after == start || after + 1 >= end) {
      return false;
    }
    // After a number's first digits a letter can only start an exponent, and a word only be a
    // month.
    byte next = text[after + 1];
    if (Ascii.isLetter(text[after])) {
      int afterExponent = digitsEnd(text, after + 1);
      return (text[after] | 0x20) != 'e'
          || (afterExponent < end && Ascii.isLetter(text[afterExponent]));
    }
    return text[after] == ' ' && Ascii.isLetter(next) && !startsWord(text, after + 1);
  }

  /// Looks no further than sixteen bytes.
  private static int digitsEnd(byte[] text, int from) {
    int count = Swar.leadingDigits(text, from);
    return from + (count < 8 ? count : 8 + Swar.leadingDigits(text, from + 8));
  }

  private static boolean startsWord(byte[] text, int at) {
    return WORD_STARTS[slotOf((int) Swar.word(text, at))];
  }

  private static int slotOf(int letters) {
    return (((letters | 0x202020) & 0xffffff) * 0x9e3779b1) >>> 20;
  }
}
