package dev.inlay.query.internal.arrow;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.arrow.NumberImporter.Stored;
import java.util.ArrayList;
import java.util.List;

/// Gives each Arrow type the Inlay type that holds all of its values, or refuses it.
final class Importers {
  private static final DataType WIDEST_INTEGER =
      new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0);

  private final Notes notes;
  private int leaves;

  Importers(Notes notes) {
    this.notes = notes;
  }

  static InlayException refusal(String column, String problem) {
    return Failures.badData(
        "column " + Words.quote(column), problem, "Cast it to varchar in a query, or leave it out");
  }

  /// @param prefix the dotted path of the struct and a dot; empty for the table
  StructImporter struct(ArrowField struct, String prefix) {
    List<String> given = new ArrayList<>();
    for (ArrowField field : struct.children()) {
      given.add(field.name());
    }
    List<Column> columns = new ArrayList<>();
    List<Importer> fields = new ArrayList<>();
    for (String name : ColumnNames.unique(given)) {
      ArrowField field = struct.children().get(fields.size());
      if (!name.equals(field.name())) {
        notes.addColumn(NoteKind.RENAMED, prefix + field.name(), "now " + Words.printable(name));
      }
      fields.add(of(field, prefix + name));
      columns.add(new Column(name, fields.getLast().type, 0, null));
    }
    return new StructImporter(columns, fields);
  }

  private Importer of(ArrowField field, String path) {
    String format = field.format();
    if (!field.extension().isEmpty()) {
      return extension(field.extension(), path);
    }
    if (field.isCoded()) {
      return spelled(path, "enum", Spellers.fromDictionary(1 << "CSI".indexOf(format)));
    }
    if (format.startsWith("+")) {
      return nested(field, path);
    }
    if (format.startsWith("d:")) {
      String[] numbers = format.substring(2).split(",", -1);
      DataType type =
          new DataType.Decimal(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
      return number(path, type, 16, Stored.AS_IS);
    }
    return format.startsWith("ts") ? timestamp(format, path) : scalar(format, path);
  }

  private Importer scalar(String format, String path) {
    return switch (format) {
      case "c" -> number(path, Scalar.INT8, 1, Stored.AS_IS);
      case "s" -> number(path, Scalar.INT16, 2, Stored.AS_IS);
      case "i" -> number(path, Scalar.INT32, 4, Stored.AS_IS);
      case "l" -> number(path, Scalar.INT64, 8, Stored.AS_IS);
      case "C" -> unsigned(path, Scalar.INT16, 1);
      case "S" -> unsigned(path, Scalar.INT32, 2);
      case "I" -> unsigned(path, Scalar.INT64, 4);
      case "L" -> unsigned(path, new DataType.Decimal(20, 0), 8);
      case "f" -> number(path, Scalar.FLOAT32, 4, Stored.FLOAT);
      case "g" -> number(path, Scalar.DOUBLE, 8, Stored.AS_IS);
      case "tdD" -> number(path, Scalar.DATE, 4, Stored.AS_IS);
      case "ttu" -> number(path, Scalar.TIME, 8, Stored.AS_IS);
      case "ttn" -> number(path, Scalar.TIME_NS, 8, Stored.AS_IS);
      case "tin" -> spelled(path, "interval", Spellers::interval);
      case "u" -> new StringImporter(id(Scalar.STRING), path, null);
      case "z" -> new StringImporter(id(Scalar.BINARY), path, null);
      case "n" -> new StringImporter(id(Scalar.STRING), path, (_, _) -> "");
      default -> throw unknown(path, "Arrow's " + format);
    };
  }

  private Importer timestamp(String format, String path) {
    boolean hasZone = !format.endsWith(":");
    Scalar micros = hasZone ? Scalar.TIMESTAMPTZ : Scalar.TIMESTAMP;
    return switch (format.charAt(2)) {
      case 's' -> number(path, micros, 8, Stored.SECONDS);
      case 'm' -> number(path, micros, 8, Stored.MILLISECONDS);
      case 'u' -> number(path, micros, 8, Stored.AS_IS);
      default ->
          number(path, hasZone ? Scalar.TIMESTAMPTZ_NS : Scalar.TIMESTAMP_NS, 8, Stored.AS_IS);
    };
  }

  private Importer extension(String name, String path) {
    return switch (name) {
      case "arrow.bool8" -> number(path, Scalar.BOOL, 1, Stored.AS_IS);
      case "arrow.json" -> new StringImporter(id(Scalar.JSON), path, null);
      case "hugeint" -> number(path, WIDEST_INTEGER, 16, Stored.AS_IS);
      case "uhugeint" -> unsigned(path, WIDEST_INTEGER, 16);
      case "arrow.uuid" -> spelled(path, "uuid", Spellers::uuid);
      case "time_tz" -> spelled(path, "time with a zone", Spellers::timeWithZone);
      case "geoarrow.wkb" ->
          retyped(path, "geometry", new StringImporter(id(Scalar.BINARY), path, null));
      default -> throw unknown(path, name.substring(name.lastIndexOf('.') + 1));
    };
  }

  private Importer nested(ArrowField field, String path) {
    if (field.format().startsWith("+u") || field.children().isEmpty()) {
      throw unknown(path, field.children().isEmpty() ? "struct without fields" : "union");
    }
    if (field.format().equals("+s")) {
      return struct(field, path + ".");
    }
    Importer item = of(field.children().getFirst(), path);
    boolean isMap = field.format().equals("+m");
    if (isMap
        && item instanceof StructImporter pair
        && pair.fields().getFirst().type == Scalar.STRING) {
      return new ListImporter(new DataType.MapOf(pair.fields().getLast().type), item, 0);
    }
    int fixedLength =
        field.format().startsWith("+w:") ? Integer.parseInt(field.format().substring(3)) : 0;
    Importer list = new ListImporter(new DataType.ListOf(item.type), item, fixedLength);
    return isMap ? retyped(path, "map whose keys are not text", list) : list;
  }

  private static InlayException unknown(String path, String type) {
    return refusal(path, "the type " + type + " has no like among Inlay's");
  }

  private Importer number(String path, DataType type, int width, Stored stored) {
    return new NumberImporter(id(type), path, width, stored);
  }

  private Importer unsigned(String path, DataType type, int width) {
    return retyped(path, "uint" + Byte.SIZE * width, number(path, type, width, Stored.UNSIGNED));
  }

  private Importer spelled(String path, String from, StringImporter.Speller speller) {
    return retyped(path, from, new StringImporter(id(Scalar.STRING), path, speller));
  }

  private Importer retyped(String path, String from, Importer importer) {
    notes.addColumn(NoteKind.RETYPED, path, from + " as " + TypeNames.outline(importer.type));
    return importer;
  }

  /// Numbered, since two leaves can have one dotted path.
  private LeafId id(DataType type) {
    return new LeafId(Integer.toString(leaves++), type);
  }
}
