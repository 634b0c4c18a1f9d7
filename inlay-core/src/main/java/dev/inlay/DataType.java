package dev.inlay;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.TypeNames;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/// The type of a column. `toString` gives the spelling that [#parse] and `--type` take.
public sealed interface DataType {
  /// A type without parameters. Times count microseconds, or nanoseconds where the name says so.
  enum Scalar implements DataType {
    BOOL,
    INT8,
    INT16,
    INT32,
    INT64,
    FLOAT32,
    DOUBLE,
    DATE,
    TIME,
    TIME_NS,
    TIMESTAMP,
    TIMESTAMP_NS,
    /// An instant, stored as UTC.
    TIMESTAMPTZ,
    TIMESTAMPTZ_NS,
    STRING,
    /// Compact JSON text.
    JSON,
    /// Bytes, which text formats spell in hex after `0x`.
    BINARY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// An exact number of `precision` digits, `scale` of them after the point.
  record Decimal(int precision, int scale) implements DataType {
    /// The most digits that Parquet's readers agree on.
    public static final int MAX_PRECISION = 38;

    public Decimal {
      if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
        throw Failures.usage("a decimal has 1 to 38 digits, and no more than that after the point");
      }
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /// A list of items of one type.
  record ListOf(DataType item) implements DataType {
    @Override
    public String toString() {
      return "list<" + item + ">";
    }
  }

  /// A map from strings to values of one type.
  record MapOf(DataType value) implements DataType {
    @Override
    public String toString() {
      return "map<string," + value + ">";
    }
  }

  /// Named fields. As a forced type, a struct without fields leaves them to inference.
  record Struct(List<Column> fields) implements DataType {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(",", "struct<", ">").setEmptyValue("struct");
      for (Column field : fields) {
        text.add(field.name() + ":" + field.type());
      }
      return text.toString();
    }
  }

  /// Reads a scalar's name, `decimal(P,S)`, `list<T>`, `map<string,T>` or the bare word `struct`.
  ///
  /// @throws InlayException if the text is none of these
  static DataType parse(String text) {
    return TypeNames.parse(text, List.of());
  }
}
