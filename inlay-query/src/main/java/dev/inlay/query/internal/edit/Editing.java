package dev.inlay.query.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType.Scalar;
import dev.inlay.Format;
import dev.inlay.Source;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.EditLock;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.pipeline.TextLayout;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.text.Syntax;
import dev.inlay.query.Edited;
import dev.inlay.query.internal.cache.Stamp;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.Context;
import dev.inlay.query.internal.tables.Numbering;
import dev.inlay.query.internal.tables.Query;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// One edit from its start to its end. It chooses the way for the table's format, and gives each
/// way what they all need.
public final class Editing {
  /// Takes the rows to append, as the values of the table's columns in their order.
  interface Appender {
    void take(List<Values> columns, int slot);
  }

  final Context context;
  final Source source;
  final Changes changes;
  final Destination destination;
  final Path path;
  final Notes notes = new Notes();
  final Tally tally;
  private List<String> stamp = List.of();

  public Editing(Context context, Source source, Changes changes, Destination destination) {
    if (!(source.inputs() instanceof Inputs.Named named)
        || named.paths().size() != 1
        || !(Files.isRegularFile(named.paths().getFirst())
            || Files.isDirectory(named.paths().getFirst()))) {
      source.inputs().listed().files().forEach(InputFile::size);
      throw Failures.usage("edit takes one file, or one folder of Parquet files.");
    }
    if (source.settings().setsBadRowsAside() || source.settings().filenameColumn() != null) {
      throw Failures.usage("--bad-rows and --filename do not go with edit.");
    }
    this.context = context;
    this.source = source;
    this.changes = changes;
    this.destination = destination;
    this.path = named.paths().getFirst();
    this.tally =
        new Tally(changes, destination instanceof Destination.Nowhere dry ? dry.shownRows() : 0);
  }

  public Edited run() {
    if (isInPlace() && !Files.isWritable(path)) {
      throw Failures.io(name() + " is read-only. Change its mode, or write a copy with -o.");
    }
    try (EditLock _ = isInPlace() ? new EditLock(path) : null) {
      Format format =
          Files.isDirectory(path)
              ? Format.PARQUET
              : new InputFile(path, Map.of()).binaryFormat(source.settings());
      requireSuitableCopy();
      if (format == Format.PARQUET && source.settings().hasTextOptions()) {
        throw Failures.notText();
      }
      stamp = format == Format.SQLITE ? List.of() : stampNow();
      switch (format) {
        case null -> TextEdit.run(this);
        case PARQUET -> {
          if (Files.isDirectory(path)) {
            FolderEdit.run(this);
          } else {
            ParquetEdit.run(this);
          }
        }
        case SQLITE -> DatabaseEdit.run(this);
        default -> Rewrite.run(this, format);
      }
    }
    return tally.report(notes.merged());
  }

  private void requireSuitableCopy() {
    if (destination instanceof Destination.Copy copy) {
      InputFile.requireNoneAt(copy.path(), source.inputs().listed().files());
      InputFile.requireNoneAt(
          copy.path(),
          changes.appended() == null ? List.of() : changes.appended().inputs().listed().files());
      Format named = Format.ofOutput(copy.path().toString());
      Format own = Files.isDirectory(path) ? Format.PARQUET : Format.ofOutput(path.toString());
      if (named != null && own != null && named != own) {
        throw Failures.usage(
            "an edit keeps the format, and -o names "
                + named.extension()
                + ". `inlay convert` changes it afterwards.");
      }
    }
  }

  String name() {
    return Words.printable(path.toString());
  }

  boolean isInPlace() {
    return destination instanceof Destination.InPlace;
  }

  boolean isDry() {
    return destination instanceof Destination.Nowhere;
  }

  StoredFormat.Request requestFor(Path file) {
    return new StoredFormat.Request(
        file, name(), source.settings(), _ -> true, Long.MAX_VALUE, new Notes());
  }

  private List<String> stampNow() {
    return Stamp.of(source.inputs().listed().files());
  }

  /// Refuses to go on if another program has written to the table.
  void requireUnchanged() {
    if (!stampNow().equals(stamp)) {
      throw Failures.io(
          name()
              + " was changed by another program during the edit, and is left as that made it. Try"
              + " again.");
    }
  }

  /// Whether there is no need to write anything.
  boolean isIdle(Patch patch) {
    return !(destination instanceof Destination.Copy)
        && !patch.hasRow()
        && !changes.reshapes()
        && changes.appended() == null;
  }

  /// The file that the edit makes or replaces.
  Path target() {
    return destination instanceof Destination.Copy copy ? copy.path() : path;
  }

  boolean overwrites() {
    return !(destination instanceof Destination.Copy copy) || copy.overwrite();
  }

  /// @param lastStep gets the finished draft before it is published
  Output newOutput(Consumer<Path> lastStep) {
    return isDry()
        ? Output.to(OutputStream.nullOutputStream())
        : Output.at(target(), overwrites(), lastStep.andThen(_ -> requireUnchanged()));
  }

  /// Starts to find the rows that change.
  ///
  /// @param needsAll whether the old values of every column are needed
  Patch patch(Binding table, boolean needsAll, Notes found, Tally counts) {
    boolean isWhole = needsAll || isDry() || changes.reshapes() || changes.appended() != null;
    RowStream rows =
        new RowStream(
            context, Patch.queryOf(changes, table, isWhole, Files.isDirectory(path)), found);
    try {
      return new Patch(changes, rows, emptyColumnsOf(table), counts);
    } catch (RuntimeException | Error e) {
      rows.close();
      throw e;
    }
  }

  /// In JSON nothing but its values gives a column a type, and a number must not become a string.
  private static Set<String> emptyColumnsOf(Binding table) {
    Numbering numbering = requireNonNull(table.numbering());
    TextLayout layout = numbering.isParsed() ? numbering.parsed().layout() : null;
    if (layout == null || layout.source().syntax() != Syntax.JSON) {
      return Set.of();
    }
    Parsed parsed = numbering.parsed();
    return parsed.conversion().schema().columns().stream()
        .filter(
            column ->
                column.type() == Scalar.STRING && column.nulls() == parsed.conversion().rows())
        .map(Column::name)
        .collect(Collectors.toSet());
  }

  /// Runs a query in which a table is `this`.
  RowStream query(String sql, Binding table, Notes found) {
    return new RowStream(context, new Query(sql, List.of(), Map.of(Patch.TABLE, table)), found);
  }

  List<Column> columnsOf(Source table) {
    try (RowStream none = query("FROM this LIMIT 0", Binding.of(table), new Notes())) {
      return none.columns;
    }
  }

  /// Goes through the rows to append. Text is read under the table's types, so that `007` and
  /// `1.50` stay as they are in a column of text.
  void append(List<Column> columns, Appender appender) {
    Source given = changes.appended();
    if (given == null) {
      return;
    }
    Notes found = new Notes();
    ReadSettings.Typing typing = given.settings().typing();
    Source typed =
        Source.of(
            given.inputs(),
            given.settings().withTyping(typing.withRecorded(typing.types(), columns)));
    try (RowStream rows = query("FROM this", Binding.of(typed), found)) {
      requireSameColumns(given, rows.columns, columns, found);
      List<Values> fitted = List.of();
      while (rows.next()) {
        if (rows.slot == 0) {
          fitted =
              columns.stream()
                  .map(
                      column ->
                          rows.values
                              .get(ColumnNames.positionOf("--append", column.name(), rows.columns))
                              .as(column))
                  .toList();
        }
        tally.countAppended(fitted, rows.slot);
        appender.take(fitted, rows.slot);
      }
    }
  }

  /// JSON leaves out the keys that are null.
  private void requireSameColumns(
      Source given, List<Column> read, List<Column> columns, Notes found) {
    boolean isJson =
        given.inputs().listed().files().stream()
            .map(file -> Format.ofOutput(file.path().toString()))
            .anyMatch(format -> format == Format.JSON || format == Format.JSONL);
    Set<String> extra = new LinkedHashSet<>(ColumnNames.of(read));
    Set<String> missing = new LinkedHashSet<>(ColumnNames.of(columns));
    extra.removeIf(
        name -> columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name)));
    missing.removeIf(
        name -> read.stream().anyMatch(column -> column.name().equalsIgnoreCase(name)));
    for (Notes.Finding finding : found.findings()) {
      switch (finding.kind()) {
        case NOT_IN_SCHEMA -> extra.add(requireNonNull(finding.column()));
        case NOT_IN_INPUT ->
            missing.addAll(isJson ? List.of() : List.of(requireNonNull(finding.column())));
        case NOT_TEXT -> {}
        default -> notes.findings().add(finding);
      }
    }
    if (!extra.isEmpty() || !missing.isEmpty()) {
      StringJoiner problem = new StringJoiner(", and ", "they ", "");
      if (!extra.isEmpty()) {
        problem.add("have " + Words.quoteAll(extra) + ", which the table lacks");
      }
      if (!missing.isEmpty()) {
        problem.add("lack " + Words.quoteAll(missing));
      }
      throw Failures.badData(
          "the rows to append",
          problem.toString(),
          "Give them the table's columns, as with `inlay sql`");
    }
  }
}
