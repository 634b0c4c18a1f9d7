package dev.inlay.query.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Inlay;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.PandasIndex;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.PartitionColumn;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.parquet.ParquetSplicer;
import dev.inlay.internal.parquet.SchemaTree;
import dev.inlay.internal.pipeline.DictionaryCoder;
import dev.inlay.internal.pipeline.Metadata;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.View;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Writes one Parquet file anew. Only the chunks in which something changes are decoded.
final class ParquetEdit implements AutoCloseable {
  private static final int APPENDED_VALUES_PER_GROUP = 2_000_000;

  private final Editing editing;
  private final FooterReader footer;
  private final ParquetSplicer splicer;

  /// The file's columns that are kept, under their old names, and then the added ones.
  private final List<Column> columns = new ArrayList<>();

  private final int ownColumns;
  private final VectorBuilder rows;
  private final Map<String, String> metadata;

  static void run(Editing editing) {
    try (Patch patch =
        editing.patch(Binding.numbered(editing.source), false, new Notes(), editing.tally)) {
      List<Column> all = editing.columnsOf(editing.source);
      editing.changes.requireFit(ColumnNames.of(all));
      if (editing.isIdle(patch)) {
        return;
      }
      try (Output output = editing.newOutput(_ -> {});
          ParquetEdit file = new ParquetEdit(editing, editing.path, patch.added(), output)) {
        file.patch(patch, null, null);
        editing.append(file.columns, file::append);
        file.finish();
      }
    }
  }

  ParquetEdit(Editing editing, Path file, List<Column> added, Output output) {
    this.editing = editing;
    this.footer = FooterReader.read(file, true);
    this.metadata = footer.metadata();
    requireNoHiddenIndex();
    List<Column> read = editing.columnsOf(Inlay.read(file));
    List<ParquetSplicer.Field> fields = new ArrayList<>();
    int leaf = 0;
    int position = 0;
    for (SchemaTree tree : SchemaTree.of(requireNonNull(footer.content().getSchema())).children()) {
      Column column = read.get(position++);
      String name = editing.changes.nameOf(column.name());
      if (name != null) {
        columns.add(column);
        fields.add(
            new ParquetSplicer.Field(name.equals(column.name()) ? tree : tree.named(name), leaf));
      }
      leaf += tree.leafCount();
    }
    this.ownColumns = columns.size();
    for (Column column : added) {
      columns.add(column);
      fields.add(new ParquetSplicer.Field(SchemaTree.of(column), -1));
    }
    if (editing.changes.reshapes() || !added.isEmpty()) {
      dropSchemas(read);
    }
    this.rows = VectorBuilder.ofTable(columns);
    this.splicer =
        new ParquetSplicer(file, footer.content(), fields, output, new DictionaryCoder()::coded);
  }

  List<Column> columns() {
    return columns;
  }

  private void requireNoHiddenIndex() {
    PandasIndex index = PandasIndex.in(metadata);
    Changes changes = editing.changes;
    if (index != null
        && index.fits(footer.content().getNum_rows())
        && (changes.deletes()
            || changes.reshapes()
            || changes.appended() != null
            || changes.indexOf(index.name()) >= 0
            || Files.isDirectory(editing.path))) {
      throw Failures.badData(
          Words.printable(footer.file().toString()),
          "pandas keeps its index "
              + Words.quote(index.name())
              + " in the metadata alone, where this edit would lose it",
          "`inlay convert` to another Parquet file makes it a column");
    }
  }

  private void dropSchemas(List<Column> before) {
    Notes found = new Notes();
    Metadata.dropSchemas(
        metadata,
        before.stream()
            .map(Column::name)
            .filter(name -> !name.equals(editing.changes.nameOf(name)))
            .toList(),
        found);
    found.findings().stream()
        .filter(finding -> !editing.notes.findings().contains(finding))
        .forEach(editing.notes.findings()::add);
    List<PartitionColumn> partitions = PartitionColumn.in(metadata);
    List<String> order = new ArrayList<>(ColumnNames.of(before));
    partitions.stream()
        .sorted(Comparator.comparingInt(PartitionColumn::position))
        .forEach(key -> order.add(Math.clamp(key.position(), 0, order.size()), key.name()));
    order.removeIf(name -> editing.changes.nameOf(name) == null);
    metadata.computeIfPresent(
        PartitionColumn.KEY,
        (_, _) ->
            PartitionColumn.toJson(
                partitions.stream()
                    .map(
                        key ->
                            new PartitionColumn(key.name(), key.type(), order.indexOf(key.name())))
                    .toList()));
  }

  /// Takes the file's row groups over, under the patch.
  ///
  /// @param path as the patch knows the file; null for the only one
  /// @param moves takes the rows that leave for another file, where any can
  void patch(Patch patch, @Nullable String path, @Nullable Predicate<Patch> moves) {
    List<Merger.Target> targets = new ArrayList<>();
    List<String> read = new ArrayList<>();
    int[] targetOf = new int[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      int change =
          i < ownColumns
              ? editing.changes.indexOf(columns.get(i).name())
              : editing.changes.sets().size() + i - ownColumns;
      boolean isBuilt = change >= 0 || patch.deletes() || moves != null;
      targetOf[i] = isBuilt ? targets.size() : -1;
      if (isBuilt) {
        targets.add(new Merger.Target(rows.child(i), i < ownColumns ? read.size() : -1, change));
      }
      if (isBuilt && i < ownColumns) {
        read.add(columns.get(i).name());
      }
    }
    takeGroups(
        patch,
        path,
        new Merger(patch, path, targets, moves != null ? moves : Patch::deletes),
        read,
        targetOf);
  }

  /// One query reads on for as long as one row group after another has changes.
  private void takeGroups(
      Patch patch, @Nullable String path, Merger merger, List<String> read, int[] targetOf) {
    RowStream old = null;
    try {
      long first = 0;
      for (RowGroup group : requireNonNull(footer.content().getRow_groups())) {
        int count = Math.toIntExact(group.getNum_rows());
        if (count > 0 && (ownColumns < columns.size() || patch.isBefore(path, first + count))) {
          old = old != null || read.isEmpty() ? old : rowsFrom(first, read);
          rewrite(group, merger.merge(old, first, count), merger, targetOf);
        } else if (count > 0) {
          try (RowStream _ = old) {
            old = null;
          }
          splicer.add(group, count, Collections.nCopies(columns.size(), null));
        }
        first += count;
      }
    } finally {
      if (old != null) {
        old.close();
      }
    }
  }

  private RowStream rowsFrom(long first, List<String> read) {
    return editing.query(
        "SELECT "
            + SqlText.names(read, ", ")
            + " FROM this WHERE "
            + SqlText.name(View.ROW)
            + " >= "
            + first,
        Binding.numbered(Inlay.read(footer.file())),
        new Notes());
  }

  private void rewrite(RowGroup group, int taken, Merger merger, int[] targetOf) {
    if (taken != group.getNum_rows()) {
      throw Failures.damaged(
          Words.printable(footer.file().toString()),
          "a row group has fewer rows than its footer says");
    }
    List<@Nullable Vector> fresh = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      fresh.add(
          merger.kept < taken
                  || i >= ownColumns
                  || (targetOf[i] >= 0 && merger.changed.get(targetOf[i]))
              ? rows.child(i).vector()
              : null);
    }
    if (merger.kept > 0) {
      splicer.add(group, merger.kept, fresh);
    }
    rows.clear();
  }

  /// Adds a row at the end.
  ///
  /// @param values of the [#columns]
  void append(List<Values> values, int slot) {
    rows.addStruct();
    for (int i = 0; i < columns.size(); i++) {
      values.get(i).copy(slot, rows.child(i));
    }
    if (rows.slots() >= APPENDED_VALUES_PER_GROUP / columns.size()) {
      flush();
    }
  }

  private void flush() {
    if (rows.slots() > 0) {
      splicer.add(null, rows.slots(), new ArrayList<>(rows.batch().columns()));
    }
    rows.clear();
  }

  /// Publishes the file, and returns its rows.
  long finish() {
    flush();
    splicer.finish(metadata);
    return splicer.rows();
  }

  @Override
  public void close() {
    splicer.close();
  }
}
