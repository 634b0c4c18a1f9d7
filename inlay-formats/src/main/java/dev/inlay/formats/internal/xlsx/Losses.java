package dev.inlay.formats.internal.xlsx;

import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.stored.StoredFormat;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/// Finds what a workbook holds beyond the values of one sheet.
final class Losses {
  private static final Map<String, String> ELEMENTS =
      Map.of(
          "f",
          "formulas",
          "mergeCell",
          "merged cells",
          "dataValidation",
          "validation rules",
          "hyperlink",
          "links",
          "conditionalFormatting",
          "conditional formats",
          "sheetProtection",
          "protection");
  private static final Pattern PLAIN_PART =
      Pattern.compile(
          "(?i).*/|\\[Content_Types]\\.xml|(.*/)?_rels/.*|docProps/.*|xl/(workbook|styles|sharedStrings|theme/.*|worksheets/[^/]*)\\.xml");

  private static final Pattern BELOW_HEADER = Pattern.compile("([A-Z]+)(?!1$)\\d+");

  private Losses() {}

  static StoredFormat.Rewriting of(StoredFormat.Request request) {
    Set<String> lost = new LinkedHashSet<>();
    Set<Integer> textColumns = new TreeSet<>();
    try (ZipFile zip = new ZipFile(request.file().toFile())) {
      Workbook workbook = new Workbook(zip);
      if (workbook.sheets.size() > 1) {
        lost.add("other sheets");
      }
      for (Workbook.Sheet sheet : workbook.sheets) {
        workbook.read(
            sheet.part(),
            element -> {
              Optional.ofNullable(ELEMENTS.get(element.getLocalName())).ifPresent(lost::add);
              Matcher place =
                  BELOW_HEADER.matcher(
                      element.getLocalName().equals("c") ? Workbook.attribute(element, "r") : "");
              if (place.matches()
                  && List.of("s", "str", "inlineStr").contains(Workbook.attribute(element, "t"))) {
                textColumns.add(
                    place
                            .group(1)
                            .chars()
                            .reduce(0, (number, letter) -> 26 * number + letter - 'A' + 1)
                        - 1);
              }
            });
      }
      if (lost.isEmpty()
          && zip.stream().anyMatch(entry -> !PLAIN_PART.matcher(entry.getName()).matches())) {
        lost.add("charts, comments, tables or macros");
      }
      WriteOptions options =
          workbook.sheets.size() == 1
              ? WriteOptions.defaults().withSheet(workbook.sheets.getFirst().name())
              : WriteOptions.defaults();
      return new StoredFormat.Rewriting(options, List.copyOf(lost), List.copyOf(textColumns));
    } catch (IOException | XMLStreamException e) {
      throw Failures.damaged(request.name(), "this is not a workbook, or it is damaged", e);
    }
  }
}
