package dev.inlay.internal.profile;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.Inlay;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Planner;
import dev.inlay.internal.typing.Survey;
import dev.inlay.internal.typing.ValueRules;
import org.jspecify.annotations.Nullable;

/// Tries the rules for text on a column that a typed file stores as strings.
final class StoredText {
  private static final int MOST_TRIED = 2000;

  private StoredText() {}

  /// Returns what speaks for another type, or null if nothing does.
  static @Nullable String review(ByteStrings sample) {
    ReadSettings.Typing defaults = Inlay.read().settings().typing();
    TextTable table = new TextTable(defaults, Syntax.COMMA_SEPARATED);
    TextNode column = table.root().field("", 0);
    for (int i = 0; i < sample.size(); i += 1 + sample.size() / MOST_TRIED) {
      column.addScalar(
          table.addRow(i, i), sample.bytes(), sample.offsets()[i], sample.offsets()[i + 1]);
    }
    ValueRules rules = new ValueRules(defaults);
    Notes notes = new Notes();
    DataType type =
        Planner.settle(new Survey(rules).take(table), rules, notes, null)
            .columns()
            .getFirst()
            .type();
    return type != Scalar.STRING
        ? "stored as text, though a sample of it reads as " + type
        : notes.findings().isEmpty()
            ? null
            : "stored as text, though most of a sample looks like numbers, dates or bools";
  }
}
