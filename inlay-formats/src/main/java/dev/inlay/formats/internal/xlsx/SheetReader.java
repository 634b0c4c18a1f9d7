package dev.inlay.formats.internal.xlsx;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.aalto.UncheckedStreamException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.print.CellWriter;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/// Reads a sheet as cells. A formula gives the result that was saved with it.
final class SheetReader {
  private final StoredFormat.Request request;
  private final Workbook workbook;
  private final SharedStrings strings;
  private final Grid grid;
  private final Map<String, NumberFormat> ownFormats = new HashMap<>();
  private final List<NumberFormat> formatOfStyle = new ArrayList<>();
  private final boolean hasDecimalCommas;
  private final Set<String> errors = new TreeSet<>();
  private boolean inCellStyles;
  private int column;
  private long withoutResult;

  private SheetReader(
      StoredFormat.Request request, Workbook workbook, SharedStrings strings, Grid grid) {
    this.request = request;
    this.workbook = workbook;
    this.strings = strings;
    this.grid = grid;
    this.hasDecimalCommas = Objects.equals(request.settings().typing().decimalMark(), ',');
  }

  static StoredTable read(StoredFormat.Request request) {
    try (ZipFile zip = new ZipFile(request.file().toFile());
        SharedStrings strings = new SharedStrings();
        Grid grid = new Grid()) {
      return new SheetReader(request, new Workbook(zip), strings, grid).read();
    } catch (IOException
        | XMLStreamException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | UncheckedStreamException e) {
      throw Failures.badData(
          request.name(),
          "this is no xlsx workbook, or it is damaged or has a password ("
              + Words.printable(String.valueOf(e.getMessage()))
              + ")",
          "Open it in a spreadsheet, and save it as .xlsx");
    }
  }

  private StoredTable read() throws IOException, XMLStreamException {
    Workbook.Sheet sheet = chooseSheet();
    String name = request.name() + ", sheet " + Words.quote(sheet.name());
    workbook.readIfPresent("/styles", this::visitStyles);
    workbook.readIfPresent(
        "/sharedStrings",
        element -> {
          if (element.getLocalName().equals("si")) {
            strings.add(Workbook.readString(element));
          }
        });
    strings.endPage();
    workbook.read(sheet.part(), this::visitSheet);
    if (grid.isEmpty()) {
      throw Failures.badData(
          name,
          "the sheet is empty",
          workbook.sheets.size() == 1
              ? "Check the file"
              : "Choose one of " + sheetNames(sheet) + " with --sheet");
    }
    errors.remove("#N/A");
    errors.removeAll(request.settings().typing().nullTokens());
    if (!errors.isEmpty()) {
      request.notes().add(NoteKind.ERROR_CELLS, Words.quoteAll(errors) + " in " + name);
    }
    if (withoutResult > 0) {
      request.notes().add(NoteKind.NO_RESULT, Words.count(withoutResult, "cell") + " of " + name);
    }
    return new StoredTable.Cells(
        grid.toCsv(request.settings().delimited().keepEmptyRows()), name, List.of(), Map.of());
  }

  private Workbook.Sheet chooseSheet() {
    String chosen = request.settings().sheet();
    List<Workbook.Sheet> all = workbook.sheets;
    Optional<Workbook.Sheet> found =
        all.stream()
            .filter(
                sheet ->
                    sheet.holdsCells()
                        && (chosen == null
                            ? !sheet.isHidden()
                            : chosen.equalsIgnoreCase(sheet.name())))
            .findFirst();
    if (found.isEmpty()
        && chosen != null
        && chosen.matches("[1-9]\\d{0,3}")
        && Integer.parseInt(chosen) <= all.size()) {
      return all.get(Integer.parseInt(chosen) - 1);
    }
    Workbook.Sheet sheet =
        found.orElseThrow(
            () ->
                Failures.usage(
                    request.name()
                        + " has no sheet "
                        + (chosen == null ? "that shows cells" : Words.quote(chosen))
                        + ". Choose one of "
                        + sheetNames(null)
                        + " with --sheet."));
    if (chosen == null && all.size() > 1) {
      request
          .notes()
          .add(
              NoteKind.OTHER_SHEETS,
              Words.quote(sheet.name())
                  + " of "
                  + request.name()
                  + ", and not "
                  + sheetNames(sheet));
    }
    return sheet;
  }

  private String sheetNames(Workbook.@Nullable Sheet except) {
    return Words.quoteAll(
        workbook.sheets.stream()
            .filter(sheet -> !sheet.equals(except))
            .map(Workbook.Sheet::name)
            .toList());
  }

  private void visitStyles(XMLStreamReader element) {
    String id = Workbook.attribute(element, "numFmtId");
    switch (element.getLocalName()) {
      case "numFmt" ->
          ownFormats.put(id, NumberFormat.of(Workbook.attribute(element, "formatCode")));
      case "cellXfs", "cellStyleXfs" -> inCellStyles = element.getLocalName().equals("cellXfs");
      case "xf" -> {
        if (inCellStyles) {
          formatOfStyle.add(
              ownFormats.getOrDefault(id, NumberFormat.of(Integer.parseInt("0" + id))));
        }
      }
      default -> {}
    }
  }

  private void visitSheet(XMLStreamReader element) throws XMLStreamException {
    if (!element.getLocalName().equals("row")) {
      return;
    }
    String number = Workbook.attribute(element, "r");
    grid.moveToRow(number.isEmpty() ? grid.rows() : Integer.parseInt(number) - 1);
    column = -1;
    for (int event = element.next();
        event != XMLStreamReader.END_ELEMENT || !element.getLocalName().equals("row");
        event = element.next()) {
      if (event == XMLStreamReader.START_ELEMENT && element.getLocalName().equals("c")) {
        readCell(element);
      }
    }
    grid.moveToRow(grid.rows() + 1);
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  private void readCell(XMLStreamReader xml) throws XMLStreamException {
    String type = "n";
    int style = 0;
    column++;
    // A cell that has not even a style is there to say that it is null.
    if (xml.getAttributeCount() == 0) {
      grid.keepRow();
    }
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      switch (xml.getAttributeLocalName(i)) {
        case "r" -> column = columnOf(xml.getAttributeValue(i));
        case "s" -> style = Integer.parseInt(xml.getAttributeValue(i));
        case "t" -> type = xml.getAttributeValue(i);
        default -> {}
      }
    }
    String value = null;
    String inline = null;
    boolean isFormula = false;
    for (int event = xml.next();
        event != XMLStreamReader.END_ELEMENT || !xml.getLocalName().equals("c");
        event = xml.next()) {
      switch (event == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "") {
        case "v" -> value = xml.getElementText();
        case "is" -> inline = Workbook.readString(xml);
        case "f" -> isFormula = true;
        default -> {}
      }
    }
    if (inline != null) {
      grid.cell(column).add(inline);
    } else if (value != null && !(type.equals("str") ? value.isEmpty() : value.isBlank())) {
      addValue(type, style, value, grid.cell(column));
    } else if (isFormula && (value == null || !type.equals("str"))) {
      withoutResult++;
    }
  }

  /// Reads the letters of a reference such as `AB12`.
  private static int columnOf(String reference) {
    int number = 0;
    for (int i = 0; i < reference.length() && i < 4 && reference.charAt(i) >= 'A'; i++) {
      number = 26 * number + (reference.charAt(i) & 0x1f);
    }
    return number - 1;
  }

  private void addValue(String type, int style, String value, CellWriter out) {
    switch (type) {
      case "n" ->
          addNumber(
              value.strip(),
              style < formatOfStyle.size() ? formatOfStyle.get(style) : NumberFormat.NUMBER,
              out);
      case "s" -> strings.copy(Integer.parseInt(value.strip()), out);
      case "b" ->
          out.add(value.strip().equals("0") || value.equalsIgnoreCase("false") ? "false" : "true");
      case "e" -> {
        errors.add(value);
        out.add(value);
      }
      default -> out.add(CellText.unescape(value));
    }
  }

  private void addNumber(String stored, NumberFormat format, CellWriter out) {
    double number = JavaDoubleParser.parseDouble(stored);
    String moment = format.spell(number, workbook.countsFrom1904);
    if (moment != null) {
      out.add(moment);
    } else if (number == Math.rint(number) && Math.abs(number) < 0x1p53) {
      out.add((long) number);
    } else if (Math.abs(number) >= 0x1p53 && stored.matches("-?\\d+")) {
      // Some programs write an integer with more digits than a double has.
      out.add(stored);
    } else if (hasDecimalCommas) {
      out.add(Double.toString(number).replace('.', ','));
    } else {
      out.add(number);
    }
  }
}
