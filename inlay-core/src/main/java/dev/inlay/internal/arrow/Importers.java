package dev.inlay.internal.arrow;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.arrow.NumberImporter.Stored;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Gives each Arrow type the Inlay type that holds all of its values, or refuses it.
final class Importers {
  private static final DataType WIDEST_INTEGER =
      new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0);

  private final Notes notes;
  private final boolean isFromDuckDb;
  private int leaves;

  /// @param isFromDuckDb whether the arrays are a query's, which can cast what has no like here
  Importers(Notes notes, boolean isFromDuckDb) {
    this.notes = notes;
    this.isFromDuckDb = isFromDuckDb;
  }

  static InlayException refusal(String column, String problem) {
    return Failures.badData(
        "column " + Words.quote(column),
        problem,
        "Leave it out, or unless it is in an Arrow file cast it to varchar in a query");
  }

  /// @param prefix the dotted path of the struct and a dot; empty for the table
  StructImporter struct(List<ArrowField> given, String prefix) {
    List<String> names = new ArrayList<>();
    for (ArrowField field : given) {
      names.add(field.name());
    }
    List<Column> columns = new ArrayList<>();
    List<Importer> fields = new ArrayList<>();
    for (String name : ColumnNames.unique(names, prefix, notes)) {
      fields.add(of(given.get(fields.size()), prefix + name));
      columns.add(new Column(name, fields.getLast().type, 0, null));
    }
    return new StructImporter(columns, fields);
  }

  private Importer of(ArrowField field, String path) {
    ArrowField values = field.dictionary();
    if (values != null) {
      Importer entries = of(values, path);
      Importer coded =
          new CodedImporter(
              id(entries.type),
              entries,
              field.integerBytes(),
              Character.isUpperCase(field.format().charAt(0)));
      return isFromDuckDb ? retyped(path, "enum", coded) : coded;
    }
    return field.extension().isEmpty() ? stored(field, path) : extension(field, path);
  }

  private Importer stored(ArrowField field, String path) {
    String format = field.format();
    return switch (format.charAt(0)) {
      case '+' -> nested(field, path);
      case 'd' -> decimal(format.substring(2).split(",", -1), path);
      case 't' -> format.startsWith("ts") ? timestamp(format, path) : time(format, path);
      case 'u', 'U', 'v', 'z', 'Z', 'w' ->
          bytes(
              field,
              format.endsWith("u") || format.equals("U") ? Scalar.STRING : Scalar.BINARY,
              path);
      default -> scalar(format, path);
    };
  }

  private Importer scalar(String format, String path) {
    return switch (format) {
      case "b" -> number(path, Scalar.BOOL, 1, Stored.AS_IS).after(Reshapes::fromBits);
      case "c" -> number(path, Scalar.INT8, 1, Stored.AS_IS);
      case "s" -> number(path, Scalar.INT16, 2, Stored.AS_IS);
      case "i" -> number(path, Scalar.INT32, 4, Stored.AS_IS);
      case "l" -> number(path, Scalar.INT64, 8, Stored.AS_IS);
      case "C" -> unsigned(path, Scalar.INT16, 1);
      case "S" -> unsigned(path, Scalar.INT32, 2);
      case "I" -> unsigned(path, Scalar.INT64, 4);
      case "L" -> unsigned(path, new DataType.Decimal(20, 0), 8);
      case "e" -> retyped(path, "float16", number(path, Scalar.FLOAT32, 2, Stored.HALF_FLOAT));
      case "f" -> number(path, Scalar.FLOAT32, 4, Stored.FLOAT);
      case "g" -> number(path, Scalar.DOUBLE, 8, Stored.AS_IS);
      case "n" ->
          new StringImporter(id(Scalar.STRING), path, Spellers.fixedBytes(0), 0, false)
              .after(Reshapes::allNull);
      default -> throw unknown(path, "Arrow's " + format);
    };
  }

  private Importer bytes(ArrowField field, Scalar type, String path) {
    String format = field.format();
    StringImporter.Speller speller =
        format.startsWith("w:")
            ? Spellers.fixedBytes(Integer.parseInt(format.substring(2)))
            : format.startsWith("v") ? Spellers::view : null;
    return new StringImporter(id(type), path, speller, field.offsetBytes(), !isFromDuckDb);
  }

  /// @param numbers the precision, the scale and maybe the bits
  private Importer decimal(String[] numbers, String path) {
    int precision = Integer.parseInt(numbers[0]);
    int scale = Integer.parseInt(numbers[1]);
    int width = numbers.length > 2 ? Integer.parseInt(numbers[2]) / Byte.SIZE : 16;
    return Decimals.fit(precision, scale)
        ? number(path, new DataType.Decimal(precision, scale), width, Stored.AS_IS)
        : spelled(path, "decimal(" + precision + "," + scale + ")", Spellers.decimal(width, scale));
  }

  private Importer time(String format, String path) {
    return switch (format) {
      case "tdD" -> number(path, Scalar.DATE, 4, Stored.AS_IS);
      case "tdm" -> number(path, Scalar.DATE, 8, Stored.DAYS_IN_MILLISECONDS);
      case "tts" -> number(path, Scalar.TIME, 4, Stored.SECONDS);
      case "ttm" -> number(path, Scalar.TIME, 4, Stored.MILLISECONDS);
      case "ttu" -> number(path, Scalar.TIME, 8, Stored.AS_IS);
      case "ttn" -> number(path, Scalar.TIME_NS, 8, Stored.AS_IS);
      case "tiM" -> spelled(path, "interval", Spellers.months());
      case "tiD" -> spelled(path, "interval", Spellers.daysAndMillis());
      case "tin" -> spelled(path, "interval", Spellers.interval(isFromDuckDb));
      default -> {
        String unit = List.of("", "milli", "micro", "nano").get("smun".indexOf(format.charAt(2)));
        notes.addColumn(NoteKind.AS_STORED, path, "durations in " + unit + "seconds");
        yield number(path, Scalar.INT64, 8, Stored.AS_IS);
      }
    };
  }

  private Importer timestamp(String format, String path) {
    String zone = format.substring("tsu:".length());
    Scalar micros = zone.isEmpty() ? Scalar.TIMESTAMP : Scalar.TIMESTAMPTZ;
    Importer importer =
        switch (format.charAt(2)) {
          case 's' -> number(path, micros, 8, Stored.SECONDS);
          case 'm' -> number(path, micros, 8, Stored.MILLISECONDS);
          case 'u' -> number(path, micros, 8, Stored.AS_IS);
          default ->
              number(
                  path,
                  zone.isEmpty() ? Scalar.TIMESTAMP_NS : Scalar.TIMESTAMPTZ_NS,
                  8,
                  Stored.AS_IS);
        };
    return isFromDuckDb || List.of("", "UTC", "Etc/UTC", "+00:00").contains(zone)
        ? importer
        : retyped(path, "instants in " + Words.printable(zone), importer);
  }

  private Importer extension(ArrowField field, String path) {
    String name = field.extension();
    return switch (name) {
      case "arrow.bool8" -> number(path, Scalar.BOOL, 1, Stored.NOT_ZERO);
      case "arrow.json" -> bytes(field, Scalar.JSON, path);
      case "hugeint" -> number(path, WIDEST_INTEGER, 16, Stored.AS_IS);
      case "uhugeint" -> unsigned(path, WIDEST_INTEGER, 16);
      case "arrow.uuid" -> spelled(path, "uuid", Spellers.uuid());
      case "time_tz" -> spelled(path, "time with a zone", Spellers.timeWithZone());
      case "geoarrow.wkb" -> retyped(path, "geometry", bytes(field, Scalar.BINARY, path));
      default -> {
        if (isFromDuckDb) {
          throw unknown(path, name.substring(name.lastIndexOf('.') + 1));
        }
        notes.addColumn(NoteKind.AS_STORED, path, Words.printable(name));
        yield stored(field, path);
      }
    };
  }

  private Importer nested(ArrowField field, String path) {
    String format = field.format();
    List<ArrowField> children = field.children();
    if (format.equals("+s") && children.isEmpty() && !isFromDuckDb) {
      return new StringImporter(id(Scalar.JSON), path, (_, _, out) -> out.add("{}"), 0, false);
    }
    if ((format.startsWith("+u") && isFromDuckDb) || children.isEmpty()) {
      throw unknown(path, children.isEmpty() ? "struct without fields" : "union");
    }
    return switch (format.charAt(1)) {
      case 's' -> struct(children, path + ".");
      case 'u' -> union(field, path);
      case 'r' ->
          of(coded(children.getLast()), path)
              .after(array -> Reshapes.fromRuns(array, children.getFirst().integerBytes()));
      case 'v' ->
          list(of(coded(children.getFirst()), path), Integer.BYTES, -1)
              .after(array -> Reshapes.fromListViews(array, field.offsetBytes()));
      case 'm' -> map(of(children.getFirst(), path), path);
      default ->
          list(
              of(children.getFirst(), path),
              field.offsetBytes(),
              format.startsWith("+w:") ? Integer.parseInt(format.substring(3)) : -1);
    };
  }

  /// Returns the type that [Reshapes] gives values which it picks from.
  private static ArrowField coded(ArrowField values) {
    return new ArrowField(values.name(), "i", "", values, List.of());
  }

  private static Importer list(Importer item, int offsetBytes, int fixedLength) {
    return new ListImporter(new DataType.ListOf(item.type), item, offsetBytes, fixedLength);
  }

  private Importer map(Importer entry, String path) {
    return entry instanceof StructImporter pair
            && pair.fields().size() == 2
            && pair.fields().getFirst().type == Scalar.STRING
        ? new ListImporter(
            new DataType.MapOf(pair.fields().getLast().type), entry, Integer.BYTES, -1)
        : retyped(path, "map whose keys are not text", list(entry, Integer.BYTES, -1));
  }

  private Importer union(ArrowField field, String path) {
    int[] typeIds =
        Arrays.stream(field.format().substring("+ud:".length()).split(",", -1))
            .mapToInt(Integer::parseInt)
            .toArray();
    Importer members = struct(field.children().stream().map(Importers::coded).toList(), path + ".");
    return retyped(
        path,
        "union",
        members.after(
            array -> Reshapes.fromUnion(array, typeIds, field.format().startsWith("+ud"))));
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
    return retyped(path, from, new StringImporter(id(Scalar.STRING), path, speller, 0, false));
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
