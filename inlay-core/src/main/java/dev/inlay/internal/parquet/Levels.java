package dev.inlay.internal.parquet;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Presence;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The repetition and definition levels at one depth of a column.
///
/// @param repetition null where nothing repeats
/// @param definition null where every level is the highest
/// @param rows for a top-level column, stands in for `definition`
/// @param slots how many entries have the highest definition level
record Levels(
    char @Nullable [] repetition,
    char @Nullable [] definition,
    @Nullable Presence rows,
    int size,
    int slots,
    int maxRepetition,
    int maxDefinition) {

  static Levels ofRows(int rows) {
    return new Levels(null, null, null, rows, rows, 0, 0);
  }

  /// The levels of a top-level leaf, from which nothing descends.
  static Levels ofColumn(int rows, Presence present) {
    return new Levels(null, null, present, rows, present.size(), 0, 1);
  }

  /// Descends into an optional field.
  Levels optional(Presence present, LevelArrays arrays) {
    char[] levels = null;
    if (definition != null) {
      levels = arrays.definition(maxDefinition + 1, size);
      System.arraycopy(definition, 0, levels, 0, size);
      raise(levels, present);
    } else if (present.size() < slots) {
      levels = arrays.definition(maxDefinition + 1, size);
      Arrays.fill(levels, 0, size, (char) maxDefinition);
      for (int run = 0; run < present.runCount(); run++) {
        int start = present.runStart(run);
        Arrays.fill(levels, start, start + present.runLength(run), (char) (maxDefinition + 1));
      }
    }
    return new Levels(
        repetition, levels, null, size, present.size(), maxRepetition, maxDefinition + 1);
  }

  private void raise(char[] levels, Presence present) {
    int at = 0;
    int slot = 0;
    for (int run = 0; run < present.runCount(); run++) {
      int start = present.runStart(run);
      for (int end = start + present.runLength(run); slot < end; at++) {
        if (levels[at] == maxDefinition) {
          levels[at] += (char) (slot++ >= start ? 1 : 0);
        }
      }
    }
  }

  /// Descends into the items of lists, one of which is in each slot.
  Levels repeated(Ints ends, LevelArrays arrays) {
    int items = ends.startOf(slots);
    char[] repeats = arrays.repetition(maxDefinition + 1, size + items);
    char[] levels = arrays.definition(maxDefinition + 1, size + items);
    int out = 0;
    int list = 0;
    int start = 0;
    for (int at = 0; at < size; at++) {
      char level = definition == null ? (char) maxDefinition : definition[at];
      int end = level == maxDefinition ? ends.get(list++) : start;
      repeats[out] = repetition == null ? 0 : repetition[at];
      levels[out++] = end == start ? level : (char) (level + 1);
      for (int item = start + 1; item < end; item++) {
        repeats[out] = (char) (maxRepetition + 1);
        levels[out++] = (char) (level + 1);
      }
      start = end;
    }
    return new Levels(
        repeats,
        out == items ? null : levels,
        null,
        out,
        items,
        maxRepetition + 1,
        maxDefinition + 1);
  }

  boolean hasValue(int at) {
    return definition == null || definition[at] == maxDefinition;
  }

  boolean startsRow(int at) {
    return repetition == null || repetition[at] == 0;
  }
}
