package dev.inlay.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.ColumnProfile;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column, or a field or the items inside one, with what has been counted of it.
final class Field {
  private static final int SAMPLED_NUMBERS = 1 << 15;

  /// Lengths are nearly always few enough to be counted one by one.
  private static final int SAMPLED_LENGTHS = 1 << 9;

  /// Where a field lies in the table.
  ///
  /// @param dotted what the reader's notes call it, which is the same for a list and its items
  /// @param isRepeated whether a row may have several of its values
  record Place(String name, String dotted, int depth, boolean isRepeated) {
    boolean isOfItems() {
      return !name.equals(dotted);
    }

    /// The fields of a list's structs stand right below the list.
    Place field(String key) {
      return new Place(
          dotted + "." + key, dotted + "." + key, isOfItems() ? depth : depth + 1, isRepeated);
    }

    Place items(String suffix) {
      return new Place(name + suffix, dotted, depth + 1, true);
    }
  }

  final Place place;
  final DataType type;

  /// Why text has no other type; null where the input itself says that it is text.
  final @Nullable String reason;

  final List<Field> children = new ArrayList<>();

  /// Of the values, or of their lengths, or of decimals as doubles.
  final @Nullable NumberTally numbers;

  /// Of strings, or of decimals as strings.
  final @Nullable TextTally texts;

  final DecimalSum decimals = new DecimalSum();

  long slots;
  long present;

  /// For a leaf, its size in Parquet.
  ColumnProfile.Count bytes = new ColumnProfile.Count(0, false);

  /// @param tableSlots the most that each of its tallies may have for distinct values
  private Field(Place place, DataType type, @Nullable String reason, int tableSlots) {
    this.place = place;
    this.type = type;
    this.reason = reason;
    boolean isDecimal = type instanceof DataType.Decimal;
    Scalar counted =
        isDecimal
            ? Scalar.DOUBLE
            : hasLengths() ? Scalar.INT64 : type instanceof Scalar scalar ? scalar : null;
    this.numbers =
        counted == null
            ? null
            : new NumberTally(
                counted,
                tableSlots,
                hasLengths()
                    ? Math.min(SAMPLED_LENGTHS, tableSlots)
                    : Math.min(SAMPLED_NUMBERS, tableSlots / 4));
    this.texts =
        isDecimal || Types.isBytes(type)
            ? new TextTally(Derived.spellerOf(type), tableSlots)
            : null;
    if (type instanceof DataType.Struct struct) {
      for (Column field : struct.fields()) {
        children.add(
            new Field(place.field(field.name()), field.type(), field.reason(), tableSlots));
      }
    } else if (type instanceof DataType.ListOf list) {
      children.add(new Field(place.items("[]"), list.item(), reason, tableSlots));
    } else if (type instanceof DataType.MapOf map) {
      children.add(new Field(place.items("[key]"), Scalar.STRING, "keys are text", tableSlots));
      children.add(new Field(place.items("[value]"), map.value(), reason, tableSlots));
    }
  }

  static Field of(Column column, int tableSlots) {
    return new Field(
        new Place(column.name(), column.name(), 0, false),
        column.type(),
        column.reason(),
        tableSlots);
  }

  boolean hasLengths() {
    return Types.isBytes(type) || type instanceof DataType.ListOf || type instanceof DataType.MapOf;
  }

  /// Counts a vector, side by side with other threads.
  ///
  /// @param inOrder takes what is left to do in the order of the batches
  void add(Vector vector, int vectorSlots, Scratch scratch, List<Runnable> inOrder) {
    inOrder.add(
        () -> {
          slots += vectorSlots;
          present += vector.present().size();
        });
    if (vector instanceof Vector.Leaf leaf && leaf.present().size() > 0) {
      addLeaf(leaf, scratch, inOrder);
    } else if (vector instanceof Vector.Repeated list) {
      NumberTally tally = requireNonNull(numbers);
      scratch.lengths.addLists(list.ends(), tally, scratch);
      inOrder.add(
          () ->
              tally.sample(
                  list, ordinal -> list.ends().get(ordinal) - list.ends().startOf(ordinal)));
    }
    for (int i = 0; i < children.size(); i++) {
      children.get(i).add(vector.children().get(i), vector.childSlots(), scratch, inOrder);
    }
  }

  private void addLeaf(Vector.Leaf leaf, Scratch scratch, List<Runnable> inOrder) {
    int[] weights = scratch.weigh(leaf);
    NumberTally tally = requireNonNull(numbers);
    TextTally identities = texts;
    if (identities != null) {
      Vector.Leaf strings = Types.isBytes(type) ? leaf : Derived.decimalsAsBytes(leaf);
      identities.add(((Entries.Strings) strings.entries()).values(), weights, scratch);
      inOrder.add(() -> identities.sample(strings));
    }
    if (leaf.entries() instanceof Entries.Strings strings) {
      boolean areBytes = type == Scalar.BINARY;
      scratch.lengths.addStrings(strings.values(), areBytes, weights, tally, scratch);
      inOrder.add(() -> tally.sample(leaf, entry -> Lengths.of(strings.values(), entry, areBytes)));
      return;
    }
    if (type instanceof DataType.Decimal) {
      decimals.add(((Entries.Numbers) leaf.entries()).values(), weights, leaf.entries().size());
    }
    long[] values =
        type instanceof DataType.Decimal decimal
            ? Derived.decimalsAsDoubles(leaf, decimal.scale())
            : ((Entries.Numbers) leaf.entries()).values();
    tally.add(values, weights, leaf.entries().size(), scratch);
    inOrder.add(() -> tally.sample(leaf, entry -> values[entry]));
  }

  /// The values that are not null.
  long count() {
    return numbers == null ? present : numbers.values() + numbers.nans();
  }

  /// Returns this field and all inside it, each before its children.
  List<Field> tree() {
    List<Field> all = new ArrayList<>(List.of(this));
    for (Field child : children) {
      all.addAll(child.tree());
    }
    return all;
  }

  List<Field> leaves() {
    return tree().stream().filter(field -> field.children.isEmpty()).toList();
  }
}
