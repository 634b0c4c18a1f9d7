package dev.inlay.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import java.util.HexFormat;
import java.util.List;

/// The tokens of RFC 8259, and bare `NaN` and `Infinity`. Methods take the index at which a token
/// starts and return the index after it, so that callers keep their place in a register.
final class Lexer {
  private static final long QUOTES = '"' * Swar.ONES;
  private static final long BACKSLASHES = '\\' * Swar.ONES;
  private static final long SPACES = ' ' * Swar.ONES;
  private static final List<String> WORDS =
      List.of("null", "true", "false", "NaN", "Infinity", "-Infinity");

  private final Window window;
  private final Input input;
  private final ByteBuilder unescaped = new ByteBuilder();
  private int recordStart;
  private int longestRecord;
  private long lineStart;

  /// The window's text, which reading more may replace.
  byte[] text;

  long line;

  /// The content of the last [#string], in a padded array.
  byte[] content;

  int contentStart;
  int contentEnd;

  /// Whether the last [#bare] value had a point or an exponent.
  boolean hadFraction;

  Lexer(Window window, Input input) {
    this.window = window;
    this.input = input;
    this.text = window.text();
    this.content = text;
  }

  /// Moves to a place, which becomes index 0.
  void seek(Cursor cursor, int longestRecord) {
    window.seek(cursor.position());
    text = window.text();
    line = cursor.line();
    lineStart = cursor.lineStart();
    recordStart = 0;
    this.longestRecord = longestRecord;
  }

  /// Declares that nothing before an index is needed again, and returns what that index becomes.
  int startRecord(int at) {
    if (window.isNearlyPassed(at)) {
      window.slide(at);
      at = 0;
    }
    recordStart = at;
    return at;
  }

  Cursor cursor(int at) {
    return new Cursor(window.positionOf(at), line, lineStart);
  }

  /// Goes back to the line of a cursor that is still in the window.
  void rewindLines(Cursor cursor) {
    line = cursor.line();
    lineStart = cursor.lineStart();
  }

  long position(int at) {
    return window.positionOf(at);
  }

  /// Whether the text ends at an index; reads on if the window does.
  boolean endsAt(int at) {
    return at >= window.limit() && !readMore();
  }

  private boolean readMore() {
    requireWithinLimit(window.limit() - Swar.PADDING);
    boolean more = window.readMore();
    text = window.text();
    return more;
  }

  void requireWithinLimit(int recordEnd) {
    if (recordEnd - recordStart > longestRecord) {
      throw new Malformed(
          cursor(recordStart),
          "the record is longer than the limit of 256 MiB",
          "If the rows are inside it, name their array with --records PATH, or try --shape",
          true);
    }
  }

  private void readAhead(int end) {
    boolean more = true;
    while (more && end > window.limit()) {
      more = readMore();
    }
  }

  /// Returns the index of the next token, or of the end of the text.
  int skipSpace(int at) {
    if (text[at] > ' ') {
      return at;
    }
    return text[at] == ' ' && text[at + 1] > ' ' ? at + 1 : skipAnySpace(at);
  }

  private int skipAnySpace(int at) {
    while (true) {
      byte found = text[at];
      if (found == ' ') {
        at += Swar.firstMarked(Swar.word(text, at) ^ SPACES);
      } else if (found == '\t') {
        at++;
      } else if (found == '\n' || found == '\r') {
        at = passLineEnd(at);
      } else if (found != 0 || at < window.limit() || !readMore()) {
        return at;
      }
    }
  }

  int passLineEnd(int at) {
    int after = text[at] == '\r' && !endsAt(at + 1) && text[at + 1] == '\n' ? at + 2 : at + 1;
    line++;
    lineStart = window.positionOf(after);
    return after;
  }

  /// Returns the index of the next quote, backslash, control or byte above ASCII.
  static int plainRunEnd(byte[] text, int at) {
    return runEnd(text, at, -1);
  }

  /// @param stopAbove all ones to stop at bytes above ASCII too, or else zero
  private static int runEnd(byte[] text, int at, long stopAbove) {
    while (true) {
      long word = Swar.word(text, at);
      long ascii =
          ((word ^ QUOTES) - Swar.ONES) | ((word ^ BACKSLASHES) - Swar.ONES) | (word - SPACES);
      long special = ((ascii & ~word) | (word & stopAbove)) & Swar.HIGH_BITS;

      if (special != 0) {
        return at + Swar.firstMarked(special);
      }
      at += 8;
    }
  }

  /// Reads the string whose opening quote is at an index into [#content].
  int string(int quote) {
    unescaped.setSize(0);
    int pending = quote + 1;
    int at = plainRunEnd(text, pending);
    for (; text[at] != '"'; at = plainRunEnd(text, at)) {
      if (text[at] == '\\') {
        unescaped.write(text, pending, at - pending);
        at = escape(at);
        pending = at;
      } else if (text[at] < 0) {
        at = nonAscii(at);
      } else if (at < window.limit() || !readMore()) {
        throw at < window.limit()
            ? malformed(at, "a string holds a line break or control character that is not escaped")
            : unexpected(at, "a closing quote");
      }
    }
    if (pending == quote + 1) {
      setContent(text, pending, at);
    } else {
      unescaped.write(text, pending, at - pending);
      setContent(unescaped.bytes(), 0, unescaped.size());
    }
    return at + 1;
  }

  private void setContent(byte[] bytes, int start, int end) {
    content = bytes;
    contentStart = start;
    contentEnd = end;
  }

  String contentString() {
    return new String(content, contentStart, contentEnd - contentStart, UTF_8);
  }

  /// Checks the text up to the next quote, backslash or control.
  private int nonAscii(int from) {
    int end = runEnd(text, from, 0);
    int valid = Utf8.validUntil(text, from, end);
    if (valid > from) {
      return valid;
    }
    // The window may have cut the sequence short.
    readAhead(from + Utf8.LONGEST_SEQUENCE);
    if (Utf8.sequenceLength(text, from) == 0) {
      throw unexpected(from, "text");
    }
    return from;
  }

  private int escape(int at) {
    readAhead(at + 12);
    int simple = "\"\\/bfnrt".indexOf(text[at + 1]);
    if (simple >= 0) {
      unescaped.write("\"\\/\b\f\n\r\t".charAt(simple));
      return at + 2;
    }
    int codePoint = codeUnit(at);
    if (codePoint < 0) {
      throw malformed(at, "a backslash starts no valid escape");
    }
    int after = at + 6;
    if (Character.isSurrogate((char) codePoint)) {
      int low = codeUnit(after);
      if (low < 0 || !Character.isSurrogatePair((char) codePoint, (char) low)) {
        throw malformed(at, "an escape is a lone surrogate, half of a character");
      }
      codePoint = Character.toCodePoint((char) codePoint, (char) low);
      after += 6;
    }
    unescaped.setSize(
        Utf8.encode(codePoint, unescaped.reserve(Utf8.LONGEST_SEQUENCE), unescaped.size()));
    return after;
  }

  /// Returns the value of a backslash, a `u` and four hex digits, or -1.
  private int codeUnit(int at) {
    if (text[at] != '\\' || text[at + 1] != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = at + 2; i < at + 6; i++) {
      if (!HexFormat.isHexDigit(text[i])) {
        return -1;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(text[i]);
    }
    return unit;
  }

  /// Reads a number or a word.
  int bare(int start) {
    while (true) {
      int end = text[start] <= '9' && text[start + 1] != 'I' ? numberEnd(start) : wordEnd(start);
      if (end > start && endsValue(text[end])) {
        return end;
      }
      // The window may have cut the value short.
      if (Math.abs(end) + 10 < window.limit() || !readMore()) {
        if (end > start && end == window.limit()) {
          return end;
        }
        throw unexpected(start, "a value");
      }
    }
  }

  private static boolean endsValue(byte next) {
    return next == ','
        || next == '}'
        || next == ']'
        || next == ' '
        || next == '\n'
        || next == '\r'
        || next == '\t';
  }

  /// Returns the end of a number, or minus the index at which it goes wrong.
  private int numberEnd(int start) {
    int first = text[start] == '-' ? start + 1 : start;
    int at = text[first] == '0' ? first + 1 : digitsEnd(first);
    hadFraction = false;
    if (at > 0 && text[at] == '.') {
      hadFraction = true;
      at = digitsEnd(at + 1);
    }
    if (at > 0 && (text[at] | 0x20) == 'e') {
      hadFraction = true;
      at = digitsEnd(text[at + 1] == '+' || text[at + 1] == '-' ? at + 2 : at + 1);
    }
    return at;
  }

  private int digitsEnd(int from) {
    int at = from;
    while (true) {
      int count = Swar.leadingDigits(text, at);
      at += count;
      if (count < 8) {

        return at == from ? -at : at;
      }
    }
  }

  private int wordEnd(int start) {
    hadFraction = false;
    for (int i = 0; i < WORDS.size(); i++) {
      String word = WORDS.get(i);
      int matched = 0;
      while (matched < word.length() && text[start + matched] == word.charAt(matched)) {
        matched++;
      }
      if (matched == word.length()) {
        return start + matched;
      }
    }
    return -start;
  }

  Malformed malformed(int at, String problem) {
    return new Malformed(cursor(at), problem, Malformed.MEND, false);
  }

  Malformed repeatedKey(int at, String key) {
    return malformed(at, "the key " + Words.quote(key) + " is repeated in one object");
  }

  void requireDepth(int at, int depth) {
    if (depth > Limits.DEPTH) {
      throw new Malformed(
          cursor(at),
          "the nesting is deeper than the limit of 200",
          "Flatten the record, or set it aside with --bad-rows FILE",
          false);
    }
  }

  Malformed unexpected(int at, String expected) {
    if (endsAt(at)) {
      return malformed(at, "expected " + expected + ", but the text ends, so it seems cut off");
    }
    readAhead(at + 40);
    if (text[at] == 0 || (text[at] < 0 && Utf8.sequenceLength(text, at) == 0)) {
      return new Malformed(cursor(at), Fault.invalidText(input), Fault.ENCODING_ADVICE, false);
    }
    String rest = new String(text, at, Math.min(window.limit() - at, 20), UTF_8);
    return malformed(
        at, "expected " + expected + ", but found " + Words.quote(rest.split("[\r\n]", -1)[0]));
  }
}
