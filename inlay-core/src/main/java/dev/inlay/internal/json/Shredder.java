package dev.inlay.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Dictionary;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Takes JSON values apart into the nodes of a table, during one range.
final class Shredder {
  /// Objects may have more fields than a table has columns until they turn out to be maps.
  private static final int MOST_TARGETS = 250_000;

  private static final int LONGEST_TOKEN = 200;

  /// An object has too many keys to be a struct, so the range must be read again with it as a map.
  private static final class TooManyKeys extends RuntimeException {
    /// The object that is to become a map, or null if it cannot.
    final @Nullable String pathId;

    TooManyKeys(@Nullable String pathId) {
      super(pathId, null, false, false);
      this.pathId = pathId;
    }
  }

  private final Lexer lexer;
  private final Walker walker;
  private final Range range;
  private final Map<String, Capture> captures;
  private final ByteBuilder jsonText = new ByteBuilder();
  private int targets;

  final Target root;

  Shredder(Lexer lexer, TextTable table, Range range, Map<String, Capture> captures) {
    this.range = range;
    this.lexer = lexer;
    this.walker = new Walker(lexer, false);
    this.captures = captures;
    this.root = new Target(table.root(), null, captures);
  }

  /// Reads a range, and again whenever an object in it turns out to be a map.
  static Scan untilCapturesHold(Range range, Input input, Consumer<Scan> read) {
    Map<String, Capture> captures = new HashMap<>(range.captures());
    while (true) {
      Scan scan = new Scan();
      scan.captures.putAll(captures);
      try {
        read.accept(scan);
        return scan;
      } catch (TooManyKeys found) {
        if (found.pathId == null) {
          throw Failures.tooManyColumns(input.name());
        }
        captures.put(found.pathId, Capture.MAP);
      }
    }
  }

  /// Returns a column that the layout has whatever the records hold.
  Target column(String name) {
    byte[] key = name.getBytes(UTF_8);
    root.keys().intern(Swar.padded(key), 0, key.length);
    return addTarget(root, name, root.fields.size());
  }

  private Target addTarget(Target parent, String key, long position) {
    Target field = new Target(parent.node.field(key, position), parent, captures);
    field.wanted &= parent != root || range.wants(key);
    parent.fields.add(field);
    return field;
  }

  /// Reads the value at an index into a slot, and returns the index after it.
  int value(Target target, int slot, int at, int depth) {
    byte[] text = lexer.text;
    if (text[at] == '"' && target.capture != Capture.JSON) {
      int end = Lexer.plainRunEnd(text, at + 1);
      if (text[end] == '"') {
        target.add(slot, text, at + 1, end);
        return end + 1;
      }
    }
    return otherValue(target, slot, at, depth);
  }

  private int otherValue(Target target, int slot, int at, int depth) {
    byte first = lexer.text[at];
    if (target.capture == Capture.JSON && first != 'n') {
      return jsonText(target, slot, at, depth);
    }
    if (first == '{') {
      int ordinal = target.node.objectSlots().add(slot);
      return target.capture == Capture.MAP
          ? entries(target, at, depth + 1)
          : fields(target, ordinal, at, depth + 1);
    }
    if (first == '[') {
      return items(target, slot, at, depth + 1);
    }
    if (first == '"') {
      int end = lexer.string(at);
      target.add(slot, lexer.content, lexer.contentStart, lexer.contentEnd);
      return end;
    }
    int end = lexer.bare(at);
    if (first != 'n') {
      target.add(slot, lexer.text, at, end);
      target.node.markBare(lexer.hadFraction);
    }
    return end;
  }

  /// Reads the members of the object at an index into the fields of a target.
  ///
  /// @param ordinal the fields' slot
  int fields(Target target, int ordinal, int brace, int depth) {
    lexer.requireDepth(brace, depth);
    int at = lexer.skipSpace(brace + 1);
    if (lexer.text[at] == '}') {
      return at + 1;
    }
    Target previous = null;
    Target field = target.firstField;
    while (true) {
      int key = at;
      if (field != null && field.hasTokenAt(lexer.text, at)) {
        at += field.tokenLength;
      } else {
        field = lookUp(target, previous, at);
        at = walker.at;
      }
      if (field.lastObject == ordinal) {
        lexer.string(key);
        throw lexer.repeatedKey(key, lexer.contentString());
      }
      field.lastObject = ordinal;
      try {
        at = lexer.skipSpace(value(field, ordinal, lexer.skipSpace(at), depth));
      } catch (Malformed e) {
        throw target == root ? e.inField(field.node.path().dotted()) : e;
      }
      if (lexer.text[at] != ',') {
        return close(at, '}');
      }
      at = lexer.skipSpace(at + 1);
      previous = field;
      field = field.next;
    }
  }

  private int close(int at, char closer) {
    if (lexer.text[at] != closer) {
      throw lexer.unexpected(at, "a comma or " + closer);
    }
    return at + 1;
  }

  /// Finds the field of a key that was not the one expected, and leaves the walker at its value.
  private Target lookUp(Target parent, @Nullable Target previous, int quote) {
    byte[] text = lexer.text;
    int end = text[quote] == '"' ? Lexer.plainRunEnd(text, quote + 1) : quote;
    int id =
        text[end] == '"' && text[end + 1] == ':'
            ? parent.keys().findQuickly(text, quote + 1, end - quote - 1)
            : Dictionary.ABSENT;
    walker.at = end + 2;
    Target field = id == Dictionary.ABSENT ? lookUpAnyKey(parent, quote) : parent.fields.get(id);
    Target expected = field.tokenLength == 0 ? null : field;
    if (previous == null) {
      parent.firstField = expected;
    } else {
      previous.next = expected;
    }
    return field;
  }

  private Target lookUpAnyKey(Target parent, int quote) {
    walker.at = quote;
    walker.keyString();
    int keyEnd = walker.at;
    int id = parent.keys().intern(lexer.content, lexer.contentStart, lexer.contentEnd);
    if (id == parent.fields.size()) {
      addField(parent, quote);
    }
    walker.colon();
    Target field = parent.fields.get(id);
    if (field.tokenLength == 0) {
      learnToken(field, quote, keyEnd);
    }

    return field;
  }

  private void addField(Target parent, int quote) {
    if (parent.mayBecomeMap() && parent.fields.size() == Limits.STRUCT_KEYS) {
      throw new TooManyKeys(parent.node.path().id());
    }
    if (parent.fields.size() == Limits.COLUMNS || ++targets > MOST_TARGETS) {
      throw new TooManyKeys(outermostWide(parent));
    }

    addTarget(parent, lexer.contentString(), lexer.position(quote));
  }

  /// This far past the limit of columns, a table is readable only if some wide object is a map.
  private static @Nullable String outermostWide(Target innermost) {
    String pathId = null;
    for (Target target = innermost; target != null; target = target.parent) {
      if (target.mayBecomeMap() && target.fields.size() >= MOST_TARGETS / Limits.STRUCT_KEYS) {
        pathId = target.node.path().id();
      }
    }
    return pathId;
  }

  /// A token with a line break before its colon would hide that line from the count.
  private void learnToken(Target field, int quote, int keyEnd) {
    int colon = lexer.text[keyEnd] == ' ' ? keyEnd + 1 : keyEnd;
    if (lexer.text[colon] == ':' && colon - quote < LONGEST_TOKEN) {
      field.setToken(lexer.text, quote, lexer.text[colon + 1] == ' ' ? colon + 2 : colon + 1);
    }
  }

  private int items(Target target, int slot, int bracket, int depth) {
    lexer.requireDepth(bracket, depth);
    TextNode.Children lists = target.node.listItems();
    Target item = target.item;
    if (item == null) {
      item = new Target(lists.node(), target, captures);
      target.item = item;
    }
    int at = lexer.skipSpace(bracket + 1);
    if (lexer.text[at] != ']') {
      at = lexer.skipSpace(value(item, item.slots++, at, depth));
      while (lexer.text[at] == ',') {
        at = lexer.skipSpace(value(item, item.slots++, lexer.skipSpace(at + 1), depth));
      }
    }
    lists.slots().add(slot);
    lists.ends().add(item.slots);
    return close(at, ']');
  }

  private int entries(Target target, int brace, int depth) {
    lexer.requireDepth(brace, depth);
    TextNode.Children maps = target.node.mapEntries();
    Target value = target.mapValue;
    if (value == null) {
      value = new Target(maps.node(), target, captures);
      target.mapValue = value;
    }
    Dictionary keys = walker.emptyKeys(depth - 1);
    walker.at = brace;
    for (boolean more = walker.enter(); more; more = walker.next('}')) {
      walker.newKey(keys);
      target.node.mapKeys().add(lexer.content, lexer.contentStart, lexer.contentEnd);
      walker.colon();
      walker.at = value(value, value.slots++, walker.at, depth);
    }
    maps.ends().add(value.slots);
    return walker.at;
  }

  private int jsonText(Target target, int slot, int at, int depth) {
    jsonText.setSize(0);
    walker.at = at;
    walker.copy(jsonText, Integer.MAX_VALUE, depth);
    target.node.addScalar(slot, jsonText.bytes(), 0, jsonText.size());
    return walker.at;
  }
}
