package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Dictionary;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import java.util.ArrayList;
import java.util.List;

/// Steps through JSON for everything off the hot path: finding the table, and copying values.
///
/// ```java
/// for (boolean more = walker.enter(); more; more = walker.next(']')) { ... }
/// ```
final class Walker {
  private final Lexer lexer;
  private final boolean slides;
  private final List<Dictionary> keysByDepth = new ArrayList<>();
  private int longestCopy;

  int at;

  /// @param slides whether to let go of passed text, so that values of any size can be walked
  Walker(Lexer lexer, boolean slides) {
    this.lexer = lexer;
    this.slides = slides;
  }

  /// Starts at a place in a source that nobody else reads.
  static Walker from(Cursor cursor, ByteSource bytes, Input input) {
    bytes.release(cursor.position());
    Lexer lexer = new Lexer(Window.releasing(bytes), input);
    lexer.seek(cursor, Limits.RECORD_BYTES);
    return new Walker(lexer, true);
  }

  Lexer lexer() {
    return lexer;
  }

  /// Moves to the next token and returns its first byte, or 0 at the end of the text.
  byte peek() {
    at = lexer.skipSpace(at);
    if (slides) {
      at = lexer.startRecord(at);
    }
    return lexer.text[at];
  }

  boolean atEnd() {
    return peek() == 0 && lexer.endsAt(at);
  }

  Cursor cursor() {
    return lexer.cursor(at);
  }

  /// Enters the array or object that comes next. Returns false, having left it, if it is empty.
  boolean enter() {
    int closer = peek() + 2;
    at++;
    if (peek() != closer) {
      return true;
    }
    at++;
    return false;
  }

  /// After an element, moves to the next. Returns false, having left the container, at its end.
  boolean next(char closer) {
    byte found = peek();
    if (found != ',' && found != closer) {
      throw lexer.unexpected(at, "a comma or " + closer);
    }
    at++;
    if (found == ',') {
      peek();
    }
    return found == ',';
  }

  /// Reads a member's key and colon, and moves to its value.
  String key() {
    keyString();
    String key = lexer.contentString();
    colon();
    return key;
  }

  /// Reads a key into the lexer's content.
  void keyString() {
    if (peek() != '"') {
      throw lexer.unexpected(at, "a key in double quotes");
    }
    at = lexer.string(at);
  }

  void colon() {
    if (peek() != ':') {
      throw lexer.unexpected(at, "a colon");
    }
    at++;
    peek();
  }

  /// Reads a value as a cell: a string's content, nothing for null, or else its JSON text.
  String cell() {
    if (peek() == '"') {
      at = lexer.string(at);
      return lexer.contentString();
    }
    ByteBuilder json = new ByteBuilder();
    copy(json, 1 << 10, 0);
    return json.toString().equals("null") ? "" : json.toString();
  }

  /// Checks a value and appends it without white space. Appending stops past a length.
  void copy(ByteBuilder out, int longest, int depth) {
    longestCopy = longest;
    copyValue(out, depth);
  }

  private void copyValue(ByteBuilder out, int depth) {
    byte first = peek();
    if (first != '{' && first != '[') {
      int start = at;
      at = first == '"' ? lexer.string(at) : lexer.bare(at);
      append(out, start);
      return;
    }
    lexer.requireDepth(at, depth + 1);
    char closer = (char) (first + 2);
    Dictionary keys = first == '{' ? emptyKeys(depth) : null;
    append(out, (char) first);
    for (boolean more = enter(); more; ) {
      if (keys != null) {
        copyKey(out, keys);
      }
      copyValue(out, depth + 1);
      more = next(closer);
      if (more) {
        append(out, ',');
      }
    }
    append(out, closer);
  }

  private void copyKey(ByteBuilder out, Dictionary keys) {
    int start = at;
    newKey(keys);
    append(out, start);
    append(out, ':');
    colon();
  }

  /// Reads a key into the lexer's content, and refuses it if its object has had it.
  void newKey(Dictionary keys) {
    int start = at;
    int known = keys.size();
    keyString();
    if (keys.intern(lexer.content, lexer.contentStart, lexer.contentEnd) < known) {
      throw lexer.repeatedKey(start, lexer.contentString());
    }
  }

  Dictionary emptyKeys(int depth) {
    while (keysByDepth.size() <= depth) {
      keysByDepth.add(new Dictionary());
    }
    keysByDepth.get(depth).clear();
    return keysByDepth.get(depth);
  }

  private void append(ByteBuilder out, int start) {
    if (out.size() <= longestCopy) {
      out.write(lexer.text, start, at - start);
    }
  }

  private void append(ByteBuilder out, char symbol) {
    if (out.size() <= longestCopy) {
      out.write(symbol);
    }
  }

  /// Passes one element by its brackets alone, however malformed it is inside, and stops at the
  /// comma or closer after it or at the end of the text.
  void skim() {
    skim(Integer.MAX_VALUE);
  }

  /// The same, but gives up at an index.
  void skim(int furthest) {
    int depth = 0;
    for (byte found = peek(); at < furthest && (found != 0 || !lexer.endsAt(at)); found = peek()) {
      boolean closes = found == ']' || found == '}';
      if (depth == 0 && (closes || found == ',')) {
        return;
      }
      depth += closes ? -1 : found == '[' || found == '{' ? 1 : 0;
      at = found == '"' ? skimString(at + 1) : at + 1;
    }
  }

  /// A line end closes a string too, so that one lost quote does not turn the rest inside out.
  private int skimString(int from) {
    for (int end = Lexer.plainRunEnd(lexer.text, from);
        ;
        end = Lexer.plainRunEnd(lexer.text, end)) {
      byte found = lexer.text[end];
      if (found == '"') {
        return end + 1;
      }
      if (found == '\n' || found == '\r' || lexer.endsAt(end)) {
        return end;
      }
      if (found == '\\') {
        end += !lexer.endsAt(end + 1) && lexer.text[end + 1] >= ' ' ? 2 : 1;
      } else if (found == lexer.text[end]) {
        end++;
      }
    }
  }
}
