package dev.inlay.internal.common;

import dev.inlay.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Makes names unique in any letter case, since SQL engines and Spark ignore case.
public final class ColumnNames {
  private ColumnNames() {}

  public static List<String> of(List<Column> columns) {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
    }
    return names;
  }

  /// Gives each repeat the first `_2`, `_3`, ... that no other name has.
  public static List<String> unique(List<String> names) {
    Set<String> taken = new HashSet<>();
    for (String name : names) {
      taken.add(fold(name));
    }
    Map<String, Integer> lastNumber = new HashMap<>();
    List<String> unique = new ArrayList<>();
    for (String name : names) {
      Integer last = lastNumber.putIfAbsent(fold(name), 1);
      if (last == null) {
        unique.add(name);
        continue;
      }
      int number = last + 1;
      while (!taken.add(fold(name + "_" + number))) {
        number++;
      }
      lastNumber.put(fold(name), number);
      unique.add(name + "_" + number);
    }
    return unique;
  }

  /// The same, with a note of each name that changes.
  ///
  /// @param prefix the dotted path of their struct and a dot; empty for a table's columns
  public static List<String> unique(List<String> given, String prefix, Notes notes) {
    List<String> names = unique(given);
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).equals(given.get(i))) {
        notes.addColumn(
            NoteKind.RENAMED, prefix + given.get(i), "now " + Words.printable(names.get(i)));
      }
    }
    return names;
  }

  /// Returns the name of an unnamed column, counted from 0.
  public static String positional(int index) {
    return "column" + (index + 1);
  }

  /// Returns the name that a repeat had before [#unique] numbered it, if it is one.
  public static String withoutNumber(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end < name.length() && name.startsWith("_", end - 1) ? name.substring(0, end - 1) : name;
  }

  /// Refuses an option that names a column that is not there.
  public static void requireAmong(String option, List<String> asked, List<String> names) {
    Set<String> folded = new HashSet<>();
    for (String name : names) {
      folded.add(fold(name));
    }
    for (String name : asked) {
      if (!folded.contains(fold(name))) {
        throw Failures.noSuchColumn(option, name, names);
      }
    }
  }

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /// Finds the column that an option names, in any letter case.
  public static int positionOf(String option, String name, List<Column> columns) {
    for (int position = 0; position < columns.size(); position++) {
      if (fold(columns.get(position).name()).equals(fold(name))) {
        return position;
      }
    }
    throw Failures.noSuchColumn(option, name, of(columns));
  }
}
