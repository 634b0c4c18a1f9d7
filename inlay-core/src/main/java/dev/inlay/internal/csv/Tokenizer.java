package dev.inlay.internal.csv;

import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.Window;
import org.jspecify.annotations.Nullable;

/// Cuts records into cells. It visits only the marks, which it finds a slice of text at a time.
///
/// Quotes are unescaped in place, so the window's text is read once and is no longer the input.
final class Tokenizer {
  private static final int SLICE_BYTES = 16 << 10;

  /// The cells that the marks of one slice can add without a check for room.
  static final int MOST_PENDING_CELLS = SLICE_BYTES + 2;

  /// Matches no byte.
  private static final int NOTHING = 0x100;

  /// What is wrong with a record. After all but the last two, the next record can still be read.
  enum Problem {
    TEXT_AFTER_QUOTE,
    OPEN_QUOTE,
    INVALID_TEXT,
    TOO_LONG,
    TOO_WIDE
  }

  final Cells cells = new Cells();

  private final Window window;
  private final Marks finder;
  private final int delimiter;
  private final int quote;
  private final Unescaper unescaper;

  /// The marks of the current slice, and then the window's limit.
  private final int[] marks = new int[SLICE_BYTES + Marks.SLACK];

  private int markCount;
  private int nextMark;
  private int indexed;
  private int validated;
  private boolean invalidAhead;
  private int longestRecord;
  private int recordStart;
  private int firstCell;

  private int at;

  /// Line ends passed since the last seek.
  long lines;

  /// Of the last record: where its text ends, and whether a line end follows.
  int textEnd;

  boolean terminated;
  @Nullable Problem problem;
  int problemField;

  Tokenizer(Window window, Dialect dialect) {
    this.window = window;
    this.finder = new Marks(dialect);
    this.delimiter = dialect.delimiter() == Dialect.NO_DELIMITER ? NOTHING : dialect.delimiter();
    this.quote = dialect.quote() == ReadSettings.NO_QUOTE ? NOTHING : dialect.quote();
    this.unescaper = new Unescaper(quote, dialect.escapes() == Dialect.Escapes.BACKSLASH);
  }

  void seek(long position, int longestRecord) {
    this.longestRecord = longestRecord;
    window.seek(position);
    cells.truncate(0);
    lines = 0;
    restartAt(0);
  }

  private void restartAt(int index) {
    at = index;
    indexed = index;
    validated = index;
    invalidAhead = false;
    markCount = 0;
    nextMark = 0;
    marks[0] = window.limit();
  }

  byte[] text() {
    return window.text();
  }

  long position() {
    return window.positionOf(at);
  }

  /// The length of the last record without its line end.
  int recordLength() {
    return textEnd - recordStart;
  }

  /// Whether the last record is nothing but spaces and tabs.
  boolean isBlankLine() {
    int last = cells.count() - 1;
    return cells.start(last) == recordStart && cells.isBlank(window.text(), last);
  }

  /// Whether the last record ran past a limit lower than the real one.
  boolean gaveUp() {
    return problem == Problem.OPEN_QUOTE && longestRecord < Limits.RECORD_BYTES;
  }

  boolean isDueToSlide() {
    return window.isNearlyPassed(at);
  }

  /// Drops the cells, and with them the text that has been passed, if there is enough of it.
  void dropCells() {
    cells.truncate(0);
    if (isDueToSlide()) {
      window.slide(at);
      restartAt(0);
    }
  }

  boolean atEnd() {
    return peek(at) < 0;
  }

  /// The quick way for records of one line that have `width` fields, and nothing escaped or amiss.
  /// Appends them as [#readRecord] would, and stops before any other or at the end of the slice.
  ///
  /// @param starts takes the index at which each starts
  /// @return how many there were
  int readRegularRecords(int width, long endPosition, int most, int[] starts) {
    long end =
        unescaper.backslashEscapes() || invalidAhead || width > Limits.COLUMNS
            ? 0
            : endPosition - window.positionOf(0);
    int records = 0;
    for (int start = at; records < most && start < end && readRegularRecord(width); start = at) {
      starts[records++] = start;
    }
    lines += records;
    return records;
  }

  private boolean readRegularRecord(int width) {
    byte[] text = window.text();
    int[] bounds = cells.bounds;
    int size = cells.size;
    int next = nextMark;
    int start = at;
    int mark;
    do {
      mark = marks[next++];
      int end = mark;
      if (text[mark] == quote && mark == start) {
        do {
          end = marks[next++];
        } while (text[end] == delimiter);
        if (text[end] != quote || marks[next] != end + 1) {
          return false;
        }
        mark = marks[next++];
        start = Cells.quotedStart(text, start + 1, end);
      }
      bounds[size++] = start;
      bounds[size++] = end;
      start = mark + 1;
    } while (text[mark] == delimiter);
    boolean full = size - cells.size == 2 * width && mark - at >= width;
    if (text[mark] == '\r' && marks[next] == start) {
      mark = marks[next++];
    }
    if (!full || text[mark] != '\n') {
      return false;
    }
    cells.size = size;
    nextMark = next;
    at = mark + 1;
    return true;
  }

  long positionOf(int index) {
    return window.positionOf(index);
  }

  /// Appends the cells of the next record, and returns their number.
  int readRecord() {
    recordStart = at;
    firstCell = cells.count();
    problem = null;
    int start = at;
    while (start >= 0) {
      byte[] text = window.text();
      int[] bounds = cells.bounds;
      int size = cells.size;
      int next = nextMark;
      int mark = marks[next++];
      while (text[mark] == delimiter) {
        bounds[size++] = start;
        bounds[size++] = mark;
        start = mark + 1;
        mark = marks[next++];
      }
      cells.size = size;
      nextMark = next;
      start = atOtherMark(start, mark, text[mark]);
    }
    if (invalidAhead || textEnd - recordStart > Limits.COLUMNS) {
      checkRecord();
    }
    return cells.count() - firstCell;
  }

  /// Returns where the current or next field starts, or -1 at the end of the record.
  private int atOtherMark(int start, int mark, byte found) {
    if (found == '\n' || found == '\r') {
      cells.add(start, mark);
      return endLine(mark, found);
    }
    if (found == quote) {
      return onlySpaces(start, mark) ? readQuoted(mark) : start;
    }
    if (mark < window.limit() || indexMore()) {
      return start;
    }
    cells.add(start, mark);
    return endText(mark);
  }

  private boolean onlySpaces(int start, int end) {
    while (start < end && window.text()[start] == ' ') {
      start++;
    }
    return start == end;
  }

  private int endLine(int mark, int found) {
    textEnd = mark;
    terminated = true;
    lines++;
    at = mark + 1;
    if (found == '\r' && peek(at) == '\n') {
      passMarksBefore(++at);
    }
    return -1;
  }

  private int endText(int limit) {
    textEnd = limit;
    terminated = false;
    at = limit;
    return -1;
  }

  private int readQuoted(int opening) {
    long linesBefore = lines;
    boolean escaped = unescaper.backslashEscapes();
    while (true) {
      int mark = marks[nextMark++];
      byte found = window.text()[mark];
      if (found == quote && !unescaper.isEscaped(window.text(), mark)) {
        if (peek(mark + 1) != quote) {
          int end = escaped ? unescape(opening + 1, mark) : mark;
          cells.add(Cells.quotedStart(window.text(), opening + 1, end), end);
          return afterQuoted(mark);
        }
        escaped = true;
        passMarksBefore(mark + 2);
      } else if (found == '\n' || (found == '\r' && peek(mark + 1) != '\n')) {
        lines++;
      } else if (found == 0 && mark == window.limit() && !indexMore()) {
        lines = linesBefore;
        return endOpenQuote(opening);
      }
    }
  }

  private int unescape(int start, int end) {
    // Moving invalid bytes could hide them from the check that is still to see them.
    if (invalidAhead && validated < end) {
      return end;
    }
    return unescaper.unescape(window.text(), start, end);
  }

  private int afterQuoted(int closingQuote) {
    int after = closingQuote + 1;
    int found = peek(after);
    while (found == ' ' && found != delimiter) {
      found = peek(++after);
    }
    if (found < 0) {
      return endText(after);
    }
    if (found != delimiter && found != '\n' && found != '\r') {
      cells.truncate(cells.count() - 1);
      report(Problem.TEXT_AFTER_QUOTE);
      // Starting at the closing quote keeps any later quote from opening the rest of the field.
      return closingQuote;
    }
    passMarksBefore(after + 1);
    return found == delimiter ? after + 1 : endLine(after, found);
  }

  /// Ends the record with the line on which the quote opened, as the rest may be good rows.
  private int endOpenQuote(int opening) {
    byte[] text = window.text();
    int end = opening;
    while (end < window.limit() && text[end] != '\n' && text[end] != '\r') {
      end++;
    }
    if (end < window.limit() && problem == Problem.TOO_LONG) {
      problem = null;
    }
    report(Problem.OPEN_QUOTE);
    cells.add(opening, end);
    restartAt(Math.min(end + 1, window.limit()));
    return end == window.limit() ? endText(end) : endLine(end, text[end]);
  }

  private void report(Problem found) {
    if (problem == null || found.compareTo(Problem.TOO_LONG) >= 0) {
      problem = found;
      problemField = cells.count() - firstCell;
    }
  }

  private void checkRecord() {
    if (invalidAhead && validated < at) {
      int field = 0;
      while (firstCell + field + 1 < cells.count()
          && cells.start(firstCell + field + 1) <= validated) {
        field++;
      }
      if (problem == null) {
        problem = Problem.INVALID_TEXT;
        problemField = field;
      }
      validated = at;
      validate();
    }
    if (problem != Problem.OPEN_QUOTE) {
      withinLimits(textEnd);
    }
  }

  private boolean withinLimits(int end) {
    if (cells.count() - firstCell > Limits.COLUMNS + 1) {
      report(Problem.TOO_WIDE);
      return false;
    }
    if (end - recordStart > longestRecord) {
      report(Problem.TOO_LONG);
      return false;
    }
    return true;
  }

  /// Finds the marks of the next slice. Returns false at the end of the text or past a limit.
  private boolean indexMore() {
    nextMark = markCount;
    if (!withinLimits(indexed) || (indexed == window.limit() && !readMore())) {
      return false;
    }
    int from = indexed;
    indexed = Math.min(from + SLICE_BYTES, window.limit());
    markCount = finder.find(window.text(), from, indexed, marks);
    marks[markCount] = window.limit();
    nextMark = 0;
    cells.reserve(MOST_PENDING_CELLS);
    validate();
    return true;
  }

  /// A sequence that the window cuts short looks invalid until the next slice completes it.
  private void validate() {
    validated = Utf8.validUntil(window.text(), validated, indexed);
    invalidAhead = validated < indexed;
  }

  private void passMarksBefore(int index) {
    while (marks[nextMark] < index) {
      nextMark++;
    }
    indexed = Math.max(indexed, index);
  }

  /// Returns the byte at an index up to the limit, or -1 at the end of the text.
  private int peek(int index) {
    return index < window.limit() || readMore() ? window.text()[index] & 0xff : -1;
  }

  private boolean readMore() {
    boolean more = window.readMore();
    marks[markCount] = window.limit();
    return more;
  }
}
