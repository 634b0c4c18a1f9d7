package dev.inlay.internal.typing;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.StrictJson;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.print.ValuePrinter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Gives values another type, by the rules of a forced type: one that would change is an error.
public final class Fitter {
  private final DataType from;
  private final DataType to;
  private final String column;
  private final Vector vector;
  private final Seeker seeker;
  private final ValuePrinter printer;
  private final ValueReader reader = new ValueReader();
  private final ByteBuilder text = new ByteBuilder();
  private final ByteStrings spelled = new ByteStrings();

  /// For each child of the target, with null for a field that the values lack.
  private final List<@Nullable Fitter> children = new ArrayList<>();

  private final boolean hasItsShape;

  private Fitter(Vector vector, DataType from, DataType to, String column) {
    this.from = from;
    this.to = to;
    this.column = column;
    this.vector = vector;
    this.seeker = new Seeker(vector);
    this.printer =
        to == Scalar.JSON && from != Scalar.STRING
            ? ValuePrinter.json(from, vector)
            : ValuePrinter.plain(from, vector);
    if (from instanceof DataType.Struct given && to instanceof DataType.Struct wanted) {
      List<String> names =
          given.fields().stream().map(field -> ColumnNames.fold(field.name())).toList();
      for (Column field : wanted.fields()) {
        int index = names.indexOf(ColumnNames.fold(field.name()));
        children.add(
            index < 0
                ? null
                : new Fitter(
                    vector.children().get(index),
                    given.fields().get(index).type(),
                    field.type(),
                    column + "." + field.name()));
      }
      hasItsShape = children.stream().filter(Objects::nonNull).count() == names.size();
      return;
    }
    hasItsShape =
        Types.isNested(to)
            ? from.getClass() == to.getClass()
            : !Types.isNested(from) || to == Scalar.JSON;
    for (DataType child : hasItsShape ? Types.childrenOf(to) : List.<DataType>of()) {
      children.add(
          new Fitter(
              vector.children().get(children.size()),
              Types.childrenOf(from).get(children.size()),
              child,
              column));
    }
  }

  public static Vector fit(Vector vector, int slots, DataType from, DataType to, String column) {
    if (from.toString().equals(to.toString())) {
      return vector;
    }
    Fitter fitter = new Fitter(vector, from, to, column);
    VectorBuilder fitted = VectorBuilder.of(new LeafId("", to));
    for (int slot = 0; slot < slots; slot++) {
      fitter.add(slot, fitted);
    }
    return fitted.vector();
  }

  private void add(int slot, VectorBuilder out) {
    int ordinal = seeker.find(slot);
    if (ordinal == Seeker.NULL) {
      out.addNull();
    } else if (!hasItsShape) {
      throw misfit(slot);
    } else if (!Types.isNested(to)) {
      addScalar(slot, out);
    } else if (vector instanceof Vector.Repeated list) {
      out.addList(list.ends().get(ordinal) - list.ends().startOf(ordinal));
      addChildren(list.ends().startOf(ordinal), list.ends().get(ordinal), out);
    } else {
      out.addStruct();
      addChildren(ordinal, ordinal + 1, out);
    }
  }

  private void addChildren(int start, int end, VectorBuilder out) {
    for (int i = 0; i < children.size(); i++) {
      Fitter child = children.get(i);
      for (int slot = start; slot < end; slot++) {
        if (child == null) {
          out.child(i).addNull();
        } else {
          child.add(slot, out.child(i));
        }
      }
    }
  }

  private void addScalar(int slot, VectorBuilder out) {
    text.setSize(0);
    printer.print(slot, text);
    spelled.restart();
    spelled.add(text.bytes(), 0, text.size());
    boolean fits =
        to == Scalar.JSON
            ? StrictJson.isValid(text.bytes(), 0, text.size())
            : to == Scalar.STRING
                || (!text.toString().isBlank()
                    && reader.read(spelled, 0, Reading.of(to), null)
                    && !isRounded());
    if (!fits) {
      throw misfit(slot);
    }
    if (to == Scalar.BINARY) {
      out.addBytes(
          Swar.padded(HexFormat.of().parseHex(text.toString().strip().substring(2))),
          0,
          text.toString().strip().length() / 2 - 1);
    } else if (Types.isBytes(to)) {
      out.addBytes(text.bytes(), 0, text.size());
    } else if (to instanceof DataType.Decimal) {
      out.addDecimal(reader.highHalf(), reader.value());
    } else {
      out.addNumber(reader.value());
    }
  }

  /// Whether a number has digits that its nearest double or float does not give back.
  private boolean isRounded() {
    double value = Double.longBitsToDouble(reader.value());
    if ((to != Scalar.DOUBLE && to != Scalar.FLOAT32) || !Double.isFinite(value)) {
      return false;
    }
    try {
      BigDecimal given = new BigDecimal(text.toString().strip());
      boolean isSameBits = from == Scalar.DOUBLE && given.doubleValue() == value;
      return !isSameBits
          && given.compareTo(new BigDecimal(value)) != 0
          && given.compareTo(
                  new BigDecimal(
                      to == Scalar.FLOAT32
                          ? Float.toString((float) value)
                          : Double.toString(value)))
              != 0;
    } catch (NumberFormatException _) {
      return true;
    }
  }

  private InlayException misfit(int slot) {
    text.setSize(0);
    printer.print(slot, text);
    return Failures.badData(
        "column " + Words.quote(column),
        Words.quote(text.toString()) + " does not fit its type, " + Words.printable(to.toString()),
        "Round or cast the value in SQL, or add a new column");
  }
}
