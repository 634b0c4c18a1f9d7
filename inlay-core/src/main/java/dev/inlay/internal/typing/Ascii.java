package dev.inlay.internal.typing;

/// Matches the ASCII parts of spellings.
final class Ascii {
  private Ascii() {}

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  static int skipBlanks(byte[] text, int start, int end) {
    while (start < end && (text[start] == ' ' || text[start] == '\t')) {
      start++;
    }
    return start;
  }

  static int dropBlanks(byte[] text, int start, int end) {
    while (end > start && (text[end - 1] == ' ' || text[end - 1] == '\t')) {
      end--;
    }
    return end;
  }

  /// Whether a stretch is a lower-case word, in any letter case.
  static boolean isWord(byte[] text, int start, int end, String word) {
    return end - start == word.length() && startsWord(text, start, end, word);
  }

  /// Whether a stretch is the start of a lower-case word, in any letter case.
  static boolean startsWord(byte[] text, int start, int end, String word) {
    if (end - start > word.length()) {
      return false;
    }
    for (int i = start; i < end; i++) {
      int c = isLetter(text[i]) ? text[i] | 0x20 : text[i];
      if (c != word.charAt(i - start)) {
        return false;
      }
    }
    return true;
  }
}
