package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.text.Cell;
import dev.inlay.internal.text.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How a text file spells the values of one column, learnt from some of its cells. Whatever is
/// spelled here is read back first, and one that would not come back the same is spelled plainly.
public final class Habit {
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("(?s)|\\s.*|.*\\s|\\\\N|.*[,;|\t\"\r\n].*");
  private static final int MOST_MODELS = 4;

  private final String name;
  private final Reading reading;
  private final @Nullable DateFormat format;
  private final ValueRules rules;
  private final boolean isJson;
  private final Classifier classifier;
  private final ValueReader reader = new ValueReader();
  private final ByteStrings tried = new ByteStrings();
  private final List<String> models = new ArrayList<>();
  private final NumberSpelling numbers;
  private final MomentSpelling moments;
  private final Cell nullCell;
  private final boolean quotes;

  /// @param own the column's cells in the first rows
  /// @param all those of every column, for what its own leave open
  private Habit(
      String name,
      Reading reading,
      @Nullable DateFormat format,
      ValueRules rules,
      Syntax syntax,
      List<Cell> own,
      List<Cell> all) {
    this.name = name;
    this.reading = reading;
    this.format = format;
    this.rules = rules;
    this.isJson = syntax == Syntax.JSON;
    this.classifier = new Classifier(rules);
    classifier.startColumn(new NumberExtent());
    List<Cell> values = own.stream().filter(cell -> !isNull(cell)).toList();
    List<String> texts =
        Types.isBytes(reading.type())
            ? List.of()
            : values.stream().map(cell -> requireNonNull(cell.text()).strip()).distinct().toList();
    texts.stream()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .limit(MOST_MODELS)
        .forEach(models::add);
    this.numbers =
        NumberSpelling.of(
            Types.isNumber(reading.type()) ? texts : List.of(), reading.decimalComma());
    this.moments =
        MomentSpelling.of(Types.isNumber(reading.type()) ? List.of() : texts, reading.monthFirst());
    this.nullCell = commonestNull(values.size() < own.size() || isJson ? own : all);
    List<Cell> telling =
        (values.isEmpty() && !isJson ? all : values).stream().filter(this::tellsOfQuotes).toList();
    long quoted = telling.stream().filter(Cell::isQuoted).count();
    this.quotes =
        quoted > 0 && (values.isEmpty() ? quoted == telling.size() : 2 * quoted > telling.size());
  }

  public static Habit of(
      Plan column, ValueRules rules, Syntax syntax, List<Cell> own, List<Cell> all) {
    Reading reading =
        Types.isNested(column.column().type())
            ? Reading.of(column.column().type())
            : column.reading();
    return new Habit(
        column.column().name(), reading, rules.dateFormat(column.path()), rules, syntax, own, all);
  }

  /// Returns the habit for a new column, which takes the decimal mark of the table's others.
  public static Habit ofNew(
      Column column, Plan table, ValueRules rules, Syntax syntax, List<Cell> all) {
    boolean commas =
        Types.isNumber(column.type())
            && table.children().stream().anyMatch(other -> other.reading().decimalComma());
    return new Habit(
        column.name(),
        new Reading(column.type(), commas, false, false),
        null,
        rules,
        syntax,
        List.of(),
        all);
  }

  private boolean isNull(Cell cell) {
    if (cell.text() == null || (!isJson && !cell.isQuoted() && cell.text().equals("\\N"))) {
      return true;
    }
    byte[] bytes = cell.text().length() > 100 ? new byte[] {'x'} : cell.text().getBytes(UTF_8);
    long traits = classifier.classifyAnyForm(Swar.padded(bytes), 0, bytes.length);
    return (traits & (reading.isText() ? Traits.NULL_TOKEN : Traits.NULLS)) != 0;
  }

  private Cell commonestNull(List<Cell> cells) {
    Map<Cell, Long> counts =
        cells.stream()
            .filter(this::isNull)
            .collect(
                Collectors.groupingBy(cell -> cell, LinkedHashMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Cell.NULL);
  }

  private boolean tellsOfQuotes(Cell cell) {
    return cell.text() != null
        && (isJson || !cell.isQuoted() || !NEEDS_QUOTES.matcher(cell.text()).matches());
  }

  /// Returns the cell for a value.
  ///
  /// @param plain as `ValuePrinter` spells it, or null for a null
  /// @param old the cell that it replaces
  public Cell spell(@Nullable String plain, Cell old) {
    if (plain == null) {
      return nullCell;
    }
    DataType type = reading.type();
    boolean hadValue = !isNull(old);
    boolean isQuoted = (hadValue && tellsOfQuotes(old)) ? old.isQuoted() : quotes;
    if (type == Scalar.JSON || Types.isNested(type)) {
      return new Cell(plain, isQuoted && !isJson);
    }
    if (Types.isBytes(type)) {
      return requireNoNull(
          new Cell(
              plain,
              isJson
                  || isQuoted
                  || plain.isEmpty()
                  || plain.equals("\\N")
                  || !plain.strip().equals(plain)));
    }
    String text = inItsWay(plain, hadValue ? requireNonNull(old.text()).strip() : null);
    boolean isBare =
        (Types.isNumber(type) || type == Scalar.BOOL)
            && text.matches("true|false|-?\\d+(\\.\\d+)?(E-?\\d+)?");
    String indent =
        hadValue && !old.isQuoted() ? requireNonNull(old.text()).replaceFirst("(?s)\\S.*", "") : "";
    return requireNoNull(new Cell(indent + text, isQuoted || (isJson && !isBare)));
  }

  private Cell requireNoNull(Cell cell) {
    if (rules.hasNullTokens() && isNull(cell)) {
      throw Failures.badData(
          "column " + Words.quote(name),
          Words.quote(String.valueOf(cell.text())) + " would be read as null under --null",
          "Use NULL, or another value");
    }
    return cell;
  }

  private String inItsWay(String plain, @Nullable String old) {
    if (Types.isNumber(reading.type())) {
      String spelled = numbers.spell(plain);
      return spelled.equals(plain) || readsAs(spelled, plain)
          ? spelled
          : reading.decimalComma() ? plain.replace('.', ',') : plain;
    }
    if (!readsAs(plain, plain)) {
      throw Failures.badData(
          "column " + Words.quote(name),
          "text has no spelling of " + plain + " that is read as " + reading.type(),
          "Choose another value");
    }
    for (String model :
        old == null ? models : Stream.concat(Stream.of(old), models.stream()).toList()) {
      String spelled =
          reading.type() == Scalar.BOOL ? boolLike(model, plain) : moments.like(model, plain);
      if (readsAs(spelled, plain)) {
        return spelled;
      }
    }
    return plain;
  }

  private static String boolLike(String model, String plain) {
    int pair = ValueReader.BOOL_WORDS.indexOf(model.toLowerCase(Locale.ROOT)) / 2;
    String word = ValueReader.BOOL_WORDS.get(2 * pair + (plain.equals("true") ? 1 : 0));
    return MomentSpelling.inCaseOf(model, word);
  }

  private boolean readsAs(String spelled, String plain) {
    tried.restart();
    tried.add(plain);
    tried.add(spelled);
    boolean isRead = reader.read(tried, 0, Reading.of(reading.type()), null);
    long high = reader.highHalf();
    long value = reader.value();
    return isRead
        && reader.read(tried, 1, reading, format)
        && reader.value() == value
        && (reader.highHalf() == high || !(reading.type() instanceof DataType.Decimal));
  }
}
