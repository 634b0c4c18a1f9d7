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
  private static final String XML =
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
  private static final String STANDARD = "http://schemas.openxmlformats.org/";
  private static final String MAIN = STANDARD + "spreadsheetml/2006/main";
  private static final String LINKS = STANDARD + "officeDocument/2006/relationships";
  private static final String CONTENT =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";
  private static final String SHEET = "xl/worksheets/sheet1.xml";
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]{1,31}(?<!')");

  /// A date, a time, a timestamp, and an integer with all its digits.
  private static final String STYLES =
      """
      <numFmts count="3"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>
      <numFmt numFmtId="165" formatCode="hh:mm:ss"/>
      <numFmt numFmtId="166" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>
      <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
      <fills count="2"><fill><patternFill patternType="none"/></fill>
      <fill><patternFill patternType="gray125"/></fill></fills>
      <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
      <cellXfs count="5"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
      <xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="166" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="1" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
      """;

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
    xml.write(XML + "<worksheet xmlns=\"" + MAIN + "\"><cols>");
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
      writeSmallParts(zip);
      ZipArchiveEntry sheet = new ZipArchiveEntry(SHEET);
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

  private void writeSmallParts(ZipArchiveOutputStream zip) throws IOException {
    writePart(
        zip,
        "[Content_Types].xml",
        "<Types xmlns=\""
            + STANDARD
            + "package/2006/content-types\"><Default Extension=\"rels\""
            + " ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/><Default"
            + " Extension=\"xml\" ContentType=\"application/xml\"/>"
            + override("xl/workbook.xml", "sheet.main")
            + override(SHEET, "worksheet")
            + override("xl/styles.xml", "styles")
            + "</Types>");
    writePart(zip, "_rels/.rels", links(link("officeDocument", "xl/workbook.xml")));
    writePart(
        zip,
        "xl/workbook.xml",
        "<workbook xmlns=\""
            + MAIN
            + "\" xmlns:r=\""
            + LINKS
            + "\"><sheets><sheet name=\""
            + CellText.escape(sheetName)
            + "\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>");
    writePart(
        zip,
        "xl/_rels/workbook.xml.rels",
        links(link("worksheet", "worksheets/sheet1.xml") + link("styles", "styles.xml")));
    writePart(
        zip, "xl/styles.xml", "<styleSheet xmlns=\"" + MAIN + "\">" + STYLES + "</styleSheet>");
  }

  private static String override(String part, String kind) {
    return "<Override PartName=\"/" + part + "\" ContentType=\"" + CONTENT + kind + "+xml\"/>";
  }

  private static String links(String links) {
    return "<Relationships xmlns=\""
        + STANDARD
        + "package/2006/relationships\">"
        + links
        + "</Relationships>";
  }

  private static String link(String kind, String part) {
    return "<Relationship Id=\""
        + kind
        + "\" Type=\""
        + LINKS
        + "/"
        + kind
        + "\" Target=\""
        + part
        + "\"/>";
  }

  private static void writePart(ZipArchiveOutputStream zip, String name, String xml)
      throws IOException {
    zip.putArchiveEntry(new ZipArchiveEntry(name));
    zip.write((XML + xml).getBytes(UTF_8));
    zip.closeArchiveEntry();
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
