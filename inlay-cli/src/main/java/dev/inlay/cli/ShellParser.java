package dev.inlay.cli;

import dev.inlay.query.internal.sql.Script;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/// Tells JLine when a query is whole, and which word is being completed.
final class ShellParser implements Parser {
  /// The word before the cursor: what follows an open quote, or else a run of a name's characters.
  ///
  /// @param quote the quote that is open, or empty
  record Word(String line, int cursor, String word, String quote) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && !Shell.isCommand(line)
        && !Script.split(line).rest().isEmpty()) {
      throw new EOFError(-1, -1, "the query has no semicolon yet");
    }
    int start = 0;
    char quote = 0;
    for (int i = 0; i < cursor; i++) {
      char next = line.charAt(i);
      boolean opens = quote == 0 && (next == '\'' || next == '"');
      boolean closes = quote != 0 && next == quote;
      if (opens || closes || (quote == 0 && !Character.isUnicodeIdentifierPart(next))) {
        start = i + 1;
        quote = opens ? next : 0;
      }
    }
    return new Word(
        line, cursor, line.substring(start, cursor), quote == 0 ? "" : String.valueOf(quote));
  }

  /// A backslash is an ordinary character in SQL.
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }
}
