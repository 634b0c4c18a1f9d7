package dev.inlay.cli;

import dev.inlay.Inspection;
import dev.inlay.internal.common.Json;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import tools.jackson.core.JsonGenerator;

/// Spells an inspection as JSON.
record InspectionJson(JsonGenerator json, boolean withPages) {

  static String of(Inspection file, boolean withPages, boolean withChecksums) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.indented(text)) {
      new InspectionJson(json, withPages).write(file, withChecksums);
    }
    return text.toString();
  }

  private void write(Inspection file, boolean withChecksums) {
    json.writeStartObject();
    json.writeNumberProperty("bytes", file.bytes());
    json.writeNumberProperty("footer_bytes", file.footerBytes());
    json.writeNumberProperty("format_version", file.formatVersion());
    json.writeStringProperty("created_by", file.createdBy());
    json.writeNumberProperty("rows", file.rows());
    json.writeObjectPropertyStart("metadata");
    file.metadata().forEach(json::writeStringProperty);
    json.writeEndObject();
    if (withChecksums) {
      json.writeObjectPropertyStart("checksums");
      for (Inspection.Checksum state :
          List.of(
              Inspection.Checksum.MATCHES,
              Inspection.Checksum.DIFFERS,
              Inspection.Checksum.ABSENT)) {
        json.writeNumberProperty(nameOf(state), file.count(state));
      }
      json.writeEndObject();
    }
    Json.writeObjects(json, "columns", file.columns(), this::writeColumn);
    Json.writeObjects(json, "row_groups", file.rowGroups(), this::writeGroup);
    json.writeEndObject();
  }

  private static String nameOf(Inspection.Checksum state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private void writeColumn(Inspection.Leaf column) {
    json.writeStringProperty("path", column.path());
    json.writeStringProperty("physical_type", column.physicalType());
    json.writeStringProperty("logical_type", column.logicalType());
    writeSizes(column.storedBytes(), column.uncompressedBytes());
    json.writeNumberProperty("share", column.share());
    Json.writeTexts(json, "codecs", column.codecs());
    Json.writeTexts(json, "encodings", column.encodings());
  }

  private void writeGroup(Inspection.RowGroup group) {
    json.writeNumberProperty("rows", group.rows());
    writeSizes(group.storedBytes(), group.uncompressedBytes());
    Json.writeObjects(json, "columns", group.chunks(), this::writeChunk);
  }

  private void writeChunk(Inspection.ColumnChunk chunk) {
    json.writeStringProperty("path", chunk.path());
    json.writeNumberProperty("offset", chunk.offset());
    writeSizes(chunk.storedBytes(), chunk.uncompressedBytes());
    json.writeStringProperty("codec", chunk.codec());
    Json.writeTexts(json, "encodings", chunk.encodings());
    writeValues(chunk.values(), chunk.statistics());
    if (withPages) {
      Json.writeObjects(json, "pages", chunk.pages(), this::writePage);
    }
  }

  private void writePage(Inspection.Page page) {
    json.writeStringProperty("type", page.type());
    json.writeNumberProperty("offset", page.offset());
    writeSizes(page.storedBytes(), page.uncompressedBytes());
    json.writeStringProperty("encoding", page.encoding());
    json.writeStringProperty("checksum", nameOf(page.checksum()));
    writeValues(page.values(), page.statistics());
  }

  private void writeSizes(long stored, long uncompressed) {
    json.writeNumberProperty("stored_bytes", stored);
    json.writeNumberProperty("uncompressed_bytes", uncompressed);
  }

  private void writeValues(long values, Inspection.Statistics statistics) {
    json.writeNumberProperty("values", values);
    json.writeName("nulls").writeNumber(Objects.toString(statistics.nulls(), "null"));
    json.writeStringProperty("min", statistics.min());
    json.writeStringProperty("max", statistics.max());
  }
}
