package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.Inlay;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.common.SqlText;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.duck.EngineException;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.Outline;
import dev.inlay.query.internal.sql.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes each table that a query names into a view of that very name. So the user's text runs as it
/// is, and DuckDB's own readers of text are never asked.
final class Catalog {
  private final Session session;
  private final Database database;
  private final Query query;
  private final Notes notes;
  private final List<Path> temporary;
  private final Map<String, View> views = new LinkedHashMap<>();

  /// The name that each view was made for, by the view's own, which is in any letter case.
  private final Map<String, String> created = new HashMap<>();

  /// The Parquet inputs, with what is needed of each.
  private final Map<Path, Needs> parquetInputs = new LinkedHashMap<>();

  /// @param temporary takes the files to remove after the query
  Catalog(Session session, Database database, Query query, Notes notes, List<Path> temporary) {
    this.session = session;
    this.database = database;
    this.query = query;
    this.notes = notes;
    this.temporary = temporary;
  }

  /// @param export the output, if there is one, which must be none of the inputs
  void declare(Outline outline, Statement statement, @Nullable Export export) {
    for (Outline.Mention mention : outline.mentions()) {
      String name = mention.name();
      try {
        if (!views.containsKey(name)) {
          views.put(name, viewOf(bindingOf(name), outline.needsOf(name), export));
        }
        create(mention, requireNonNull(views.get(name)));
      } catch (EngineException e) {
        throw e.toFailure(
            query.tables().containsKey(name) ? soleInput() : Words.printable(name) + ": ", "");
      }
      if (mention.end() >= 0 && outline.mayUseAsAlias(mention.stem())) {
        statement.insert(mention.end(), " AS " + SqlText.name(mention.stem()));
      }
    }
  }

  private Binding bindingOf(String name) {
    Binding bound = query.tables().get(ColumnNames.fold(name));
    if (bound != null) {
      return bound;
    }
    if (name.contains("://")) {
      throw Failures.usage(
          Words.quote(name)
              + " is no local file, and Inlay does not use the network. Download it first.");
    }
    // No shell expands a name inside a query.
    String path =
        name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name;
    return Binding.of(Inlay.read(Path.of(path)).with(session.options()));
  }

  private View viewOf(Binding binding, Needs needs, @Nullable Export export) {
    Inputs inputs = binding.source().inputs();
    ReadSettings settings = binding.source().settings();
    List<String> passedOver = new ArrayList<>();
    List<InputFile> files =
        inputs instanceof Inputs.Named named
            ? InputFile.list(named.paths(), passedOver)
            : List.of();
    if (export != null) {
      export.requireApartFrom(files, settings);
    }
    if (!session.store().holdsParquet(inputs, settings, files)) {
      ParsedTable table = session.store().parse(binding, files, needs, notes, temporary);
      Notes found = new Notes();
      found.findings().addAll(table.manifest().findings());
      if (!needs.isAll()) {
        found.keepColumns(Wanted.anyOf(needs.names())::hasKey);
      }
      notes.findings().addAll(found.findings());
      return View.of(table);
    }
    if (inputs instanceof Inputs.Streamed pipe) {
      files = List.of(new InputFile(session.store().spool(pipe), Map.of()));
    }
    if (settings.hasTextOptions()) {
      notes.add(
          NoteKind.NOT_TEXT,
          inputs instanceof Inputs.Streamed pipe
              ? pipe.name()
              : Words.printable(files.getFirst().path().toString()));
    }
    for (String file : passedOver) {
      notes.add(NoteKind.PASSED_OVER, file);
    }
    for (InputFile file : files) {
      parquetInputs.merge(file.path(), needs, (_, _) -> Needs.ALL);
    }
    return new ParquetTable(files, database, needs).view();
  }

  /// Without quotes, `a.csv` is a table in a schema, and `a.csv.gz` one in another database.
  private void create(Outline.Mention mention, View view) {
    List<String> parts = mention.parts();
    String qualified = SqlText.names(parts, ".");
    String earlier = created.putIfAbsent(ColumnNames.fold(qualified), mention.name());
    if (earlier != null) {
      requireSameFile(earlier, mention.name());
      return;
    }
    if (parts.size() > 3) {
      throw Failures.usage(
          "put the file's name in quotes: " + Words.printable(SqlText.literal(mention.name())));
    }
    if (parts.size() == 3) {
      database.execute("ATTACH IF NOT EXISTS ':memory:' AS " + SqlText.name(parts.getFirst()));
    }
    if (parts.size() > 1) {
      database.execute(
          "CREATE SCHEMA IF NOT EXISTS " + SqlText.names(parts.subList(0, parts.size() - 1), "."));
    }
    database.execute("CREATE VIEW " + qualified + " AS " + view.select());
  }

  private void requireSameFile(String earlier, String name) {
    if (!earlier.equals(name) && !query.tables().containsKey(ColumnNames.fold(name))) {
      throw Failures.usage(
          Words.printable(
              "SQL takes '"
                  + earlier
                  + "' and '"
                  + name
                  + "' for one table. Write one as './"
                  + name
                  + "'."));
    }
  }

  /// Returns the files that the views read, as DuckDB will ask for them.
  List<String> paths() {
    List<String> paths = new ArrayList<>();
    for (View view : views.values()) {
      for (Path file : view.files()) {
        paths.add(file.toAbsolutePath().toString());
        paths.add(View.patternOf(file));
      }
    }
    return paths;
  }

  /// Returns the name of the only Parquet input and a colon, or else nothing.
  String soleInput() {
    return views.size() <= 1 && parquetInputs.size() == 1
        ? Words.printable(parquetInputs.keySet().iterator().next() + ": ")
        : "";
  }

  void verifyChecksums() {
    parquetInputs.forEach(PageChecksums::verify);
  }

  /// Returns the metadata of all the files, with the first value of each key.
  Map<String, String> metadata() {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (View view : views.values()) {
      for (Path file : view.files()) {
        ParquetFooter.read(file, false).metadata().forEach(metadata::putIfAbsent);
      }
    }
    return metadata;
  }
}
