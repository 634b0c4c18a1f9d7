package dev.inlay.query.internal.edit;

import dev.inlay.Source;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What an edit is asked to do.
public record Changes(
    Map<String, Sql> sets,
    boolean deletes,
    @Nullable Sql condition,
    Map<String, Sql> adds,
    List<String> drops,
    Map<String, String> renames,
    @Nullable Source appended) {
  /// An expression, with the values of its question marks.
  public record Sql(String text, List<@Nullable Object> parameters) {}

  public Changes {
    boolean reshapes = !adds.isEmpty() || !drops.isEmpty() || !renames.isEmpty();
    refuse(
        !reshapes && sets.isEmpty() && !deletes && appended == null,
        "say what to change: --set, --delete, --append, --add, --drop or --rename.");
    refuse(
        deletes && condition == null,
        "--delete needs --where. To delete every row, add --where true.");
    refuse(
        deletes && !(sets.isEmpty() && adds.isEmpty()),
        "--delete does not go with --set or --add, as they share one --where. Make two edits.");
    refuse(
        condition != null && sets.isEmpty() && adds.isEmpty() && !deletes,
        "--where chooses the rows of --set, --delete or --add. Add one, or leave it out.");
    refuse(
        appended != null && reshapes,
        "--append does not go with --add, --drop or --rename. Make two edits.");
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw Failures.usage(message);
    }
  }

  boolean picksRows() {
    return deletes || !sets.isEmpty() || !adds.isEmpty();
  }

  boolean reshapes() {
    return !adds.isEmpty() || !drops.isEmpty() || !renames.isEmpty();
  }

  /// Returns the expressions in the order in which a query has them.
  List<Sql> expressions() {
    return Stream.of(sets.values().stream(), adds.values().stream(), Stream.ofNullable(condition))
        .flatMap(each -> each)
        .toList();
  }

  boolean mentions(String pattern) {
    return expressions().stream()
        .anyMatch(
            sql -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(sql.text).find());
  }

  /// Returns a column's name after the edit, or null if it is dropped.
  @Nullable String nameOf(String column) {
    if (drops.stream().anyMatch(column::equalsIgnoreCase)) {
      return null;
    }
    return renames.entrySet().stream()
        .filter(rename -> rename.getKey().equalsIgnoreCase(column))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(column);
  }

  /// Returns which of the new values is a column's, or -1. Those that are set come first.
  int indexOf(String column) {
    return sets.keySet().stream().map(ColumnNames::fold).toList().indexOf(ColumnNames.fold(column));
  }

  /// Refuses changes that a table with these columns cannot take.
  void requireFit(List<String> columns) {
    ColumnNames.requireAmong("--set", List.copyOf(sets.keySet()), columns);
    ColumnNames.requireAmong("--drop", drops, columns);
    ColumnNames.requireAmong("--rename", List.copyOf(renames.keySet()), columns);
    for (String column :
        Stream.concat(sets.keySet().stream(), renames.keySet().stream()).toList()) {
      refuse(nameOf(column) == null, Words.quote(column) + " is both changed and dropped.");
    }
    Set<String> after = new HashSet<>();
    for (String name :
        Stream.concat(
                columns.stream().map(this::nameOf).filter(Objects::nonNull), adds.keySet().stream())
            .toList()) {
      refuse(
          !after.add(ColumnNames.fold(name)),
          "the table would have two columns named "
              + Words.quote(name)
              + ". Choose another name; --set changes a column.");
    }
    for (String name : Stream.concat(renames.values().stream(), adds.keySet().stream()).toList()) {
      refuse(
          name.isEmpty() || !name.equals(name.strip()),
          "a column's name is not empty and has no outer spaces; not " + Words.quote(name) + ".");
    }
    refuse(after.size() == adds.size(), "--drop names every column.");
  }
}
