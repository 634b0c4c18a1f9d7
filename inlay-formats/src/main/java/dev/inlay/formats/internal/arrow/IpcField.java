package dev.inlay.formats.internal.arrow;

import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.common.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/// A field of a file's schema.
///
/// @param children as a record batch has them, so none for a coded field
record IpcField(ArrowField type, long dictionaryId, List<IpcField> children) {
  private static final String UNITS = "smun";

  /// @param dictionaries takes the type of each dictionary's values, by its id
  static IpcField of(Field field, Map<Long, IpcField> dictionaries, int depth) {
    Objects.checkIndex(depth, 2 * Limits.DEPTH);
    List<IpcField> children = new ArrayList<>();
    List<ArrowField> types = new ArrayList<>();
    for (int i = 0; i < field.childrenLength(); i++) {
      children.add(of(field.children(i), dictionaries, depth + 1));
      types.add(children.getLast().type);
    }
    String name = Objects.toString(field.name(), "");
    String extension =
        ArrowField.extensionIn(metadata(field.customMetadataLength(), field::customMetadata));
    IpcField values =
        new IpcField(new ArrowField(name, formatOf(field), extension, null, types), -1, children);
    DictionaryEncoding coding = field.dictionary();
    if (coding == null) {
      return values;
    }
    dictionaries.put(coding.id(), values);
    String indexes = coding.indexType() == null ? "i" : formatOf(coding.indexType());
    return new IpcField(
        new ArrowField(name, indexes, "", values.type, List.of()), coding.id(), List.of());
  }

  static Map<String, String> metadata(int count, IntFunction<KeyValue> pairs) {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      metadata.put(
          Objects.toString(pairs.apply(i).key(), ""), Objects.toString(pairs.apply(i).value(), ""));
    }
    return metadata;
  }

  private static String formatOf(Field field) {
    return switch (field.typeType()) {
      case Type.Null -> "n";
      case Type.Bool -> "b";
      case Type.Int -> formatOf((Int) field.type(new Int()));
      case Type.FloatingPoint ->
          "" + "efg".charAt(((FloatingPoint) field.type(new FloatingPoint())).precision());
      case Type.Decimal -> formatOf((Decimal) field.type(new Decimal()));
      case Type.Date -> "td" + "Dm".charAt(((Date) field.type(new Date())).unit());
      case Type.Time -> "tt" + UNITS.charAt(((Time) field.type(new Time())).unit());
      case Type.Timestamp -> formatOf((Timestamp) field.type(new Timestamp()));
      case Type.Duration -> "tD" + UNITS.charAt(((Duration) field.type(new Duration())).unit());
      case Type.Interval -> "ti" + "MDn".charAt(((Interval) field.type(new Interval())).unit());
      case Type.Utf8 -> "u";
      case Type.LargeUtf8 -> "U";
      case Type.Utf8View -> "vu";
      case Type.Binary -> "z";
      case Type.LargeBinary -> "Z";
      case Type.BinaryView -> "vz";
      case Type.FixedSizeBinary ->
          "w:" + ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth();
      case Type.List -> "+l";
      case Type.LargeList -> "+L";
      case Type.ListView -> "+vl";
      case Type.LargeListView -> "+vL";
      case Type.FixedSizeList ->
          "+w:" + ((FixedSizeList) field.type(new FixedSizeList())).listSize();
      case Type.Struct_ -> "+s";
      case Type.Map -> "+m";
      case Type.RunEndEncoded -> "+r";
      case Type.Union -> formatOf((Union) field.type(new Union()), field.childrenLength());
      default -> throw new IllegalArgumentException("an unknown type");
    };
  }

  /// Polars also has integers of 128 bits, which are stored as decimals are.
  private static String formatOf(Int type) {
    int size = List.of(8, 16, 32, 64, 128).indexOf(type.bitWidth());
    return size == 4 && type.isSigned()
        ? "d:38,0"
        : "" + (type.isSigned() ? "csil" : "CSIL").charAt(size);
  }

  private static String formatOf(Decimal type) {
    Objects.checkIndex(List.of(32, 64, 128, 256).indexOf(type.bitWidth()), 4);
    return "d:" + type.precision() + "," + type.scale() + "," + type.bitWidth();
  }

  private static String formatOf(Timestamp type) {
    return "ts" + UNITS.charAt(type.unit()) + ":" + Objects.toString(type.timezone(), "");
  }

  private static String formatOf(Union type, int members) {
    StringJoiner format =
        new StringJoiner(",", type.mode() == UnionMode.Dense ? "+ud:" : "+us:", "");
    for (int i = 0; i < members; i++) {
      format.add(Integer.toString(type.typeIdsLength() == 0 ? i : type.typeIds(i)));
    }
    return format.toString();
  }

  /// @param isOld whether the file is of a version in which unions had nulls of their own
  boolean hasValidity(boolean isOld) {
    return type.format().startsWith("+u")
        ? isOld
        : !type.format().equals("n") && !type.format().equals("+r");
  }

  /// Returns the buffers after the validity. Views also have as many as their batch says.
  int bufferCount() {
    String format = type.format();
    if (List.of("n", "+r", "+s").contains(format) || format.startsWith("+w")) {
      return 0;
    }
    return List.of("u", "U", "z", "Z", "+vl", "+vL").contains(format) || format.startsWith("+ud")
        ? 2
        : 1;
  }
}
