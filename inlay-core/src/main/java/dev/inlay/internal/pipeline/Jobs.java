package dev.inlay.internal.pipeline;

import dev.inlay.Format;
import dev.inlay.Schema;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.fixed.FixedSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.stored.StoredTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The jobs that need no SQL, from start to finish: on text, or on one binary file.
public final class Jobs {
  private Jobs() {}

  /// Returns the wanted columns, with the notes about them and about the rows.
  public static Schema describe(Inputs inputs, ReadSettings settings, Wanted wanted) {
    return run(inputs.listed(), settings, wanted, null).conversion().schema();
  }

  public static Parsed convert(Inputs inputs, ReadSettings settings, Wanted wanted, Export export) {
    Inputs listed = inputs.listed();
    export.requireApartFrom(listed.files(), settings);
    return run(
        listed,
        export.rangeBytes() > 0 ? settings.withRangeBytes(export.rangeBytes()) : settings,
        wanted,
        export);
  }

  /// Types cells that have been read already, and closes their file.
  public static Parsed convert(StoredTable.Cells cells, ReadSettings settings, Export export) {
    try (Opening opening = new Opening(settings, Wanted.ALL)) {
      Input text = opening.text(cells);
      return new TextJob(
              List.of(new Member(() -> text, text.storedSize(), Map.of())),
              Opening.withTypes(settings, cells.names(), cells.types()),
              Wanted.ALL,
              opening.notes)
          .run(export);
    }
  }

  /// Returns the settings that read just some rows, or null if only reading on can find them.
  public static @Nullable ReadSettings seeking(
      Inputs listed, ReadSettings settings, long firstRow, long lastRow) {
    if (listed.files().size() != 1
        || settings.setsLines()
        || settings.setsBadRowsAside()
        || listed.needEngine(settings)) {
      return null;
    }
    InputFile file = listed.files().getFirst();
    FixedLayout.Recorded recorded = Opening.withSchemaBeside(settings, file).fixed().recorded();
    if (recorded == null || file.size() < 0 || file.binaryFormat(settings) != null) {
      return null;
    }
    try (Input input = Input.ofFile(file.path(), settings.encoding())) {
      return Formats.mayBeFixed(input.extension(), settings) && FixedSource.canSeek(input, recorded)
          ? settings.withSpan(new ReadSettings.Span(firstRow - 1, lastRow))
          : null;
    }
  }

  /// @param export null where only the schema is wanted
  private static Parsed run(
      Inputs inputs, ReadSettings settings, Wanted wanted, @Nullable Export export) {
    List<InputFile> files = inputs.files();
    Path badRows = settings.run().badRows();
    if (badRows != null) {
      InputFile.requireNoneAt(badRows, files);
    }
    if (!wanted.sharesOptions()) {
      requireUse(settings.table(), "--table", Format.SQLITE, inputs, settings);
      requireUse(settings.sheet(), "--sheet", Format.XLSX, inputs, settings);
    }
    try (Opening opening = new Opening(settings, wanted)) {
      for (String file : inputs.passedOver()) {
        opening.notes.add(NoteKind.PASSED_OVER, file);
      }
      StoredTable stored =
          inputs instanceof Inputs.Streamed pipe
              ? opening.stored(pipe)
              : files.size() == 1 ? opening.stored(files.getFirst()) : null;
      if (stored instanceof StoredTable.Typed typed) {
        try (typed) {
          return TypedJob.run(typed, settings, wanted, export, opening.notes);
        }
      }
      ReadSettings recorded =
          stored instanceof StoredTable.Cells cells
              ? Opening.withTypes(settings, cells.names(), cells.types())
              : files.size() == 1 ? Opening.withSchemaBeside(settings, files.getFirst()) : settings;
      return new TextJob(
              membersOf(inputs, stored, opening, settings), recorded, wanted, opening.notes)
          .run(export);
    }
  }

  private static void requireUse(
      @Nullable String value, String option, Format format, Inputs inputs, ReadSettings settings) {
    if (value != null
        && !(inputs instanceof Inputs.Streamed pipe
            ? pipe.binaryFormat(settings) == format
            : inputs.files().stream().anyMatch(file -> file.binaryFormat(settings) == format))) {
      throw Failures.usage(
          option
              + " is for "
              + format.extension()
              + " only. Leave it out, or set the format with --from or --to.");
    }
  }

  /// @param sole the table of the only input, if that is binary
  private static List<Member> membersOf(
      Inputs inputs, @Nullable StoredTable sole, Opening opening, ReadSettings settings) {
    List<Member> members = new ArrayList<>();
    Input cells = sole instanceof StoredTable.Cells table ? opening.text(table) : null;
    if (inputs instanceof Inputs.Streamed pipe) {
      members.add(
          new Member(
              () ->
                  cells != null
                      ? cells
                      : Input.ofStream(pipe.stream(), pipe.name(), settings.encoding()),
              cells != null ? cells.storedSize() : -1,
              constantsOf(pipe.name(), Map.of(), settings)));
    }
    for (InputFile file : inputs.files()) {
      members.add(
          new Member(
              () -> cells != null ? cells : opening.text(file),
              cells != null ? cells.storedSize() : file.size(),
              constantsOf(file.path().toString(), file.folderValues(), settings)));
    }
    return members;
  }

  private static Map<String, @Nullable String> constantsOf(
      String name, Map<String, @Nullable String> folderValues, ReadSettings settings) {
    Map<String, @Nullable String> constants = new LinkedHashMap<>(folderValues);
    String column = settings.filenameColumn();
    if (column != null && constants.containsKey(column)) {
      throw Failures.filenameTaken(name, column);
    }
    if (column != null) {
      constants.put(column, name);
    }
    return constants;
  }
}
