package dev.inlay.query.internal.edit;

import dev.inlay.internal.batch.VectorBuilder;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Builds columns of the new table from old rows and a patch.
final class Merger {
  /// A column to build.
  ///
  /// @param old its position among the old rows' columns, or -1 if it is added
  /// @param change its position among the patch's new values, or -1
  record Target(VectorBuilder builder, int old, int change) {}

  private final Patch patch;
  private final @Nullable String file;
  private final List<Target> targets;
  private final Predicate<Patch> removes;

  /// Of the last call: which targets have a new value, and how many rows are left.
  final BitSet changed = new BitSet();

  int kept;

  /// @param file absolute; null for the only one
  /// @param removes whether the patch's current row is to leave this file
  Merger(Patch patch, @Nullable String file, List<Target> targets, Predicate<Patch> removes) {
    this.patch = patch;
    this.file = file;
    this.targets = targets;
    this.removes = removes;
  }

  /// Adds up to so many rows to the builders, and returns how many old ones there were.
  ///
  /// @param old null where only added columns are built
  int merge(@Nullable RowStream old, long first, int most) {
    changed.clear();
    kept = 0;
    int taken = 0;
    for (; taken < most && (old == null || old.next()); taken++) {
      boolean isPatched = patch.isBefore(file, first + taken + 1);
      if (!isPatched || !removes.test(patch)) {
        addRow(old, isPatched);
      }
      if (isPatched) {
        patch.advance();
      }
    }
    return taken;
  }

  private void addRow(@Nullable RowStream old, boolean isPatched) {
    kept++;
    for (int i = 0; i < targets.size(); i++) {
      Target target = targets.get(i);
      if (isPatched && target.change >= 0 && patch.changes(target.change)) {
        patch.copy(target.change, target.builder);
        changed.set(i);
      } else if (old != null && target.old >= 0) {
        old.values.get(target.old).copy(old.slot, target.builder);
      } else {
        target.builder.addNull();
      }
    }
  }
}
