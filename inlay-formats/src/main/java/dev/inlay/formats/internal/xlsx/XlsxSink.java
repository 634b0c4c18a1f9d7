package dev.inlay.formats.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Column;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.stored.StoredFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/// Writes a workbook of one sheet. Its rows carry no numbers, so each batch can be spelled and
/// deflated on its own thread; pieces that end on a byte make one stream together.
final class XlsxSink implements Sink {
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]{1,31}(?<!')");

  private final Output output;
  private final List<Column> columns;
  private final String sheetName;
  private final ScratchFile deflated;
  private final CRC32 checksum = new CRC32();
  private final BitSet spelledColumns = new BitSet();
  private long sheetBytes;
  private long rows;

  XlsxSink(StoredFormat.Target target) {
    this.output = target.output();
    this.columns = target.columns();
    this.sheetName = Objects.requireNonNullElse(target.options().sheet(), "Sheet1");
    if (!SHEET_NAME.matcher(sheetName).matches() || sheetName.length() > 31) {
      throw Failures.usage(
          "a sheet's name has 1 to 31 characters, none of []:*?/\\, and no ' at either end; not "
              + Words.quote(sheetName)
              + ".");
    }
    if (columns.size() > Grid.MOST_COLUMNS) {
      throw Failures.badData(
          "the table",
          "it has " + Words.number(columns.size()) + " columns, and a sheet holds 16,384",
          "Choose some with --select");
    }
    requireNothingElseIsLost();
    this.deflated = output.newScratch();
    writePiece(opening(), false);
  }

  /// `--overwrite` is meant for the sheet, and the file is replaced as a whole.
  private void requireNothingElseIsLost() {
    Path target = output.target();
    if (target == null || !Files.isRegularFile(target)) {
      return;
    }
    try (ZipFile zip = new ZipFile(target.toFile())) {
      List<String> names = new Workbook(zip).sheets.stream().map(Workbook.Sheet::name).toList();
      if (names.size() > 1) {
        throw Failures.io(
            Words.printable(target.toString())
                + " holds the sheets "
                + Words.quoteAll(names)
                + ", which would all be lost. Write to another file, or remove this one first.");
      }
    } catch (IOException | XMLStreamException | IllegalArgumentException _) {
      // It is no workbook, and is replaced as any other file is.
    }
  }

  /// Columns get room for their names and types, since a date that has too little shows as `####`.
  private ByteBuilder opening() {
    ByteBuilder xml = new ByteBuilder();
    xml.write(WorkbookParts.SHEET_OPENING + "<cols>");
    for (int i = 1; i <= columns.size(); i++) {
      Column column = columns.get(i - 1);
      int width =
          Math.clamp(
              column.name().length() + 2L,
              Types.isNumber(column.type()) || column.type() == Scalar.DATE ? 16 : 20,
              50);
      xml.write(
          "<col min=\"" + i + "\" max=\"" + i + "\" width=\"" + width + "\" customWidth=\"1\"/>");
    }
    xml.write("</cols><sheetData><row>");
    for (Column column : columns) {
      ByteBuilder name = new ByteBuilder();
      name.write(column.name());
      CellPrinter.printText(name, column.name(), xml);
    }
    xml.write("</row>");
    return xml;
  }

  private static ByteBuilder deflate(ByteBuilder xml, boolean isLast, ByteBuilder out) {
    out.setSize(0);
    try (Deflater deflater = new Deflater(Deflater.BEST_SPEED, true)) {
      DeflaterOutputStream stream = new DeflaterOutputStream(out, deflater, 64 << 10, true);
      stream.write(xml.bytes(), 0, xml.size());
      if (isLast) {
        stream.finish();
      } else {
        stream.flush();
      }
      return out;
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
  }

  private void writePiece(ByteBuilder xml, boolean isLast) {
    writePiece(xml, deflate(xml, isLast, new ByteBuilder()));
  }

  private void writePiece(ByteBuilder xml, ByteBuilder stored) {
    checksum.update(xml.bytes(), 0, xml.size());
    sheetBytes += xml.size();
    deflated.write(stored.bytes(), 0, stored.size());
  }

  @Override
  public Encoder newEncoder() {
    return new RowPrinter();
  }

  @Override
  public long finish(Notes notes) {
    ByteBuilder closing = new ByteBuilder();
    closing.write("</sheetData></worksheet>");
    writePiece(closing, true);
    spelledColumns.stream()
        .forEach(
            column ->
                notes.addColumn(
                    NoteKind.AS_TEXT,
                    columns.get(column).name(),
                    TypeNames.outline(columns.get(column).type())));
    Output.InOrder file = output.inOrder();
    try (ZipArchiveOutputStream zip =
        new ZipArchiveOutputStream(new BufferedOutputStream(file, 256 << 10))) {
      zip.setUseZip64(Zip64Mode.AsNeeded);
      WorkbookParts.write(zip, sheetName);
      ZipArchiveEntry sheet = new ZipArchiveEntry(WorkbookParts.SHEET);
      sheet.setMethod(ZipArchiveEntry.DEFLATED);
      sheet.setCrc(checksum.getValue());
      sheet.setSize(sheetBytes);
      sheet.setCompressedSize(deflated.size());
      zip.addRawArchiveEntry(sheet, deflated.newStream());
    } catch (IOException e) {
      throw new UncheckedIOException("an output reports its own failures", e);
    }
    return file.publish();
  }

  private final class RowPrinter implements Encoder {
    private static final byte[] ROW = "<row>".getBytes(UTF_8);
    private static final byte[] END_ROW = "</row>".getBytes(UTF_8);

    private final ByteBuilder xml = new ByteBuilder();
    private final ByteBuilder stored = new ByteBuilder();
    private final List<CellPrinter> cells = new ArrayList<>();
    private int batchRows;

    @Override
    public void encode(Batch batch, boolean isFirst) {
      cells.clear();
      for (Column column : columns) {
        cells.add(new CellPrinter(column, batch.columns().get(cells.size())));
      }
      xml.setSize(0);
      batchRows = batch.rows();
      for (int row = 0; row < batchRows; row++) {
        xml.write(ROW, 0, ROW.length);
        for (CellPrinter cell : cells) {
          cell.print(row, xml);
        }
        xml.write(END_ROW, 0, END_ROW.length);
      }
      deflate(xml, false, stored);
    }

    @Override
    public void append() {
      rows += batchRows;
      if (rows >= Grid.MOST_ROWS) {
        throw Failures.tooLarge(
            "the table has more than 1,048,575 rows, which with the header is all that a sheet"
                + " holds. Choose some with --rows or --where, or write another format.");
      }
      writePiece(xml, stored);
      for (int i = 0; i < cells.size(); i++) {
        spelledColumns.set(i, spelledColumns.get(i) || cells.get(i).hasSpelled);
      }
    }
  }
}
