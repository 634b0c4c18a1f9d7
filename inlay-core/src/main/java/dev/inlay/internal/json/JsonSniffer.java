package dev.inlay.internal.json;

import dev.inlay.JsonShape;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.json.RecordLayout.Framing;
import dev.inlay.internal.json.RecordLayout.Row;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Works out where and how a JSON text holds its table.
///
/// @param isLines whether the input is named as JSON Lines
/// @param isAlone whether it is the only input; if not, or as lines, a lone object is one row
public record JsonSniffer(
    Input input, ReadSettings settings, ValueRules rules, boolean isLines, boolean isAlone) {
  /// An array that ends within this many bytes and has more after it is a line of JSON Lines.
  private static final int LONGEST_ARRAY_LINE = 1 << 20;

  private static final int MOST_LEADING_NULLS = 10_000;

  public TextSource sniff() {
    Cursor start =
        walk(
            Cursor.START,
            walker -> {
              if (walker.atEnd() && (!isLines || settings.typing().schema().isEmpty())) {
                throw Failures.badData(input.name(), "the input is empty", "Check the file");
              }
              return walker.cursor();
            });
    String records = settings.json().records();
    if (records != null) {
      return isLines ? asSequence() : unwrap(start, List.of(records.split("\\.", -1)));
    }
    byte first = walk(start, Walker::peek);
    if (first == '[' && !walk(start, JsonSniffer::isFollowedByMore)) {
      return inArray(start, new Envelope(List.of()));
    }
    JsonShape shape = settings.json().shape();
    boolean asked = shape == JsonShape.COLUMNS || shape == JsonShape.INDEX;
    return first == '{' && (asked || (isAlone && !isLines && shape == null))
        ? inObject(start, shape)
        : asSequence();
  }

  private <T> T walk(Cursor from, Function<Walker, T> steps) {
    try (ByteSource bytes = input.open(0)) {
      Walker walker = Walker.from(from, bytes, input);
      walker.peek();
      return steps.apply(walker);
    } catch (Malformed e) {
      throw e.toException(input);
    }
  }

  private static Cursor afterOpener(Walker walker) {
    walker.at++;
    walker.peek();
    return walker.cursor();
  }

  private static boolean isFollowedByMore(Walker walker) {
    long start = walker.cursor().position();
    try {
      for (boolean more = walker.enter(); more; more = walker.next(']')) {
        if (walker.peek() == '[' || walker.cursor().position() - start > LONGEST_ARRAY_LINE) {
          return false;
        }
        walker.skim();
      }
      return walker.peek() == '[';
    } catch (Malformed _) {
      return false;
    }
  }

  /// Takes the text as values one after another.
  TextSource asSequence() {
    return sequence(null);
  }

  private TextSource sequence(@Nullable NoteKind note) {
    Cursor start = walk(Cursor.START, Walker::cursor);
    Framing framing =
        walk(start, JsonSniffer::startsWithWholeLine) ? Framing.LINES : Framing.SEQUENCE;
    JsonShape shape = settings.json().shape();
    String records = settings.json().records();
    Envelope none = new Envelope(List.of());
    if (records != null) {
      RecordLayout each =
          new RecordLayout(
              framing, Row.OBJECT, start, RecordLayout.NO_NAMES, List.of(records.split("\\.", -1)));
      return new RecordSource(
          this, shape == JsonShape.VALUES ? each.asValues() : each, none, null, "");
    }
    byte first = walk(start, walker -> firstNonNull(walker, false));
    if (first == '[' && shape != JsonShape.VALUES) {
      ArraysOutline outline = walk(start, walker -> new ArraysOutline(walker, false));
      if (shape == JsonShape.ARRAYS || (outline.hasNames() && outline.isRegular())) {
        return arrays(framing, start, outline, none, shape == null ? "as rows under a header" : "");
      }
    }
    // Where a first line is not JSON at all, the lines after it are likely objects.
    boolean objects =
        shape != JsonShape.VALUES && (first == '{' || !walk(start, JsonSniffer::isWellFormed));
    return new RecordSource(this, RecordLayout.of(framing, objects, start), none, note, "");
  }

  /// Whether the first record has more than its opening brace on its line.
  private static boolean startsWithWholeLine(Walker walker) {
    Cursor start = walker.cursor();
    return !isWellFormed(walker)
        ? !startsPretty(walker, start)
        : walker.cursor().line() == start.line();
  }

  private static boolean startsPretty(Walker walker, Cursor start) {
    walker.lexer().seek(start, Limits.RECORD_BYTES);
    walker.at = 0;
    walker.peek();
    return afterOpener(walker).line() > start.line();
  }

  private static boolean isWellFormed(Walker walker) {
    try {
      Walker whole = new Walker(walker.lexer(), false);
      whole.at = walker.at;
      whole.copy(new ByteBuilder(), -1, 0);
      walker.at = whole.at;
      return true;
    } catch (Malformed e) {
      if (e.fatal) {
        throw e;
      }
      return false;
    }
  }

  private static byte firstNonNull(Walker walker, boolean inArray) {
    for (int i = 0; i < MOST_LEADING_NULLS && walker.peek() == 'n' && isWellFormed(walker); i++) {
      if (inArray && !walker.next(']')) {
        return 'n';
      }
    }
    return walker.peek();
  }

  private TextSource unwrap(Cursor start, List<String> path) {
    Envelope envelope = new Envelope(path);
    Cursor table =
        walk(
            start,
            walker -> {
              envelope.enter(walker, input);
              if (walker.peek() != '[') {
                throw Failures.badData(
                    input.name(),
                    Words.quote(String.join(".", path)) + " is not an array",
                    "Give --records the dotted path of an array");
              }
              return walker.cursor();
            });
    return inArray(table, envelope);
  }

  private TextSource inArray(Cursor bracket, Envelope envelope) {
    Cursor start = walk(bracket, JsonSniffer::afterOpener);

    JsonShape shape = settings.json().shape();
    byte first = walk(start, walker -> firstNonNull(walker, true));
    if (shape == JsonShape.COLUMNS) {
      return columns(bracket, envelope, "");
    }
    if (first == '[' && (shape == null || shape == JsonShape.ARRAYS)) {
      ArraysOutline outline = walk(start, walker -> new ArraysOutline(walker, true));
      shape =
          shape != null || settings.headerRows() != null
              ? JsonShape.ARRAYS
              : outline.choose(input, rules);
      if (shape != JsonShape.VALUES) {
        return shape == JsonShape.ARRAYS
            ? arrays(Framing.ARRAY, start, outline, envelope, outline.doubt)
            : columns(bracket, envelope, outline.doubt);
      }
    }
    if (shape == JsonShape.INDEX || (shape == JsonShape.ARRAYS && first != ']')) {
      throw Failures.usage(
          input.name() + " does not have the --shape that was given. Try without it.");
    }
    boolean objects = shape == JsonShape.OBJECTS || (shape == null && first == '{');
    return new RecordSource(
        this, RecordLayout.of(Framing.ARRAY, objects, start), envelope, null, "");
  }

  private TextSource arrays(
      Framing framing, Cursor start, ArraysOutline outline, Envelope envelope, String doubt) {
    Integer headerRows = settings.headerRows();
    boolean hasHeader = headerRows == null ? outline.hasNames() : headerRows > 0;
    Header header =
        hasHeader
            ? Header.of(outline.firstCells, input, settings.typing())
            : Header.unnamed(outline.firstCells.size(), input);
    RecordLayout layout =
        new RecordLayout(framing, Row.ARRAY, hasHeader ? outline.second : start, header, List.of());
    return new RecordSource(
        this, layout, envelope, doubt.isEmpty() ? null : NoteKind.SHAPE, ", " + doubt);
  }

  private TextSource columns(Cursor start, Envelope envelope, String doubt) {
    try {
      ColumnIndex index = ColumnIndex.build(input, start, settings.typing());
      long size =
          walk(
              index.end(),
              walker -> {
                envelope.leave(walker);
                return walker.atEnd() ? walker.cursor().position() : -1;
              });
      return size < 0 ? asSequence() : new ColumnSource(input, index, size, envelope, doubt);
    } catch (Malformed e) {
      throw e.toException(input);
    }
  }

  private TextSource inObject(Cursor start, @Nullable JsonShape shape) {
    if (shape == JsonShape.COLUMNS) {
      return columns(start, new Envelope(List.of()), "");
    }
    ObjectOutline outline = walk(start, walker -> ObjectOutline.read(walker, shape == null));
    return switch (shape == JsonShape.INDEX ? ObjectOutline.Kind.INDEX : outline.kind) {
      case SEQUENCE -> asSequence();
      case ONE_ROW -> sequence(outline.hasContainers ? NoteKind.ONE_ROW : null);
      case WRAPPER -> unwrap(start, List.of(outline.recordsKey));
      case COLUMNS -> columns(start, new Envelope(List.of()), "");
      case INDEX -> members(start, outline);
    };
  }

  private TextSource members(Cursor brace, ObjectOutline outline) {
    Cursor start = walk(brace, JsonSniffer::afterOpener);

    List<String> names = new ArrayList<>();
    if (!outline.keysCountRows()) {
      names.add(outline.usesIndexName ? "_index" : "index");
    }
    if (!outline.allObjects()) {
      names.add("value");
    }
    RecordLayout layout =
        new RecordLayout(
            Framing.MEMBERS,
            outline.allObjects() ? Row.OBJECT : Row.VALUE,
            start,
            new Header(names, names),
            List.of());
    return new RecordSource(this, layout, new Envelope(List.of()), null, "");
  }
}
