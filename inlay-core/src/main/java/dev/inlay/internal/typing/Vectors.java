package dev.inlay.internal.typing;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/// Converts the text of a surveyed range into typed vectors, under a plan. Each column can be
/// converted once, since its values take the place of what the survey found.
public final class Vectors {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final byte NO_KIND = -1;

  /// A value does not fit the reading that its whole column has. Only a forced type can cause this.
  public static final class UnfitException extends Exception {
    private final transient Misfit misfit;

    UnfitException(Misfit misfit) {
      super(misfit.problem(), null, false, false);
      this.misfit = misfit;
    }

    public Misfit misfit() {
      return misfit;
    }
  }

  private final Survey survey;
  private final TextTable table;

  public Vectors(Survey survey, TextTable table) {
    this.survey = survey;
    this.table = table;
  }

  /// Converts one of the plan's columns. One that the table lacks is all null.
  public Vector column(Plan column) throws UnfitException {
    return field(Place.root(table), column);
  }

  private Vector field(Place struct, Plan plan) throws UnfitException {
    TextNode node = struct.node().fields().get(plan.key());
    return vector(struct.field(node != null ? node : new TextNode(plan.path())), plan);
  }

  private Vector vector(Place place, Plan plan) throws UnfitException {
    TextNode node = place.node();
    return switch (plan.form()) {
      case JSON_TEXT -> {
        ByteStrings text = node.scalars().entries();
        Entries json =
            new Entries.Strings(node.capture() == Capture.JSON ? text : asJsonStrings(text), null);
        yield new Vector.Leaf(plan.leafId(), node.scalarSlots(), json, node.scalars().ids(), false);
      }
      case SCALARS ->
          new Vector.Leaf(
              plan.leafId(),
              node.scalarSlots(),
              entries(place, plan.reading()),
              node.scalars().ids(),
              false);
      case EMPTY_OBJECTS -> {
        ByteStrings braces = new ByteStrings();
        braces.add("{}");
        yield new Vector.Leaf(
            plan.leafId(),
            node.objectSlots(),
            new Entries.Strings(braces, null),
            new char[node.objectSlots().size()],
            false);
      }
      case STRUCT -> {
        List<Vector> fields = new ArrayList<>();
        for (Plan field : plan.children()) {
          fields.add(field(place, field));
        }
        yield new Vector.Struct(node.objectSlots(), fields);
      }
      case LIST -> {
        TextNode.Children items = node.listItems();
        Vector item = vector(place.child(items), plan.children().getFirst());
        yield new Vector.Repeated(items.slots(), items.ends(), List.of(item));
      }
      case MAP -> {
        TextNode.Children entries = node.mapEntries();
        Entries names = new Entries.Strings(node.mapKeys().entries(), null);
        Vector key =
            new Vector.Leaf(
                plan.keyId(), Presence.ofAll(entries.count()), names, node.mapKeys().ids(), true);
        Vector value = vector(place.child(entries), plan.children().getFirst());
        yield new Vector.Repeated(entries.slots(), entries.ends(), List.of(key, value));
      }
    };
  }

  /// Quotes the cells of delimited text whose column another input has made one of JSON.
  private static ByteStrings asJsonStrings(ByteStrings cells) {
    ByteStrings quoted = new ByteStrings();
    for (int i = 0; i < cells.size(); i++) {
      quoted.add(Words.jsonString(cells.string(i)));
    }
    return quoted;
  }

  private Entries entries(Place place, Reading reading) throws UnfitException {
    ByteStrings spellings = place.node().scalars().entries();
    Scanned column = survey.scanned(place.node());
    if (column == null) {
      return reading.isText() || reading.type() == Scalar.BINARY
          ? new Entries.Strings(spellings, null)
          : new Entries.Numbers(new long[0], 0, null);
    }
    boolean[] nulls = null;
    if ((column.traits & (reading.isText() ? Traits.NULL_TOKEN : Traits.NULLS)) != 0) {
      nulls = new boolean[spellings.size()];
      for (int entry = 0; entry < nulls.length; entry++) {
        nulls[entry] =
            reading.isText() ? column.kinds[entry] == Kinds.NULL_TOKEN : column.isNull(entry);
      }
    }
    if (reading.type() == Scalar.BINARY) {
      return new Entries.Strings(fromHex(spellings, column), nulls);
    }
    return reading.isText()
        ? new Entries.Strings(spellings, nulls)
        : new Entries.Numbers(numbers(place, column, reading), spellings.size(), nulls);
  }

  private static ByteStrings fromHex(ByteStrings spellings, Scanned column) {
    ByteStrings values = new ByteStrings();
    for (int entry = 0; entry < spellings.size(); entry++) {
      String hex = column.isNull(entry) ? "" : spellings.string(entry).strip().substring(2);
      values.add(Swar.padded(HexFormat.of().parseHex(hex)), 0, hex.length() / 2);
    }
    return values;
  }

  /// Returns the kind of survey value that is already the value under a reading.
  static byte readyKind(Reading reading) {
    if (!(reading.type() instanceof Scalar type) || reading.byPattern()) {
      return NO_KIND;
    }
    return switch (type) {
      case BOOL -> Kinds.BOOL;
      case INT64 -> Kinds.INTEGER;
      case DOUBLE -> reading.decimalComma() ? NO_KIND : Kinds.DOUBLE;
      case DATE -> Kinds.DAYS;
      case TIME -> Kinds.TIME_MICROS;
      case TIMESTAMP -> Kinds.LOCAL_MICROS;
      case TIMESTAMPTZ -> Kinds.UTC_MICROS;
      case INT8,
          INT16,
          INT32,
          FLOAT32,
          TIME_NS,
          TIMESTAMP_NS,
          TIMESTAMPTZ_NS,
          STRING,
          JSON,
          BINARY ->
          NO_KIND;
    };
  }

  private long[] numbers(Place place, Scanned column, Reading reading) throws UnfitException {
    ByteStrings spellings = place.node().scalars().entries();
    DateFormat format = survey.rules().dateFormat(place.node().path());
    ValueReader reader = survey.reader();
    boolean wide = reading.type() instanceof DataType.Decimal;
    long[] values = wide ? new long[2 * spellings.size()] : column.values;
    byte ready = readyKind(reading);
    int size = spellings.size();
    for (int entry = nextOtherKind(column.kinds, 0, size, ready);
        entry < size;
        entry = nextOtherKind(column.kinds, entry + 1, size, ready)) {
      if (column.isNull(entry) || widen(column, entry, reading)) {
        continue;
      }
      if (!reader.read(spellings, entry, reading, format)) {
        Example found = Scanned.example(place, entry);
        throw new UnfitException(
            Misfit.of(
                (int) found.row(),
                place.node().path(),
                Words.quote(found.value()),
                reading.type()));
      }
      if (wide) {
        values[2 * entry] = reader.highHalf();
      }
      values[wide ? 2 * entry + 1 : entry] = reader.value();
    }
    return values;
  }

  private static int nextOtherKind(byte[] kinds, int from, int to, byte kind) {
    int at = from;
    while (at < to && kinds[at] == kind) {
      at++;
    }
    return at;
  }

  /// Converts an integer among doubles, or a date among timestamps, without parsing it again.
  private static boolean widen(Scanned column, int entry, Reading reading) {
    long value = column.values[entry];
    if (column.kinds[entry] == Kinds.INTEGER && reading.type() instanceof Scalar type) {
      if (type == Scalar.DOUBLE && value > -(1L << 53) && value < 1L << 53) {
        column.values[entry] = Double.doubleToRawLongBits((double) value);
        return true;
      }
      return (type == Scalar.INT8 || type == Scalar.INT16 || type == Scalar.INT32)
          && Types.holds(type, value);
    }
    if (column.kinds[entry] == Kinds.DAYS && readyKind(reading) == Kinds.LOCAL_MICROS) {
      column.values[entry] = value * MICROS_PER_DAY;
      return true;
    }
    return false;
  }
}
