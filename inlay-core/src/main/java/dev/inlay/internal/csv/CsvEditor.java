package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.text.Cell;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Edits delimited text cell by cell.
final class CsvEditor implements RecordEditor {
  /// Reading on through this much text is quicker than starting afresh.
  private static final int NEARBY_BYTES = 8 << 10;

  private final CsvSource source;
  private final Dialect dialect;
  private final Reshape reshape;
  private final Splicer text;
  private final Tokenizer tokenizer;
  private final ByteBuilder record = new ByteBuilder();
  private final String emptyRow;
  private String lineEnd = "\n";

  // Of the open record. Each cell is followed by one byte, and then the next starts.
  private long start = -1;
  private byte[] raw = {};
  private int[] cellStarts = {};

  /// @param isFirstTyped whether the first column that is kept is anything but text
  CsvEditor(CsvSource source, Reshape reshape, Splicer text, boolean isFirstTyped) {
    this.source = source;
    this.dialect = source.dialect();
    this.reshape = reshape;
    this.text = text;
    this.tokenizer = new Tokenizer(new Window(text), dialect);
    // A row of nothing but separators would be skipped.
    this.emptyRow = isFirstTyped && hasQuotes() ? "" + dialect.quote() + dialect.quote() : "\\N";
  }

  private boolean hasQuotes() {
    return dialect.quote() != ReadSettings.NO_QUOTE;
  }

  private int delimiter() {
    return dialect.delimiter() == Dialect.NO_DELIMITER ? ',' : dialect.delimiter();
  }

  @Override
  public List<Cell> open(long position) {
    if (start < 0
        || position < tokenizer.position()
        || position > tokenizer.position() + NEARBY_BYTES) {
      tokenizer.seek(position, Limits.RECORD_BYTES);
    }
    int fields;
    do {
      tokenizer.dropCells();
      start = tokenizer.position();
      fields = tokenizer.readRecord();
    } while (start < position);
    raw = text.readUpTo(start, (int) (tokenizer.position() - start));
    cellStarts = new int[fields + 1];
    cellStarts[fields] = tokenizer.recordLength() + 1;
    lineEnd =
        tokenizer.terminated
            ? new String(
                raw, tokenizer.recordLength(), raw.length - tokenizer.recordLength(), UTF_8)
            : lineEnd;
    for (int field = 1; field < fields; field++) {
      int at = contentStart(field);
      while (raw[at - 1] != dialect.delimiter()) {
        at--;
      }
      cellStarts[field] = at;
    }
    return new AbstractList<>() {
      @Override
      public Cell get(int column) {
        return cellOf(column);
      }

      @Override
      public int size() {
        return reshape.keys().size();
      }
    };
  }

  private int fields() {
    return cellStarts.length - 1;
  }

  private int contentStart(int field) {
    return (int) (tokenizer.positionOf(tokenizer.cells.start(field)) - start);
  }

  private Cell cellOf(int field) {
    if (field >= fields() || cellStarts[field] + 1 == cellStarts[field + 1]) {
      return Cell.NULL;
    }
    return new Cell(
        tokenizer.cells.string(tokenizer.text(), field), contentStart(field) > cellStarts[field]);
  }

  @Override
  public void reshapeHeader() {
    List<Long> rows = source.headerStarts();
    if (rows.isEmpty() && reshape.renames()) {
      throw Failures.usage(
          source.input().name() + " has no header, so its columns cannot be renamed.");
    }

    for (long row : rows) {
      List<Cell> old = open(row);
      boolean isFirst = row == rows.getFirst();
      Map<Integer, Cell> names = new HashMap<>();
      for (int column = 0; column < old.size(); column++) {
        if (reshape.newName(column) != null) {
          names.put(
              column,
              isFirst ? new Cell(reshape.newName(column), old.get(column).isQuoted()) : Cell.NULL);
        }
      }
      boolean quotes = old.stream().allMatch(Cell::isQuoted);
      rewrite(
          names,
          reshape.added().stream()
              .map(added -> isFirst ? new Cell(added.name(), quotes) : Cell.NULL)
              .toList());
    }
    start = -1;
  }

  @Override
  public void rewrite(Map<Integer, Cell> changed, List<Cell> added) {
    int width = reshape.keys().size();
    int needed =
        added.isEmpty()
            ? changed.keySet().stream().mapToInt(column -> column + 1).max().orElse(0)
            : width;
    record.setSize(0);
    int written = 0;
    for (int field = 0; field < Math.max(fields(), needed); field++) {
      if (!reshape.drops(field)) {
        separate(written++);
        writeField(field, changed.get(field), !added.isEmpty());
      }
      for (Cell cell : field == width - 1 ? added : List.<Cell>of()) {
        separate(written++);
        record.write(spell(cell, "the new column"));
      }
    }
    text.leaveOut(start, start + tokenizer.recordLength());
    text.write(record.size() < Math.max(1, written) ? emptyRow : "");
    text.write(record.bytes(), 0, record.size());
  }

  private void separate(int before) {
    if (before > 0) {
      record.write(delimiter());
    }
  }

  /// A value of a one-column file may hold commas, which a second column makes separators.
  private void writeField(int field, @Nullable Cell changed, boolean gainsColumns) {
    if (changed != null) {
      record.write(spell(changed, "column " + Words.quote(reshape.keys().get(field))));
    } else if (gainsColumns
        && dialect.delimiter() == Dialect.NO_DELIMITER
        && !cellOf(field).isQuoted()
        && text.string(start, start + raw.length).contains(",")) {
      record.write(
          spell(
              new Cell(text.string(start, start + tokenizer.recordLength()), true),
              source.input().name()));
    } else if (field < fields()) {
      record.write(raw, cellStarts[field], cellStarts[field + 1] - 1 - cellStarts[field]);
    }
  }

  /// Also quotes what could be taken for a comment, or for another separator.
  private String spell(Cell cell, String where) {
    String value = Objects.requireNonNullElse(cell.text(), "");
    boolean breaks =
        value.indexOf(delimiter()) >= 0 || value.contains("\n") || value.contains("\r");
    if (!hasQuotes() && (breaks || (cell.isQuoted() && (value.isEmpty() || value.equals("\\N"))))) {
      throw Failures.badData(
          where,
          Words.quote(value) + " needs quotes, and the file has none",
          "Choose another value");
    }
    String quote = String.valueOf(dialect.quote());
    boolean isOdd =
        value.contains(quote)
            || value.startsWith("#")
            || (dialect.delimiter() == Dialect.NO_DELIMITER && Delimiters.occursIn(value));
    if (!hasQuotes() || !(cell.isQuoted() || breaks || isOdd)) {
      return value;
    }
    return quote
        + (dialect.escapes() == Dialect.Escapes.BACKSLASH
            ? value.replace("\\", "\\\\").replace(quote, "\\" + quote)
            : value.replace(quote, quote + quote))
        + quote;
  }

  @Override
  public void delete(boolean isFirst) {
    text.leaveOut(start, start + raw.length);
  }

  @Override
  public void append(List<Cell> cells, boolean isFirst) {
    text.keepUpTo(start < 0 ? source.first().position() : start + raw.length);
    StringJoiner line = new StringJoiner(Character.toString(delimiter()));
    for (int field = 0; field < Math.max(cells.size(), fields()); field++) {
      line.add(
          field < cells.size()
              ? spell(cells.get(field), "column " + Words.quote(reshape.keys().get(field)))
              : "");
    }
    text.writeLine((cells.stream().allMatch(Cell.NULL::equals) ? emptyRow : "") + line, lineEnd);
  }
}
