package dev.inlay.internal.json;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.text.Cell;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Edits records that are objects, member by member: on lines, one after another, or in an array.
final class JsonEditor implements RecordEditor {
  private record Member(int column, long keyStart, long keyEnd, long valueStart, long valueEnd) {}

  private final RecordLayout layout;
  private final Reshape reshape;
  private final Splicer text;
  private final Lexer lexer;
  private final Walker walker;
  private final Map<String, Integer> columns = new HashMap<>();
  private final ByteBuilder discarded = new ByteBuilder();

  // As the records so far have had them.
  private String colon = ":";
  private String comma = "";
  private String insideBraces = "";
  private String lineEnd = "\n";
  private boolean escapesUnicode;
  private boolean hasUnicode;

  // Of the open record.
  private final List<Member> members = new ArrayList<>();
  private long start = -1;
  private long end;

  JsonEditor(RecordLayout layout, Input input, Reshape reshape, Splicer text) {
    this.layout = layout;
    this.reshape = reshape;
    this.text = text;
    this.lexer = new Lexer(new Window(text), input);
    this.walker = new Walker(lexer, false);
    for (String key : reshape.keys()) {
      columns.put(key, columns.size());
    }
  }

  @Override
  public boolean namesEachCell() {
    return true;
  }

  @Override
  public void reshapeHeader() {}

  @Override
  public List<Cell> open(long position) {
    lexer.seek(new Cursor(position, 0, -1), Limits.RECORD_BYTES);
    walker.at = 0;
    members.clear();
    boolean isObject = walker.peek() == '{';
    start = here();
    if (!isObject) {
      walker.copy(discarded, -1, 0);
    }
    for (boolean more = isObject && walker.enter(); more; more = walker.next('}')) {
      readMember();
    }
    end = here();
    learnSpacing();
    return new AbstractList<>() {
      @Override
      public Cell get(int column) {
        return cellOf(column);
      }

      @Override
      public int size() {
        return reshape.keys().size();
      }
    };
  }

  private long here() {
    return lexer.position(walker.at);
  }

  private void readMember() {
    long keyStart = here();
    walker.keyString();
    long keyEnd = here();
    int column = columns.getOrDefault(lexer.contentString(), Integer.MAX_VALUE);
    walker.colon();
    long valueStart = here();
    walker.copy(discarded, -1, 1);
    members.add(new Member(column, keyStart, keyEnd, valueStart, here()));
  }

  private void learnSpacing() {
    if (!members.isEmpty()) {
      colon = text.string(members.getFirst().keyEnd, members.getFirst().valueStart);
      insideBraces =
          text.string(start + 1, members.getFirst().keyStart)
              + "\0"
              + text.string(members.getLast().valueEnd, end - 1);
    }
    if (members.size() > 1) {
      comma = text.string(members.getFirst().valueEnd, members.get(1).keyStart);
    }
    lineEnd =
        text.byteAt(end) == '\r'
            ? (text.byteAt(end + 1) == '\n' ? "\r\n" : "\r")
            : text.byteAt(end) == '\n' ? "\n" : lineEnd;
  }

  private Cell cellOf(int column) {
    for (Member member : members) {
      if (member.column == column) {
        String json = text.string(member.valueStart, member.valueEnd);
        hasUnicode |= json.chars().anyMatch(c -> c > '~');
        escapesUnicode |= json.contains("\\u") && json.matches("(?s).*\\\\u(?!00[0-7]).*");
        return json.equals("null")
            ? Cell.NULL
            : json.startsWith("\"") ? new Cell(Json.unquoted(json), true) : new Cell(json, false);
      }
    }
    return Cell.NULL;
  }

  private String spell(Cell cell) {
    String json =
        cell.text() == null
            ? "null"
            : cell.isQuoted()
                ? Words.jsonString(cell.text())
                : cell.text().replace('\n', ' ').replace('\r', ' ');
    return !escapesUnicode || hasUnicode
        ? json
        : json.chars()
            .mapToObj(
                c -> c > '~' ? "\\u" + HexFormat.of().toHexDigits((char) c) : Character.toString(c))
            .collect(Collectors.joining());
  }

  private String member(String key, Cell cell, boolean isFirst) {
    return (isFirst ? "" : comma.isEmpty() ? colon.replace(':', ',') : comma)
        + spell(new Cell(key, true))
        + colon
        + spell(cell);
  }

  @Override
  public void rewrite(Map<Integer, Cell> changed, List<Cell> added) {
    boolean isObject = text.byteAt(start) == '{';
    Map<Integer, Cell> missing = new TreeMap<>(changed);
    int kept = 0;
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Cell value = missing.remove(member.column);
      if (!reshape.drops(member.column)) {
        kept++;
        String name = reshape.newName(member.column);
        replace(member.keyStart, member.keyEnd, name == null ? null : new Cell(name, true));
        replace(member.valueStart, member.valueEnd, value);
      } else if (kept > 0) {
        text.leaveOut(members.get(i - 1).valueEnd, member.valueEnd);
      } else {
        text.leaveOut(
            member.keyStart,
            i + 1 < members.size() ? members.get(i + 1).keyStart : member.valueEnd);
      }
    }
    StringBuilder more = new StringBuilder();
    for (Map.Entry<Integer, Cell> cell : missing.entrySet()) {
      more.append(
          member(requireNonNull(reshape.names().get(cell.getKey())), cell.getValue(), kept++ == 0));
    }
    for (int i = 0; i < added.size(); i++) {
      more.append(member(reshape.added().get(i).name(), added.get(i), kept++ == 0));
    }
    if (isObject) {
      text.keepUpTo(members.isEmpty() ? start + 1 : members.getLast().valueEnd);
      text.write(more.toString());
    } else if (!more.isEmpty()) {
      replace(start, end, new Cell("{" + more + "}", false));
    }
  }

  private void replace(long from, long to, @Nullable Cell cell) {
    if (cell != null) {
      text.leaveOut(from, to);
      text.write(spell(cell));
    }
  }

  /// In an array a record goes with the comma before it, or the first with the one after it.
  @Override
  public void delete(boolean isFirst) {
    if (!layout.framing().isContainer()) {
      long lineStart = past(start - 1, -1, " \t") + 1;
      boolean hasOwnLine =
          lineStart == 0
              || text.byteAt(lineStart - 1) == '\n'
              || text.byteAt(lineStart - 1) == '\r';
      text.leaveOut(hasOwnLine ? lineStart : start, hasOwnLine ? endOfLine() : end);
    } else if (isFirst) {
      long next = past(end, 1, " \t\r\n");
      text.leaveOut(start, text.byteAt(next) == ',' ? past(next + 1, 1, " \t\r\n") : end);
    } else {
      text.leaveOut(past(start - 1, -1, " \t\r\n,") + 1, end);
    }
  }

  /// Returns the first position from one on, in a direction, whose byte is none of some.
  private long past(long from, int step, String passed) {
    long at = from;
    while (text.byteAt(at) >= 0 && passed.indexOf(text.byteAt(at)) >= 0) {
      at += step;
    }
    return at;
  }

  /// Returns where the next line starts, or the next record if that is on this line.
  private long endOfLine() {
    long at = past(end, 1, " \t");
    at += text.byteAt(at) == '\r' ? 1 : 0;
    return text.byteAt(at) == '\n' ? at + 1 : at;
  }

  @Override
  public void append(List<Cell> cells, boolean isFirst) {
    StringBuilder record = new StringBuilder();
    for (int column = 0; column < cells.size(); column++) {
      record.append(member(reshape.keys().get(column), cells.get(column), column == 0));
    }
    String object =
        "{" + (insideBraces.isEmpty() ? record : insideBraces.replace("\0", record)) + "}";
    if (layout.framing().isContainer()) {
      text.keepUpTo(start < 0 ? layout.first().position() : end);
      text.write(
          isFirst
              ? object
              : ","
                  + (start < 0 ? "" : text.string(past(start - 1, -1, " \t\r\n") + 1, start))
                  + object);
    } else {
      text.keepUpTo(start < 0 ? 0 : endOfLine());
      text.writeLine(object, lineEnd);
    }
  }
}
