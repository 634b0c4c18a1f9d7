package dev.inlay.internal.json;

import dev.inlay.JsonShape;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Trial;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayList;
import java.util.List;

/// Looks at the corner of an array of arrays, to tell whether the inner arrays are rows or columns.
final class ArraysOutline {
  private static final int SAMPLE = 100;

  private final List<List<String>> corner = new ArrayList<>();
  private boolean firstIsAllStrings = true;
  private boolean allLedByString = true;
  private boolean allArrays = true;
  private boolean hasBareNumbers;
  private boolean equalLengths = true;
  private long firstLength;

  /// Every cell of the first inner array, up to the limit of columns.
  final List<String> firstCells = new ArrayList<>();

  /// Where the second inner array starts, or whatever else follows the first.
  Cursor second;

  /// Why the shape was a choice, if it was.
  String doubt = "";

  /// @param walker at the first inner array
  /// @param inArray whether the inner arrays are elements of an array, and not lines
  ArraysOutline(Walker walker, boolean inArray) {
    second = walker.cursor();
    try {
      for (boolean more = true; more && corner.size() < SAMPLE; ) {
        allArrays = walker.peek() == '[';
        if (!allArrays || !readInner(walker)) {
          return;
        }
        walker.peek();
        Cursor afterInner = walker.cursor();
        more = inArray ? walker.next(']') : !walker.atEnd();
        if (corner.size() == 1) {
          second = more ? walker.cursor() : afterInner;
        }
      }
    } catch (Malformed e) {
      // The reader will report a later fault, or set its row aside.
      if (corner.size() < 2) {
        throw e;
      }
    }
  }

  /// Returns false, in the middle of the array, if it is too long to be a row.

  private boolean readInner(Walker walker) {
    boolean isFirst = corner.isEmpty();
    List<String> cells = new ArrayList<>();
    long length = 0;
    corner.add(cells);
    for (boolean more = walker.enter(); more; more = walker.next(']'), length++) {
      if (length > Limits.COLUMNS) {
        return false;
      }
      boolean isString = walker.peek() == '"';
      hasBareNumbers |= walker.peek() >= '0' && walker.peek() <= '9';
      allLedByString &= length > 0 || isString;
      firstIsAllStrings &= !isFirst || isString;
      if (!isFirst && length >= SAMPLE) {
        walker.skim();
        continue;
      }
      String cell = walker.cell();
      if (isFirst) {
        firstCells.add(cell);
      }
      if (length < SAMPLE) {
        cells.add(cell);
      }
      firstLength = isFirst ? length + 1 : firstLength;
    }
    allLedByString &= length > 0;
    equalLengths &= length == firstLength;
    return true;
  }

  boolean hasNames() {
    return firstIsAllStrings && firstLength > 0;
  }

  boolean isRegular() {
    return allArrays && equalLengths && firstLength > 0 && firstLength <= Limits.COLUMNS;
  }

  JsonShape choose(Input input, ValueRules rules) {
    if (firstLength > Limits.COLUMNS) {
      return allLedByString ? JsonShape.COLUMNS : JsonShape.VALUES;
    }
    if (hasNames() && firstCells.equals(ColumnNames.of(rules.options().schema()))) {
      return JsonShape.ARRAYS;
    }
    boolean mayBeColumns = allArrays && allLedByString && equalLengths;
    if (hasNames() && mayBeColumns) {
      return chooseByTypes(input, rules);
    }
    // Rows like `["Ada", 36]` all start with a string too, but as columns they have no types.
    if (mayBeColumns && (typedCells(turned(), rules) > 0 || typedCells(corner, rules) == 0)) {
      doubt = corner.size() >= firstLength ? "as columns, each led by its name" : "";
      return JsonShape.COLUMNS;
    }
    if (hasNames() || isRegular()) {
      doubt = hasNames() ? "" : "as rows without a header";
      return JsonShape.ARRAYS;
    }
    return JsonShape.VALUES;
  }

  /// Counts typed cells rather than columns, or the reading with more columns would always win.
  private JsonShape chooseByTypes(Input input, ValueRules rules) {
    List<List<String>> turned = turned();
    // Beside bare numbers, quoted ones such as years are names.
    for (int i = 0; hasBareNumbers && i < turned.size(); i++) {
      turned.get(i).set(0, "name");
    }
    long asRows = typedCells(corner, rules);
    long asColumns = typedCells(turned, rules);
    if (asRows != asColumns) {
      return asRows > asColumns ? JsonShape.ARRAYS : JsonShape.COLUMNS;
    }
    if (asRows == 0 || corner.size() == turned.size()) {
      throw Failures.badData(
          input.name(),
          "the inner arrays may be rows under a header, or columns led by their names",
          "Say which with --shape arrays or --shape columns");
    }
    // Labels along both edges fit either way, but tables are longer than they are wide.
    boolean rows = corner.size() > turned.size();
    doubt = rows ? "as rows under a header" : "as columns, each led by its name";
    return rows ? JsonShape.ARRAYS : JsonShape.COLUMNS;
  }

  private List<List<String>> turned() {
    List<List<String>> turned = new ArrayList<>();
    for (int i = 0; i < corner.getFirst().size(); i++) {
      turned.add(new ArrayList<>());
      for (List<String> inner : corner) {
        turned.getLast().add(i < inner.size() ? inner.get(i) : "");
      }
    }
    return turned;
  }

  private static long typedCells(List<List<String>> rows, ValueRules rules) {
    List<List<String>> below = rows.subList(1, rows.size());
    Evidence evidence =
        Trial.evidenceOf(below, Trial.keys(rows.getFirst().size()), Syntax.JSON, rules);
    return (long) Trial.typedColumns(evidence) * below.size();
  }
}
