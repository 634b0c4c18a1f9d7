package dev.inlay.internal.batch;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;

/// How types map to vectors.
public final class Types {
  private Types() {}

  /// Returns the types of a vector's fields or children, in their order; none for a leaf.
  public static List<DataType> childrenOf(DataType type) {
    if (type instanceof DataType.ListOf list) {
      return List.of(list.item());
    }
    if (type instanceof DataType.MapOf map) {
      return List.of(Scalar.STRING, map.value());
    }
    List<DataType> fields = new ArrayList<>();
    if (type instanceof DataType.Struct struct) {
      for (Column field : struct.fields()) {
        fields.add(field.type());
      }
    }
    return fields;
  }

  public static boolean isNested(DataType type) {
    return !(type instanceof Scalar || type instanceof DataType.Decimal);
  }

  /// Whether a leaf of this type has [Entries.Strings].
  public static boolean isBytes(DataType type) {
    return type == Scalar.STRING || type == Scalar.JSON || type == Scalar.BINARY;
  }

  public static boolean isNumber(DataType type) {
    return type instanceof DataType.Decimal
        || isInteger(type)
        || type == Scalar.FLOAT32
        || type == Scalar.DOUBLE;
  }

  public static boolean isInteger(DataType type) {
    return type == Scalar.INT8
        || type == Scalar.INT16
        || type == Scalar.INT32
        || type == Scalar.INT64;
  }

  /// Refuses what another program has stored as a time and no clock shows. SQL has 24:00.
  public static void requireTimeOfDay(DataType type, long value, String column) {
    if (value < 0 || value > (type == Scalar.TIME ? 86_400_000_000L : 86_400_000_000_000L)) {
      throw Failures.badData(
          "column " + Words.quote(column),
          "a time lies outside the day",
          "Leave the column out with --select");
    }
  }

  /// Whether an integer type has room for a value.
  public static boolean holds(Scalar integerType, long value) {
    return switch (integerType) {
      case INT8 -> value == (byte) value;
      case INT16 -> value == (short) value;
      case INT32 -> value == (int) value;
      default -> true;
    };
  }

  public static Scalar narrowestInteger(long min, long max) {
    for (Scalar type : List.of(Scalar.INT8, Scalar.INT16, Scalar.INT32)) {
      if (holds(type, min) && holds(type, max)) {
        return type;
      }
    }
    return Scalar.INT64;
  }
}
