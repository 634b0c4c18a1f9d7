package dev.inlay.query.internal.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Source;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Edits a folder of Parquet files. Only the files with changes are written anew, and rows that
/// come or move get new files in their partitions.
final class FolderEdit {
  private final Editing editing;
  private final Changes changes;
  private final List<InputFile> files;
  private final List<Column> columns;
  private final List<String> keys;
  private final FolderDraft draft;

  private FolderEdit(
      Editing editing, List<InputFile> files, List<Column> columns, FolderDraft draft) {
    this.editing = editing;
    this.changes = editing.changes;
    this.files = files;
    this.columns = columns;
    this.keys = List.copyOf(files.getFirst().folderValues().keySet());
    this.draft = draft;
  }

  static void run(Editing editing) {
    // In the order in which SQL sorts their paths.
    List<InputFile> files =
        editing.source.inputs().listed().files().stream()
            .sorted(
                Comparator.comparing(
                    file -> absolute(file).getBytes(UTF_8), Arrays::compareUnsigned))
            .toList();
    for (InputFile file : files) {
      if (file.binaryFormat(editing.source.settings()) != Format.PARQUET) {
        throw Failures.usage(
            Words.printable(
                file.path()
                    + " is not Parquet, as every file of a folder must be. Edit such files one at a"
                    + " time."));
      }
    }
    List<Column> columns = editing.columnsOf(editing.source);
    editing.changes.requireFit(ColumnNames.of(columns));
    try (FolderDraft draft = new FolderDraft(editing)) {
      new FolderEdit(editing, files, columns, draft).run();
    }
  }

  private static String absolute(InputFile file) {
    return file.path().toAbsolutePath().toString();
  }

  private void run() {
    List<Integer> setKeys =
        keys.stream().map(changes::indexOf).filter(index -> index >= 0).toList();
    requireFit(!setKeys.isEmpty());
    try (Patch patch =
            editing.patch(
                Binding.numbered(editing.source), !setKeys.isEmpty(), new Notes(), editing.tally);
        Newcomers newcomers = new Newcomers(editing.context.store().newPath(".parquet"), columns)) {
      if (editing.isIdle(patch)) {
        return;
      }
      Predicate<Patch> moves =
          row -> setKeys.stream().anyMatch(row::changes) && move(row, newcomers);
      for (InputFile file : files) {
        if (changes.reshapes() || patch.isBefore(absolute(file), Long.MAX_VALUE)) {
          rewrite(file, patch, setKeys.isEmpty() ? null : moves);
        }
      }
      if (patch.hasRow()) {
        throw Failures.changedWhileRead(editing.name());
      }
      editing.append(
          columns,
          (values, slot) -> newcomers.add((column, to) -> values.get(column).copy(slot, to)));
      Source arrived = newcomers.finish();
      if (arrived != null) {
        distribute(arrived);
      }
      draft.publish(files.size());
    }
  }

  private void requireFit(boolean moves) {
    for (InputFile file : files) {
      for (String key : file.folderValues().keySet()) {
        if (!key.equals(changes.nameOf(key))) {
          throw Failures.usage(
              Words.quote(key)
                  + " is in the names of folders. `inlay convert --partition-by` lays the table out"
                  + " anew.");
        }
      }
      if ((moves
              || changes.appended() != null
              || file.folderValues().keySet().stream().anyMatch(key -> changes.indexOf(key) >= 0))
          && !List.copyOf(file.folderValues().keySet()).equals(keys)) {
        throw Failures.usage(
            "the files of "
                + editing.name()
                + " are not all partitioned alike, so a row has no one place. Convert the table"
                + " first.");
      }
    }
    if (moves && changes.reshapes()) {
      throw Failures.usage(
          "setting a partition's column does not go with --add, --drop or --rename. Make two"
              + " edits.");
    }
  }

  private boolean move(Patch row, Newcomers newcomers) {
    newcomers.add(
        (column, to) -> {
          int change = changes.indexOf(columns.get(column).name());
          if (change >= 0) {
            row.copy(change, to);
          } else {
            row.copyOld(ColumnNames.positionOf("--set", columns.get(column).name(), row.old), to);
          }
        });
    return true;
  }

  private void rewrite(InputFile file, Patch patch, @Nullable Predicate<Patch> moves) {
    Path relative = editing.path.relativize(file.path());
    try (Output output = draft.replace(relative);
        ParquetEdit edit = new ParquetEdit(editing, file.path(), patch.added(), output)) {
      for (String column : changes.sets().keySet()) {
        if (Stream.concat(ColumnNames.of(edit.columns()).stream(), keys.stream())
            .noneMatch(column::equalsIgnoreCase)) {
          throw Failures.badData(
              Words.printable(file.path().toString()),
              "it has no column " + Words.quote(column) + " to set",
              "Convert the table first, so that every file has it");
        }
      }
      edit.patch(patch, absolute(file), moves);
      if (edit.finish() == 0) {
        draft.markEmpty(relative);
      }
    }
  }

  /// Each new file is laid out as the folder's first is.
  private void distribute(Source arrived) {
    Path model = files.getFirst().path();
    List<String> known =
        Stream.concat(ColumnNames.of(editing.columnsOf(Inlay.read(model))).stream(), keys.stream())
            .map(ColumnNames::fold)
            .toList();
    List<Column> lacking =
        columns.stream()
            .filter(column -> !known.contains(ColumnNames.fold(column.name())))
            .toList();
    String order = SqlText.names(Stream.concat(keys.stream(), Stream.of(View.ROW)).toList(), ", ");
    try (RowStream rows =
        editing.query("FROM this ORDER BY " + order, Binding.numbered(arrived), new Notes())) {
      for (boolean more = rows.next(); more; ) {
        List<@Nullable String> partition = partitionOf(rows);
        try (Output output = draft.add(folderOf(partition));
            ParquetEdit edit = new ParquetEdit(editing, model, lacking, output)) {
          List<Integer> positions =
              edit.columns().stream()
                  .map(column -> ColumnNames.positionOf("--append", column.name(), rows.columns))
                  .toList();
          for (; more && partitionOf(rows).equals(partition); more = rows.next()) {
            edit.append(positions.stream().map(rows.values::get).toList(), rows.slot);
          }
          edit.finish();
        }
      }
    }
  }

  private List<@Nullable String> partitionOf(RowStream rows) {
    List<@Nullable String> values = new ArrayList<>();
    keys.forEach(
        key ->
            values.add(
                rows.values
                    .get(ColumnNames.positionOf("--set", key, rows.columns))
                    .text(rows.slot)));
    return values;
  }

  /// A partition that is there keeps its folder, however that is escaped.
  private Path folderOf(List<@Nullable String> partition) {
    for (InputFile file : keys.isEmpty() ? List.<InputFile>of() : files) {
      if (new ArrayList<>(file.folderValues().values()).equals(partition)) {
        return requireNonNull(editing.path.relativize(file.path()).getParent());
      }
    }
    Path folder = Path.of("");
    for (int i = 0; i < keys.size(); i++) {
      folder = folder.resolve(HiveNames.folder(keys.get(i), partition.get(i), false));
    }
    return folder;
  }
}
