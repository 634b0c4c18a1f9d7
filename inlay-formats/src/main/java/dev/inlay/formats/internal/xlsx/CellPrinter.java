package dev.inlay.formats.internal.xlsx;

import dev.inlay.Column;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.print.ValuePrinter;

/// Writes the cells of one column of a batch. What a sheet would round or has no type for is text.
final class CellPrinter {
  static final int MOST_CHARACTERS = 32_767;

  /// Excel keeps no more digits of a number that is typed or edited.
  private static final int MOST_DIGITS = 15;

  private static final long FIRST_ROUNDED = 1_000_000_000_000_000L;

  /// The tags of a cell, where the styles are those of [WorkbookParts].
  private enum Tag {
    NULL("<c/>"),
    NUMBER("<c><v>"),
    BOOL("<c t=\"b\"><v>"),
    DATE("<c s=\"1\"><v>"),
    TIME("<c s=\"2\"><v>"),
    TIMESTAMP("<c s=\"3\"><v>"),
    LONG_INTEGER("<c s=\"4\"><v>"),
    END_VALUE("</v></c>"),
    TEXT("<c t=\"inlineStr\"><is><t>"),
    SPACED_TEXT("<c t=\"inlineStr\"><is><t xml:space=\"preserve\">"),
    END_TEXT("</t></is></c>");

    private final String xml;

    Tag(String xml) {
      this.xml = xml;
    }
  }

  private static final ByteStrings TAGS = new ByteStrings();

  static {
    for (Tag tag : Tag.values()) {
      TAGS.add(tag.xml);
    }
  }

  private final Column column;
  private final Seeker seeker;
  private final ValuePrinter printer;
  private final long[] numbers;
  private final ByteBuilder text = new ByteBuilder();

  /// Whether some value that is no string was written as text.
  boolean hasSpelled;

  CellPrinter(Column column, Vector vector) {
    this.column = column;
    this.seeker = new Seeker(vector);
    this.printer = ValuePrinter.plain(column.type(), vector);
    this.numbers =
        vector instanceof Vector.Leaf leaf && leaf.entries() instanceof Entries.Numbers all
            ? all.values()
            : new long[0];
  }

  private static void write(Tag tag, ByteBuilder out) {
    out.writePadded(TAGS.bytes(), TAGS.offsets()[tag.ordinal()], TAGS.offsets()[tag.ordinal() + 1]);
  }

  void print(int row, ByteBuilder out) {
    int entry = seeker.find(row);
    if (entry == Seeker.NULL) {
      write(Tag.NULL, out);
    } else if (numbers.length > 0 && printValue(row, entry, out)) {
      write(Tag.END_VALUE, out);
    } else {
      text.setSize(0);
      printer.print(row, text);
      printText(text, column.name(), out);
      hasSpelled |= column.type() != Scalar.STRING;
    }
  }

  /// An inline string is never taken for a formula, whatever it starts with.
  static void printText(ByteBuilder text, String column, ByteBuilder out) {
    if (text.size() > MOST_CHARACTERS && text.toString().length() > MOST_CHARACTERS) {
      throw Failures.badData(
          "column " + Words.quote(column),
          Words.quote(text.toString())
              + " has "
              + Words.number(text.toString().length())
              + " characters, and a cell holds 32,767",
          "Leave the column out with --select, or write another format");
    }
    boolean isSpaced =
        text.size() > 0
            && ((text.bytes()[0] & 0xff) <= ' ' || (text.bytes()[text.size() - 1] & 0xff) <= ' ');
    write(isSpaced ? Tag.SPACED_TEXT : Tag.TEXT, out);
    CellText.escape(text.bytes(), text.size(), out);
    write(Tag.END_TEXT, out);
  }

  /// Returns false, having written nothing, for a value that has to be text.
  private boolean printValue(int row, int entry, ByteBuilder out) {
    if (!(column.type() instanceof Scalar type)) {
      return Decimals.toBigDecimal(numbers[2 * entry], numbers[2 * entry + 1], 0).precision()
              <= MOST_DIGITS
          && printNumber(Tag.NUMBER, row, out);
    }
    long value = numbers[entry];
    return switch (type) {
      case BOOL -> printBool(value, out);
      // From twelve digits on, the usual format shows an exponent.
      case INT8, INT16, INT32, INT64 ->
          value > -FIRST_ROUNDED
              && value < FIRST_ROUNDED
              && printNumber(
                  Math.abs(value) < 100_000_000_000L ? Tag.NUMBER : Tag.LONG_INTEGER, row, out);
      case FLOAT32, DOUBLE ->
          isHeld(Double.longBitsToDouble(value)) && printNumber(Tag.NUMBER, row, out);
      case DATE -> printDays(Tag.DATE, value * NumberFormat.MILLIS_PER_DAY, 1, out);
      case TIME -> printDays(Tag.TIME, value, 1000, out);
      case TIME_NS -> printDays(Tag.TIME, value, 1_000_000, out);
      case TIMESTAMP -> printDays(Tag.TIMESTAMP, value, 1000, out);
      case TIMESTAMP_NS -> printDays(Tag.TIMESTAMP, value, 1_000_000, out);
      case TIMESTAMPTZ, TIMESTAMPTZ_NS, STRING, JSON, BINARY -> false;
    };
  }

  /// A sheet has no NaN, infinity, negative zero or subnormal number.
  private static boolean isHeld(double value) {
    return Double.doubleToRawLongBits(value) == 0
        || (Double.isFinite(value) && Math.abs(value) >= Double.MIN_NORMAL);
  }

  private static boolean printBool(long value, ByteBuilder out) {
    write(Tag.BOOL, out);
    out.write(value == 0 ? '0' : '1');
    return true;
  }

  private boolean printNumber(Tag tag, int row, ByteBuilder out) {
    write(tag, out);
    return printer.print(row, out);
  }

  /// Spreadsheets disagree on days before March 1900, and show nothing finer than a millisecond.
  private static boolean printDays(Tag tag, long ticks, long ticksPerMilli, ByteBuilder out) {
    long millis = ticks / ticksPerMilli;
    long day = Math.floorDiv(millis, NumberFormat.MILLIS_PER_DAY);
    boolean isInRange =
        tag == Tag.TIME
            ? day == 0
            : day >= NumberFormat.DAY_ZERO_OF_1900 + NumberFormat.FIRST_OF_MARCH_1900
                && day <= NumberFormat.LAST_DAY;
    if (ticks % ticksPerMilli != 0 || !isInRange) {
      return false;
    }
    long dayZero = tag == Tag.TIME ? 0 : NumberFormat.DAY_ZERO_OF_1900;
    write(tag, out);
    out.write(
        tag == Tag.DATE
            ? Long.toString(day - dayZero)
            : Double.toString(
                (double) (millis - dayZero * NumberFormat.MILLIS_PER_DAY)
                    / NumberFormat.MILLIS_PER_DAY));
    return true;
  }
}
