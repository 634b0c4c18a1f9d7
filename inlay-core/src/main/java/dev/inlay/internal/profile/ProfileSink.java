package dev.inlay.internal.profile;

import dev.inlay.Column;
import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Count;
import dev.inlay.DataType;
import dev.inlay.Profile;
import dev.inlay.Schema;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.print.ValuePrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Takes a table's batches, and gives its profile.
public final class ProfileSink implements Sink {
  private static final int FIRST_ROWS = 10;

  /// The slots that all columns share for their distinct values, at sixteen bytes each.
  private static final int ALL_SLOTS = 1 << 22;

  private static final int MOST_SLOTS = 1 << 18;
  private static final int FEWEST_SLOTS = 1 << 7;

  private final Ruler ruler;
  private final List<Field> columns = new ArrayList<>();
  private final List<List<@Nullable String>> firstRows = new ArrayList<>();
  private final List<Weighing> weighings = new ArrayList<>();
  private List<Notes.Finding> findings = List.of();

  public ProfileSink(List<Column> table, Ruler ruler) {
    this.ruler = ruler;
    int leaves = leavesOf(new DataType.Struct(table));

    for (Column column : table) {
      columns.add(
          Field.of(
              column,
              Math.clamp(Integer.highestOneBit(ALL_SLOTS / leaves), FEWEST_SLOTS, MOST_SLOTS)));
      weighings.add(new Weighing(leavesOf(column.type())));
    }
  }

  private static int leavesOf(DataType type) {
    int leaves = 0;
    for (DataType child : Types.childrenOf(type)) {
      leaves += leavesOf(child);
    }
    return Math.max(1, leaves);
  }

  @Override
  public Encoder newEncoder() {
    return new Counter();
  }

  @Override
  public long finish(Notes notes) {
    findings = notes.findings();
    return 0;
  }

  /// Returns the profile, once the last batch is in.
  ///
  /// @param stored the sizes of each column's leaves, where the input is Parquet
  public Profile profile(Schema schema, Map<String, List<Long>> stored, int threads) {
    List<Field> shown = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      Field column = columns.get(index);
      List<Field> leaves = column.leaves();
      List<Long> sizes = stored.getOrDefault(column.place.name(), List.of());
      for (int i = 0; i < leaves.size(); i++) {
        leaves.get(i).bytes =
            sizes.size() == leaves.size()
                ? new Count(sizes.get(i), false)
                : weighings.get(index).bytesOf(i);
      }
      column.tree().stream().filter(ProfileSink::isShown).forEach(shown::add);
    }
    Summaries summaries = new Summaries(findings);
    ColumnProfile[] profiles = new ColumnProfile[shown.size()];
    AtomicInteger next = new AtomicInteger();
    Crew.run(
        Math.min(threads, profiles.length),
        List.of(),
        () -> {
          for (int i = next.getAndIncrement(); i < profiles.length; i = next.getAndIncrement()) {
            profiles[i] = summaries.of(shown.get(i));
          }
        });
    return new Profile(schema.rows(), List.of(profiles), firstRows, schema.notes());
  }

  /// The structs in a list have nothing to tell but their nulls.
  private static boolean isShown(Field field) {
    return !(field.type instanceof DataType.Struct)
        || !field.place.isOfItems()
        || field.count() < field.slots;
  }

  private void keepFirstRows(Batch batch) {
    ByteBuilder text = new ByteBuilder();
    List<ValuePrinter> printers = new ArrayList<>();
    for (Field column : columns) {
      printers.add(ValuePrinter.plain(column.type, batch.columns().get(printers.size())));
    }
    for (int row = 0; row < batch.rows() && firstRows.size() < FIRST_ROWS; row++) {
      List<@Nullable String> cells = new ArrayList<>();
      for (ValuePrinter printer : printers) {
        text.setSize(0);
        cells.add(printer.print(row, text) ? Derived.cut(text.bytes(), text.size()) : null);
      }
      firstRows.add(Collections.unmodifiableList(cells));
    }
  }

  @Override
  public void close() {
    ruler.close();
  }

  private final class Counter implements Encoder {
    private final Scratch scratch = new Scratch();
    private final List<Runnable> inOrder = new ArrayList<>();

    @Override
    public void encode(Batch batch, boolean isFirst) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(batch.columns().get(i), batch.rows(), scratch, inOrder);
      }
      inOrder.add(() -> finishWith(batch));
    }

    private void finishWith(Batch batch) {
      if (firstRows.size() < FIRST_ROWS) {
        keepFirstRows(batch);
      }
      for (int i = 0; i < columns.size(); i++) {
        weighings.get(i).add(batch.columns().get(i), batch.rows(), ruler);
      }
    }

    @Override
    public void append() {
      inOrder.forEach(Runnable::run);
      inOrder.clear();
    }
  }
}
