package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.json.RecordLayout.Framing;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.TextTable;
import java.util.Arrays;

/// Reads ranges of JSON records: lines, concatenated values, or the elements of one container.
final class RecordReader implements RangeReader {
  private final RecordLayout layout;
  private final Input input;
  private final ByteSource bytes;
  private final boolean setsBadRowsAside;
  private final Lexer lexer;
  private final Walker walker;
  private int longestSeen;

  RecordReader(RecordLayout layout, Input input, ByteSource bytes, boolean setsBadRowsAside) {
    this.layout = layout;
    this.input = input;
    this.bytes = bytes;
    this.setsBadRowsAside = setsBadRowsAside;
    this.lexer = new Lexer(new Window(bytes), input);
    this.walker = new Walker(lexer, false);
  }

  @Override
  public long guessStart(long position) {
    return RecordStarts.guess(bytes, layout, position, longestSeen);
  }

  @Override
  public Scan read(Range range, TextTable table) {
    return Shredder.untilCapturesHold(range, input, scan -> readRecords(range, table, scan));
  }

  private void readRecords(Range range, TextTable table, Scan scan) {
    table.clear(range.start());
    lexer.seek(new Cursor(range.start(), 0, -1), range.longestRecord());
    RowShredder rows = new RowShredder(layout, lexer, table, range, scan);
    int at = lexer.skipSpace(0);
    scan.last = range.start() == layout.first().position() && endsTable(at);
    if (scan.last && layout.row() == RecordLayout.Row.VALUE) {
      // Among several inputs, an empty array adds no column.
      table.root().field("value", 0).setMayBePadding(true);
    }
    at += scan.last && layout.framing().isContainer() ? 1 : 0;
    while (!scan.last
        && scan.stoppedAt == null
        && lexer.position(at) < range.end()
        && table.rows() < range.maxRows()) {
      at = lexer.startRecord(at);
      Cursor start = lexer.cursor(at);
      try {
        at = toNextRecord(readRecord(rows, at, start, range, scan), scan);
      } catch (Malformed e) {
        scan.stoppedAt = e.toFault(start.position(), start.line());
        scan.spoiled = true;
      }
    }
    scan.end = lexer.cursor(at);
  }

  private boolean endsTable(int at) {
    return layout.framing().isContainer()
        ? lexer.text[at] == layout.framing().closer
        : lexer.endsAt(at);
  }

  private int readRecord(RowShredder rows, int at, Cursor start, Range range, Scan scan) {
    Fault fault = range.rejected().isEmpty() ? null : range.rejected().get(start.position());
    if (fault == null) {
      try {
        int end = rows.record(at);
        lexer.requireWithinLimit(end);
        if (setsBadRowsAside && layout.framing() == Framing.LINES) {
          requireSoundRestOfLine(end);
        }
        longestSeen = Math.max(longestSeen, end - at);
        return end;
      } catch (Malformed e) {
        if (e.fatal || !setsBadRowsAside) {
          throw e;
        }
        fault = e.toFault(start.position(), start.line());
        scan.spoiled = true;
      }
    }
    lexer.rewindLines(start);
    int end = badRecordEnd(at, fault.spot() == null);
    scan.badRows.add(new Scan.BadRow(fault, Arrays.copyOfRange(lexer.text, at, end)));
    return end;
  }

  /// In `{"a":4},"b":5}` the first value is no row, but the start of a bad one.
  private void requireSoundRestOfLine(int end) {
    Cursor recordEnd = lexer.cursor(end);
    walker.at = end;
    if (!walker.atEnd() && walker.peek() != '{' && lexer.line == recordEnd.line()) {
      walker.copy(new ByteBuilder(), -1, 0);
    }
    lexer.rewindLines(recordEnd);
  }

  /// @param wellFormed whether the record is bad only for a value's type
  private int badRecordEnd(int start, boolean wellFormed) {
    walker.at = start;
    if (layout.framing().isContainer()) {
      int comma = wellFormed ? -1 : commaBeforeNextLine(start);
      if (comma < 0) {
        walker.skim();
      }
      return comma < 0 ? walker.at : comma;
    }
    if (wellFormed) {
      walker.copy(new ByteBuilder(), -1, 0);
      return walker.at;
    }
    int end = lineEnd(start);
    long indent = layout.first().position() - layout.first().lineStart();
    // A record over several lines goes on until a line has a brace where the first record has its
    // own.
    while (layout.framing() == Framing.SEQUENCE && !lexer.endsAt(end)) {
      int lineStart = lexer.passLineEnd(end);
      end = lineEnd(lineStart);
      int first = firstOfLine(lineStart);
      if (first - lineStart == indent && lexer.text[first] == '{') {
        return lineStart;
      }
    }
    return end;
  }

  /// In an array with a record on each line, brackets that do not match must not cost the next
  /// rows.
  ///
  /// @return the comma that ends the line, if the next line starts an object; else -1
  private int commaBeforeNextLine(int start) {
    int end = lineEnd(start);
    if (end - start < 2 || lexer.text[end - 1] != ',' || lexer.endsAt(end + 1)) {
      return -1;
    }
    int next = lexer.text[end + 1] == '\n' ? end + 2 : end + 1;
    lineEnd(next);
    Cursor cursor = lexer.cursor(start);
    walker.skim(end);
    boolean balanced = walker.at < end;
    lexer.rewindLines(cursor);
    walker.at = start;
    return !balanced && lexer.text[firstOfLine(next)] == '{' ? end - 1 : -1;
  }

  private int firstOfLine(int at) {
    while (lexer.text[at] == ' ' || lexer.text[at] == '\t') {
      at++;
    }
    return at;
  }

  private int lineEnd(int at) {
    while (!lexer.endsAt(at) && lexer.text[at] != '\n' && lexer.text[at] != '\r') {
      at++;
    }
    return at;
  }

  private int toNextRecord(int end, Scan scan) {
    int at = lexer.skipSpace(end);
    if (!layout.framing().isContainer()) {
      scan.last = lexer.endsAt(at);
      return at;
    }
    if (lexer.text[at] == ',') {
      return lexer.skipSpace(at + 1);
    }
    if (lexer.text[at] == layout.framing().closer) {
      scan.last = true;
      return at + 1;
    }
    Malformed fault = lexer.unexpected(at, "a comma or " + layout.framing().closer);
    if (!setsBadRowsAside || !lexer.endsAt(at)) {
      throw fault;
    }
    // What came before the cut is good, and the cut gets a note.
    scan.cutOff = fault.toFault(lexer.position(at), lexer.line);

    scan.last = true;
    return at;
  }
}
