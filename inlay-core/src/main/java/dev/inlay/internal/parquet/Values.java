package dev.inlay.internal.parquet;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/// The entries of a leaf in one of Parquet's physical types. Methods work on the values `from` up
/// to `to`, which are the entries that `ids` names there, or without ids those very entries.
sealed interface Values permits FixedValues, DecimalValues, StringValues, RawValues {
  static Values of(DataType type, Entries entries) {
    if (entries instanceof Entries.Numbers numbers) {
      return type instanceof DataType.Scalar scalar
          ? new FixedValues(numbers.values(), numbers.size(), ParquetSchema.physicalType(scalar))
          : new DecimalValues(numbers.values(), numbers.size());
    }
    return new StringValues(((Entries.Strings) entries).values(), type == DataType.Scalar.STRING);
  }

  static int entry(char @Nullable [] ids, int at) {
    return ids == null ? at : ids[at];
  }

  /// The number of entries.
  int size();

  /// Returns the size of all entries in the plain encoding.
  long plainBytes();

  /// Returns the end of the values that fill a plain page of about this size.
  default int pageEnd(char @Nullable [] ids, int from, int to, int pageBytes) {
    return (int) Math.min(to, from + 1 + (long) pageBytes * size() / Math.max(1, plainBytes()));
  }

  void writePlain(char @Nullable [] ids, int from, int to, ByteBuilder out);

  /// Returns null where there is no value, or one that has no place in the type's order.
  @Nullable Bounds bounds(char @Nullable [] ids, int from, int to);

  /// Compares two bounds.
  int compare(byte[] left, byte[] right);

  /// Returns how many values are NaN, or -1 for a type that has none.
  default int countNans(char @Nullable [] ids, int from, int to) {
    return -1;
  }

  /// Returns the entries that are not marked, in order. May reuse this object's arrays.
  Values without(boolean[] dropped);
}
