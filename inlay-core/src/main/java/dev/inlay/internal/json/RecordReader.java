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
    RowShredder rows = new RowShredder(layout, lexer, table, scan);
    int at = lexer.skipSpace(0);
    scan.last = range.start() == layout.first().position() && endsTable(at);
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

  /// @param wellFormed whether the record is bad only for a value's type
  private int badRecordEnd(int start, boolean wellFormed) {
    walker.at = start;
    if (layout.framing().isContainer()) {
      walker.skim();
      return walker.at;
    }
    if (wellFormed) {
      walker.copy(new ByteBuilder(), -1, 0);
      return walker.at;
    }
    int end = lineEnd(start);
    while (layout.framing() == Framing.SEQUENCE && !lexer.endsAt(end)) {
      // A record over several lines goes on until a line starts with the brace of the next.
      end = lexer.passLineEnd(end);
      if (lexer.endsAt(end) || lexer.text[end] == '{') {
        break;
      }
      end = lineEnd(end);
    }
    return end;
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
    // What came before the cut is good, and the cut itself is reported like a bad row.
    scan.cutOff = fault.toFault(lexer.position(at), lexer.line);
    scan.badRows.add(new Scan.BadRow(scan.cutOff, new byte[0]));
    scan.last = true;
    return at;
  }
}
