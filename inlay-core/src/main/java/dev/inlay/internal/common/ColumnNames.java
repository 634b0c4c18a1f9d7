package dev.inlay.internal.common;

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

  /// Returns the name of an unnamed column, counted from 0.
  public static String positional(int index) {
    return "column" + (index + 1);
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
