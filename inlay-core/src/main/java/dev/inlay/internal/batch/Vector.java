package dev.inlay.internal.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One column of a batch. As in Arrow, it is a tree of validity, offsets and values; unlike Arrow,
/// a null takes no room in the values or children, so sparse JSON stays small.
public sealed interface Vector {
  Presence present();

  /// The vectors inside this one, in the order of [Types#childrenOf].
  default List<Vector> children() {
    return List.of();
  }

  /// The number of slots that each of those has.
  default int childSlots() {
    return 0;
  }

  /// The slots of the fields are this vector's ordinals.
  record Struct(Presence present, List<Vector> fields) implements Vector {
    @Override
    public List<Vector> children() {
      return fields;
    }

    @Override
    public int childSlots() {
      return present.size();
    }
  }

  /// A list, whose child is the item, or a map, whose children are the key and the value.
  ///
  /// @param ends for each ordinal, the child slot after its last item
  record Repeated(Presence present, Ints ends, List<Vector> children) implements Vector {
    @Override
    public int childSlots() {
      return ends.lastEnd();
    }
  }

  /// A column of scalars.
  ///
  /// @param id tells the sink which column of the table this is, read in which way
  /// @param ids for each ordinal its entry, or null where entries are the values in order
  /// @param required whether the column cannot hold nulls, as a map's keys cannot
  record Leaf(LeafId id, Presence present, Entries entries, char @Nullable [] ids, boolean required)
      implements Vector {}
}
