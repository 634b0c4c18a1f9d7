package dev.inlay.query;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Failures;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives the values of one vector as the objects that [Row] lists.
final class JavaValues {
  private final DataType type;
  private final Vector vector;
  private final Seeker seeker;
  private final List<JavaValues> children = new ArrayList<>();

  JavaValues(DataType type, Vector vector) {
    this.type = type;
    this.vector = vector;
    this.seeker = new Seeker(vector);
    for (DataType child : Types.childrenOf(type)) {
      children.add(new JavaValues(child, vector.children().get(children.size())));
    }
  }

  @Nullable Object get(int slot) {
    int index = seeker.find(slot);
    if (index == Seeker.NULL) {
      return null;
    }
    if (vector instanceof Vector.Leaf leaf) {
      return leaf.entries() instanceof Entries.Numbers numbers
          ? number(numbers.values(), index)
          : string(((Entries.Strings) leaf.entries()).values(), index);
    }
    return vector instanceof Vector.Repeated list
        ? items(list.ends().startOf(index), list.ends().get(index))
        : fields(index);
  }

  private Object fields(int ordinal) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Column field : ((DataType.Struct) type).fields()) {
      fields.put(field.name(), children.get(fields.size()).get(ordinal));
    }
    return fields;
  }

  private Object items(int from, int to) {
    List<@Nullable Object> list = new ArrayList<>();
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int item = from; item < to; item++) {
      if (type instanceof DataType.MapOf) {
        map.put(children.getFirst().get(item), children.getLast().get(item));
      } else {
        list.add(children.getFirst().get(item));
      }
    }
    return type instanceof DataType.MapOf ? map : list;
  }

  private Object string(ByteStrings strings, int entry) {
    return type == Scalar.BINARY
        ? Arrays.copyOfRange(
            strings.bytes(), strings.offsets()[entry], strings.offsets()[entry + 1])
        : strings.string(entry);
  }

  private static boolean isBeyondJava(Scalar type, long value) {
    return switch (type) {
      case DATE -> Math.abs(value) == Integer.MAX_VALUE;
      case TIME -> value > LocalTime.MAX.toNanoOfDay() / 1000;
      case TIME_NS -> value > LocalTime.MAX.toNanoOfDay();
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          Math.abs(value) == Long.MAX_VALUE;
      default -> false;
    };
  }

  private Object number(long[] values, int entry) {
    if (type instanceof DataType.Decimal decimal) {
      return Decimals.toBigDecimal(values[2 * entry], values[2 * entry + 1], decimal.scale());
    }
    long value = values[entry];
    if (isBeyondJava((Scalar) type, value)) {
      throw Failures.badData(
          "a " + type + " value",
          "java.time has no infinity and no 24:00",
          "Cast the column to varchar");
    }
    return switch ((Scalar) type) {
      case BOOL -> value != 0;
      case INT8, INT16, INT32, INT64 -> value;
      case FLOAT32 -> (float) Double.longBitsToDouble(value);
      case DOUBLE -> Double.longBitsToDouble(value);
      case DATE -> LocalDate.ofEpochDay(value);
      case TIME -> LocalTime.ofNanoOfDay(value * 1000);
      case TIME_NS -> LocalTime.ofNanoOfDay(value);
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.EPOCH.plus(value, ChronoUnit.MICROS), ZoneOffset.UTC);
      case TIMESTAMP_NS -> LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(value), ZoneOffset.UTC);
      case TIMESTAMPTZ -> Instant.EPOCH.plus(value, ChronoUnit.MICROS);
      case TIMESTAMPTZ_NS -> Instant.EPOCH.plusNanos(value);
      case STRING, JSON, BINARY -> throw new IllegalStateException(type + " is no number");
    };
  }
}
