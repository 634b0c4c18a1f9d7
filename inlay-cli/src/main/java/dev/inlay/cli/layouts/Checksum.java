package dev.inlay.cli.layouts;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.Hashes;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.pipeline.Export;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/// Sums up the values of a table in their order, however they are cut into batches. Its columns may
/// come in any order.
final class Checksum implements Sink {
  private static final long BASE = 0x9e3779b97f4a7c15L;
  private static final long NULL = 0x5bd1e995;

  /// A polynomial hash of some values, to which that of later ones can be appended.
  private record Run(long hash, long power) {
    Run then(Run later) {
      return new Run(hash * later.power + later.hash, power * later.power);
    }
  }

  private final List<Column> columns;
  private final Predicate<String> counted;

  /// For each vector of the table, in the order of a walk through them.
  private final List<Run> runs = new ArrayList<>();

  private final List<Integer> owners = new ArrayList<>();

  private Checksum(List<Column> columns, Predicate<String> counted) {
    this.columns = columns;
    this.counted = counted;
  }

  /// Runs a job, and returns its rows and the sum of some of its columns.
  static String of(Function<Export, Conversion> job, Predicate<String> counted) {
    List<Checksum> sinks = new ArrayList<>();
    long rows =
        job.apply(
                Export.into(
                    columns -> {
                      sinks.add(new Checksum(columns, counted));
                      return sinks.getLast();
                    }))
            .rows();
    return rows + " " + Long.toHexString(sinks.getLast().total());
  }

  private long total() {
    long[] hashes = new long[columns.size()];
    for (int i = 0; i < runs.size(); i++) {
      hashes[owners.get(i)] = scramble(hashes[owners.get(i)] + runs.get(i).hash);
    }
    long total = 0;
    for (int i = 0; i < hashes.length; i++) {
      total +=
          counted.test(columns.get(i).name())
              ? scramble(hashes[i] + columns.get(i).name().hashCode())
              : 0;
    }
    return total;
  }

  private static long scramble(long value) {
    return Hashes.mix(value + BASE);
  }

  @Override
  public long finish(Notes notes) {
    return 0;
  }

  @Override
  public Encoder newEncoder() {
    return new Encoder() {
      private final SlotIndex index = new SlotIndex();
      private final List<Run> found = new ArrayList<>();
      private final List<Integer> foundIn = new ArrayList<>();

      @Override
      public void encode(Batch batch, boolean isFirst) {
        found.clear();
        foundIn.clear();
        for (int column = 0; column < columns.size(); column++) {
          if (counted.test(columns.get(column).name())) {
            add(batch.columns().get(column), batch.rows(), column);
          }
        }
      }

      private void add(Vector vector, int slots, int column) {
        found.add(runOf(index.of(vector, slots), slots, hashesOf(vector)));
        foundIn.add(column);
        vector.children().forEach(child -> add(child, vector.childSlots(), column));
      }

      @Override
      public void append() {
        if (runs.isEmpty()) {
          runs.addAll(found);
          owners.addAll(foundIn);
          return;
        }
        for (int i = 0; i < runs.size(); i++) {
          runs.set(i, runs.get(i).then(found.get(i)));
        }
      }
    };
  }

  private static Run runOf(int[] entries, int slots, long[] hashes) {
    long hash = 0;
    long power = 1;
    for (int slot = 0; slot < slots; slot++) {
      hash = hash * BASE + (entries[slot] == Seeker.NULL ? NULL : hashes[entries[slot]]);
      power *= BASE;
    }
    return new Run(hash, power);
  }

  /// Returns a hash of each entry of a leaf, and of the length of each list.
  private static long[] hashesOf(Vector vector) {
    long[] hashes =
        new long
            [vector instanceof Vector.Leaf leaf ? leaf.entries().size() : vector.present().size()];
    if (vector instanceof Vector.Repeated list) {
      Arrays.setAll(hashes, i -> scramble(list.ends().get(i) - list.ends().startOf(i)));
    } else if (vector instanceof Vector.Leaf leaf
        && leaf.entries() instanceof Entries.Strings strings) {
      Hashes.ofAll(strings.values(), hashes);
    } else if (vector instanceof Vector.Leaf leaf) {
      hashNumbers(((Entries.Numbers) leaf.entries()).values(), leaf.id().type(), hashes);
    }
    return hashes;
  }

  /// Text has one spelling for the many kinds of NaN.
  private static void hashNumbers(long[] values, DataType type, long[] hashes) {
    boolean isWide = type instanceof DataType.Decimal;
    boolean isReal = type == Scalar.DOUBLE || type == Scalar.FLOAT32;
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] =
          scramble(
              isWide
                  ? values[2 * i] * BASE + values[2 * i + 1]
                  : isReal
                      ? Double.doubleToLongBits(Double.longBitsToDouble(values[i]))
                      : values[i]);
    }
  }
}
