package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;

/// Types a few rows in memory, for the choices that precede reading: which separator, whether there
/// is a header, which way round an array of arrays is.
public final class Trial {
  private Trial() {}

  /// Returns keys for columns, which no option can name.
  public static List<String> keys(int width) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      keys.add("\0" + i);
    }
    return keys;
  }

  /// Returns the evidence of rows whose columns have these keys. An empty cell is null.
  public static Evidence evidenceOf(
      List<List<String>> rows, List<String> keys, Syntax syntax, ValueRules rules) {
    TextTable table = new TextTable(rules.options(), syntax);
    List<TextNode> columns = new ArrayList<>();
    for (String key : keys) {
      columns.add(table.root().field(key, columns.size()));
    }
    for (List<String> cells : rows) {
      int row = table.addRow(0, 0);
      for (int i = 0; i < Math.min(cells.size(), columns.size()); i++) {
        if (!cells.get(i).isEmpty()) {
          columns.get(i).addScalar(row, cells.get(i));
        }
      }
    }
    return new Survey(rules).take(table);
  }

  /// Returns how many columns have values of one type other than text, however unclear their
  /// spelling may be.
  public static int typedColumns(Evidence table) {
    int typed = 0;
    for (Evidence column : table.fields.values()) {
      typed += typedFamily(column.scalars) != 0 ? 1 : 0;
    }
    return typed;
  }

  /// How a first row compares with the columns below it.
  public enum Fit {
    /// Every cell fits its column, and some column is not text.
    DATA,
    /// Some cell does not fit a column that is not text.
    NAMES,
    /// Every column is text.
    UNKNOWN
  }

  /// Compares a first row with the columns below it.
  ///
  /// @param keys the key in `below` of each cell's column
  public static Fit fit(List<String> cells, List<String> keys, Evidence below, ValueRules rules) {
    Classifier classifier = new Classifier(rules);
    Fit fit = Fit.UNKNOWN;
    for (int i = 0; i < Math.min(cells.size(), keys.size()); i++) {
      Evidence column = below.fields.get(keys.get(i));
      long family = column == null ? 0 : typedFamily(column.scalars);
      long cell = familyOf(cells.get(i), classifier);
      if (family != 0) {
        if (cell != 0 && cell != family && !cells.get(i).equals("\\N")) {
          return Fit.NAMES;
        }
        fit = Fit.DATA;
      }
    }
    return fit;
  }

  /// Whether every row of a table has a value in a column.
  public static boolean isFull(Evidence table, String key) {
    Evidence column = table.fields.get(key);
    return column != null && column.presentCount() == table.rows();
  }

  /// Whether no cell could fit a column that is not text.
  public static boolean areAllText(List<String> cells, ValueRules rules) {
    Classifier classifier = new Classifier(rules);
    for (String cell : cells) {
      if (familyOf(cell, classifier) != Traits.TEXT || cell.equals("\\N")) {
        return false;
      }
    }
    return true;
  }

  public static boolean isNumber(String cell, ValueRules rules) {
    return !cell.isEmpty()
        && !Character.isLetter(cell.charAt(0))
        && familyOf(cell, new Classifier(rules)) == Traits.NUMBER;
  }

  private static long familyOf(String cell, Classifier classifier) {
    byte[] bytes = cell.getBytes(UTF_8);
    return classifier.classify(Swar.padded(bytes), 0, bytes.length) & Traits.VALUES;
  }

  private static long typedFamily(ScalarEvidence column) {
    long families = column.traits() & Traits.VALUES;
    return Long.bitCount(families) == 1 && families != Traits.TEXT ? families : 0;
  }
}
