package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.Format;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SchemaFile;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.io.Stretch;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Opens the inputs of one job, whatever their formats, and removes what that left on disk.
final class Opening implements AutoCloseable {
  private final ReadSettings settings;
  private final Wanted wanted;
  private @Nullable ScratchFolder spools;
  private @Nullable ScratchFile allCells;

  /// What is to be said of the files.
  final Notes notes = new Notes();

  Opening(ReadSettings settings, Wanted wanted) {
    this.settings = settings;
    this.wanted = wanted;
  }

  /// Returns the table of a binary stream, or null for text.
  @Nullable StoredTable stored(Inputs.Streamed pipe) {
    Format format = pipe.binaryFormat(settings);
    return format == null ? null : open(format, spool(pipe.stream(), pipe.name()), pipe.name());
  }

  /// Returns the table of a binary file, or null for text. For any thread.
  @Nullable StoredTable stored(InputFile file) {
    Format format = file.binaryFormat(settings);
    String name = file.path().toString();
    if (format == null || file.size() >= 0) {
      return format == null ? null : open(format, file.path(), name);
    }
    try (InputStream pipe = new FileInputStream(name)) {
      return open(format, spool(pipe, name), name);
    } catch (IOException e) {
      throw Failures.io("read", name, e);
    }
  }

  private synchronized Path spool(InputStream stream, String name) {
    spools = spools != null ? spools : ScratchFolder.temporary();
    return spools.spool(stream, name);
  }

  private StoredTable open(Format format, Path file, String name) {
    Notes own = new Notes();
    StoredTable table =
        StoredFormat.of(format)
            .open(
                new StoredFormat.Request(
                    file, Words.printable(name), settings, wanted::hasKey, wanted.rows(), own));
    synchronized (notes) {
      notes.findings().addAll(own.findings());
    }
    return table;
  }

  /// Returns a file as text, which the cells of a sheet become too.
  Input text(InputFile file) {
    return stored(file) instanceof StoredTable.Cells cells
        ? text(cells)
        : Input.ofFile(file.path(), settings.encoding());
  }

  /// The cells of all inputs share the file of the first, so that thousands do not keep one open
  /// each.
  synchronized Input text(StoredTable.Cells cells) {
    ScratchFile csv = cells.csv();
    long start = allCells == null ? 0 : allCells.size();
    if (allCells == null) {
      allCells = csv;
    } else {
      try (csv) {
        allCells.copyFrom(csv, 0, csv.size());
      }
    }
    return Input.ofCells(new Stretch(allCells, start, csv.size()), cells.name(), cells.names());
  }

  /// Returns the settings with the types that a file settles, under any that the user forces.
  static ReadSettings withTypes(
      ReadSettings settings, List<String> names, Map<String, DataType> types) {
    ReadSettings.Typing given = settings.typing();
    if (!given.schema().isEmpty() || given.text() || types.isEmpty()) {
      return settings;
    }
    List<Column> schema = new ArrayList<>();
    Map<String, DataType> forced = new LinkedHashMap<>(types);
    if (given.narrow()) {
      forced.values().removeIf(type -> type == Scalar.INT64);
    }
    // A schema, unlike `--type`, can tell a name with a dot from a field.
    if (forced.size() == names.size()) {
      for (String name : names) {
        schema.add(new Column(name, requireNonNull(forced.remove(name)), 0, null));
      }
    }
    forced.putAll(given.types());
    return settings.withTyping(given.withRecorded(forced, schema));
  }

  /// Returns the settings with what the schema file beside fixed-width text says, if there is one.
  static ReadSettings withSchemaBeside(ReadSettings settings, InputFile file) {
    Path beside = file.schemaBeside(settings);
    if (beside == null) {
      return settings;
    }
    List<Column> columns = SchemaFile.read(beside);
    Map<String, DataType> types = new LinkedHashMap<>();
    for (Column column : columns) {
      types.put(column.name(), column.type());
    }
    return withTypes(
        settings.withFixed(SchemaFile.readLayout(beside)), ColumnNames.of(columns), types);
  }

  @Override
  public synchronized void close() {
    try (ScratchFolder _ = spools;
        ScratchFile _ = allCells) {
      spools = null;
      allCells = null;
    }
  }
}
