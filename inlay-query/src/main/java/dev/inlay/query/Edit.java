package dev.inlay.query;

import dev.inlay.Inlay;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.edit.Changes;
import dev.inlay.query.internal.edit.Destination;
import dev.inlay.query.internal.edit.Editing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A change to a table that is being set up (`inlay edit`). It changes what was asked and nothing
/// else, and leaves either the old table or the new one, whatever happens.
///
/// ```java
/// Edited done = Edit.of(Path.of("people.csv")).set("rank", "?", "Lieutenant").where("id = ?", 7).apply();
/// ```
///
/// Expressions are SQL over the table as it was, which a subquery knows as `this`. Give values as
/// parameters, for the `?` in them.
public final class Edit {
  private final Source table;
  private final Map<String, Changes.Sql> sets = new LinkedHashMap<>();
  private final Map<String, Changes.Sql> adds = new LinkedHashMap<>();
  private final List<String> drops = new ArrayList<>();
  private final Map<String, String> renames = new LinkedHashMap<>();
  private Changes.@Nullable Sql condition;
  private @Nullable Source appended;
  private boolean deletes;

  private Edit(Source table) {
    this.table = table;
  }

  /// Starts an edit of a file, or of a folder of Parquet files.
  public static Edit of(Path table) {
    return of(Inlay.read(table));
  }

  /// The same, with options for reading it.
  public static Edit of(Source table) {
    return new Edit(table);
  }

  /// Gives a column new values, which must fit its type (`--set`).
  public Edit set(String column, String expression, @Nullable Object... parameters) {
    return put(sets, column, new Changes.Sql(expression, Table.listOf(parameters)), "--set");
  }

  /// Adds a column at the end (`--add`). It is null in the rows that [#where] leaves out.
  public Edit add(String column, String expression, @Nullable Object... parameters) {
    return put(adds, column, new Changes.Sql(expression, Table.listOf(parameters)), "--add");
  }

  /// Gives a column another name (`--rename`).
  public Edit rename(String column, String name) {
    return put(renames, column, name, "--rename");
  }

  private <T> Edit put(Map<String, T> all, String column, T value, String option) {
    if (all.keySet().stream().anyMatch(column::equalsIgnoreCase)) {
      throw Failures.usage(option + " names " + Words.quote(column) + " twice.");
    }
    all.put(column, value);
    return this;
  }

  /// Removes columns (`--drop`).
  public Edit drop(String... columns) {
    drops.addAll(List.of(columns));
    return this;
  }

  /// Removes the rows that [#where] chooses (`--delete`).
  public Edit delete() {
    deletes = true;
    return this;
  }

  /// Chooses the rows to set, delete or add values to (`--where`).
  public Edit where(String sql, @Nullable Object... parameters) {
    if (condition != null) {
      throw Failures.usage("an edit has one condition. Join several with AND.");
    }
    condition = new Changes.Sql(sql, Table.listOf(parameters));
    return this;
  }

  /// Adds the rows of another table, which has the same columns in any order (`--append`).
  public Edit append(Source rows) {
    if (appended != null) {
      throw Failures.usage("an edit appends one table, which may be of several files.");
    }
    appended = rows;
    return this;
  }

  /// Changes the table. Another edit of it is waited for.
  public Edited apply() {
    return run(new Destination.InPlace());
  }

  /// Writes the changed table elsewhere, in the same format (`-o`).
  public Edited to(Path output, boolean overwrite) {
    return run(new Destination.Copy(output, overwrite));
  }

  /// Does everything but keep the result, and gives up to so many changed rows (`--dry-run`).
  public Edited dryRun(int mostRows) {
    return run(new Destination.Nowhere(mostRows));
  }

  private Edited run(Destination destination) {
    Changes changes = new Changes(sets, deletes, condition, adds, drops, renames, appended);
    int threads = table.settings().run().threads();
    try (Workspace workspace = Workspace.builder().noCache().threads(threads).frugal().open()) {
      return new Editing(workspace.context(), table, changes, destination).run();
    }
  }
}
