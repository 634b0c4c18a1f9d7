package dev.inlay.internal.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.io.ScratchFile;

/// Spells the cells of a sheet or a database as CSV, so that they are typed as all text is.
public final class CellWriter {
  private static final int BUFFER_BYTES = 256 << 10;

  private final ScratchFile file;
  private final ByteBuilder text = new ByteBuilder();
  private boolean rowHasCells;

  public CellWriter(ScratchFile file) {
    this.file = file;
  }

  private void startCell() {
    if (rowHasCells) {
      text.write(',');
    }
    rowHasCells = true;
  }

  public void addNull() {
    startCell();
  }

  public void add(long value) {
    startCell();
    text.setSize(NumberPrinter.integer(value, text.reserve(NumberPrinter.LONGEST), text.size()));
  }

  public void add(double value) {
    startCell();
    text.setSize(NumberPrinter.real(value, text.reserve(NumberPrinter.LONGEST), text.size()));
  }

  public void add(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    add(Swar.padded(bytes), 0, bytes.length);
  }

  /// Adds a stretch of a padded buffer.
  public void add(byte[] utf8, int start, int end) {
    startCell();
    // A line that starts with # could be taken for a comment.
    if (Quoting.needsCsvQuotes(utf8, start, end, ',') || utf8[start] == '#') {
      Quoting.csvQuoted(utf8, start, end, text);
    } else {
      text.writePadded(utf8, start, end);
    }
  }

  public void endRow() {
    text.write('\n');
    rowHasCells = false;
    if (text.size() >= BUFFER_BYTES) {
      flush();
    }
  }

  public void flush() {
    file.write(text.bytes(), 0, text.size());
    text.setSize(0);
  }

  /// The bytes so far.
  public long size() {
    return file.size() + text.size();
  }
}
