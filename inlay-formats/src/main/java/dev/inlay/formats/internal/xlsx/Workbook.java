package dev.inlay.formats.internal.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ChecksumInputStream;
import org.jspecify.annotations.Nullable;

/// The parts of a workbook, and what they say of its sheets and number formats.
final class Workbook {
  private final ZipFile zip;
  private final XMLInputFactory parsers = new InputFactoryImpl();

  /// The links of the workbook's main part, by their ids.
  private final Map<String, Link> links;

  final List<Sheet> sheets = new ArrayList<>();
  boolean countsFrom1904;

  /// @param holdsCells false for a chart
  record Sheet(String name, String part, boolean isHidden, boolean holdsCells) {}

  private record Link(String type, String part) {}

  interface Visitor {
    /// Called at the start of an element, of which it may read any part.
    void visit(XMLStreamReader element) throws XMLStreamException;
  }

  Workbook(ZipFile zip) throws IOException, XMLStreamException {
    this.zip = zip;
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    String main = partOfType(linksOf(""), "/officeDocument");
    if (main == null || !main.endsWith(".xml")) {
      throw new IOException("it has no workbook in XML");
    }
    links = linksOf(main);
    read(main, this::visitWorkbook);
  }

  private void visitWorkbook(XMLStreamReader element) {
    if (element.getLocalName().equals("workbookPr")) {
      countsFrom1904 |= List.of("1", "true").contains(attribute(element, "date1904"));
    }
    Link link = element.getLocalName().equals("sheet") ? links.get(attribute(element, "id")) : null;
    if (link != null) {
      boolean isHidden = List.of("hidden", "veryHidden").contains(attribute(element, "state"));
      sheets.add(
          new Sheet(
              CellText.unescape(attribute(element, "name")),
              link.part,
              isHidden,
              link.type.endsWith("/worksheet")));
    }
  }

  /// Names are matched without their namespaces, which differ between the standard's two variants.
  static String attribute(XMLStreamReader element, String name) {
    for (int i = 0; i < element.getAttributeCount(); i++) {
      if (element.getAttributeLocalName(i).equals(name)) {
        return element.getAttributeValue(i);
      }
    }
    return "";
  }

  private Map<String, Link> linksOf(String part) throws IOException, XMLStreamException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    Map<String, Link> found = new HashMap<>();
    read(
        folder + "_rels/" + part.substring(folder.length()) + ".rels",
        element -> {
          if (element.getLocalName().equals("Relationship")
              && !attribute(element, "TargetMode").equals("External")) {
            String target =
                URI.create("/" + folder)
                    .resolve(attribute(element, "Target").replace(" ", "%20").replace('\\', '/'))
                    .getPath();
            found.put(
                attribute(element, "Id"),
                new Link(attribute(element, "Type"), target.substring(1)));
          }
        });
    return found;
  }

  private static @Nullable String partOfType(Map<String, Link> links, String ending) {
    return links.values().stream()
        .filter(link -> link.type.endsWith(ending))
        .map(Link::part)
        .findFirst()
        .orElse(null);
  }

  /// Reads a part that a workbook need not have, such as `/styles`.
  void readIfPresent(String type, Visitor visitor) throws IOException, XMLStreamException {
    String part = partOfType(links, type);
    if (part != null && entryOf(part) != null) {
      read(part, visitor);
    }
  }

  void read(String part, Visitor visitor) throws IOException, XMLStreamException {
    ZipEntry entry = entryOf(part);
    if (entry == null) {
      throw new IOException("it has no " + part);
    }
    try (InputStream in =
        ChecksumInputStream.builder()
            .setInputStream(zip.getInputStream(entry))
            .setChecksum(new CRC32())
            .setExpectedChecksumValue(entry.getCrc())
            .get()) {
      XMLStreamReader xml = parsers.createXMLStreamReader(in);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          visitor.visit(xml);
        }
      }
    }
  }

  /// The names of parts are the same in any letter case.
  private @Nullable ZipEntry entryOf(String part) {
    return zip.stream()
        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(part))
        .findFirst()
        .orElse(null);
  }

  /// Reads a string to its end: its runs joined, without the phonetic guides to them.
  static String readString(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    boolean inGuide = false;
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      if (event == XMLStreamReader.START_ELEMENT && !inGuide && xml.getLocalName().equals("t")) {
        text.append(xml.getElementText());
      } else if (event == XMLStreamReader.START_ELEMENT || event == XMLStreamReader.END_ELEMENT) {
        depth += event == XMLStreamReader.START_ELEMENT ? 1 : -1;
        inGuide ^= xml.getLocalName().equals("rPh");
      }
    }
    return CellText.unescape(text.toString());
  }
}
