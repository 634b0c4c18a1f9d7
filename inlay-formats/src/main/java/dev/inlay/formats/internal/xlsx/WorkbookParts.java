package dev.inlay.formats.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/// The small parts that make one sheet a workbook.
final class WorkbookParts {
  private static final String XML =
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
  private static final String STANDARD = "http://schemas.openxmlformats.org/";
  private static final String MAIN = STANDARD + "spreadsheetml/2006/main";
  private static final String LINKS = STANDARD + "officeDocument/2006/relationships";
  private static final String CONTENT =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";
  static final String SHEET = "xl/worksheets/sheet1.xml";
  static final String SHEET_OPENING = XML + "<worksheet xmlns=\"" + MAIN + "\">";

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

  private WorkbookParts() {}

  static void write(ZipArchiveOutputStream zip, String sheetName) throws IOException {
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
}
