package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.internal.batch.Copier;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.print.ValuePrinter;
import dev.inlay.internal.typing.Fitter;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// One column of a batch, whose values can be spelled or copied.
final class Values {
  final Column column;
  private final Vector vector;
  private final int slots;
  private final ByteBuilder text = new ByteBuilder();
  private @Nullable ValuePrinter printer;
  private final IdentityHashMap<VectorBuilder, Copier> copiers = new IdentityHashMap<>(2);

  Values(Column column, Vector vector, int slots) {
    this.column = column;
    this.vector = vector;
    this.slots = slots;
  }

  /// Returns them as the values of another column, or refuses one that this would change.
  Values as(Column other) {
    return new Values(
        other, Fitter.fit(vector, slots, column.type(), other.type(), other.name()), slots);
  }

  /// Returns null for a null.
  @Nullable String text(int slot) {
    printer = printer != null ? printer : ValuePrinter.plain(column.type(), vector);
    text.setSize(0);
    return printer.print(slot, text) ? text.toString() : null;
  }

  /// The builder may be of another type, as a column is in one file of several.
  void copy(int slot, VectorBuilder to) {
    copiers
        .computeIfAbsent(
            to,
            builder ->
                new Copier(
                    Fitter.fit(vector, slots, column.type(), builder.type(), column.name()),
                    slots,
                    builder))
        .copy(slot);
  }
}
