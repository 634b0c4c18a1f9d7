package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// The objects around a document's table, and the other members that they hold.
final class Envelope {
  /// Parquet's readers refuse footers of about 100 MB, and load all of one for every query.
  private static final int MOST_KEPT_BYTES = 8 << 20;

  /// Keys that readers would take for their own, and fail on.
  private static final List<String> RESERVED =
      List.of("pandas", "geo", "ARROW:", "org.apache.", "parquet.", "writer.", "avro.");

  private final List<String> path;
  private final Map<String, String> kept = new LinkedHashMap<>();
  private final List<String> tooLarge = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private int keptBytes;
  private boolean hasOtherRecords;

  /// @param path the keys that lead to the table; none for a document that is the table
  Envelope(List<String> path) {
    this.path = path;
  }

  Envelope copy() {
    Envelope copy = new Envelope(path);
    copy.kept.putAll(kept);
    copy.tooLarge.addAll(tooLarge);
    copy.seen.addAll(seen);
    copy.keptBytes = keptBytes;
    return copy;
  }

  boolean isEmpty() {
    return path.isEmpty();
  }

  /// Walks from the start of the document to the table.
  void enter(Walker walker, Input input) {
    for (int level = 0; level < path.size(); level++) {
      if (walker.peek() != '{' || !passMembers(walker, level, walker.enter())) {
        throw Failures.badData(
            input.name(),
            "there is nothing at " + Words.quote(String.join(".", path)),
            seen.isEmpty()
                ? "--records needs a document that is an object"
                : "Give --records one of " + Words.quoteAll(new TreeSet<>(seen)));
      }
    }
  }

  /// Walks from the end of the table to the end of the document.
  void leave(Walker walker) {
    for (int level = path.size() - 1; level >= 0; level--) {
      passMembers(walker, level, walker.next('}'));
    }
  }

  /// Returns true at the value of the path's key, and false after the end of the object.
  private boolean passMembers(Walker walker, int level, boolean hasMember) {
    for (boolean more = hasMember; more; more = walker.next('}')) {
      String key = walker.key();
      String dotted = String.join(".", path.subList(0, level)) + (level == 0 ? "" : ".") + key;
      if (!seen.add(dotted)) {
        throw walker.lexer().repeatedKey(walker.at, key);
      }
      if (key.equals(path.get(level))) {
        return true;
      }
      keep(dotted, walker);
    }
    return false;
  }

  private void keep(String key, Walker walker) {
    ByteBuilder json = new ByteBuilder();
    int room = Math.max(MOST_KEPT_BYTES - keptBytes, 2);
    walker.copy(json, room, 1);
    hasOtherRecords |= json.size() > 1 && json.bytes()[0] == '[' && json.bytes()[1] == '{';
    if (json.size() > room) {
      tooLarge.add(key);
    } else {
      kept.put(key, json.toString());
      keptBytes += key.length() + json.size();
    }
  }

  /// Whether another array of objects came after the table.
  boolean hasOtherRecords() {
    return hasOtherRecords;
  }

  void report(Input input, Notes notes, Map<String, String> metadata) {
    if (path.isEmpty()) {
      return;
    }
    String others =
        kept.isEmpty()
            ? ""
            : "; its other keys go into the metadata of a Parquet output: "
                + Words.quoteAll(kept.keySet());
    String lost =
        tooLarge.isEmpty() ? "" : "; left out, as over 8 MiB: " + Words.quoteAll(tooLarge);
    notes.add(
        NoteKind.UNWRAPPED,
        Words.quote(String.join(".", path)) + " of " + input.name() + others + lost);
    for (Map.Entry<String, String> member : kept.entrySet()) {
      String key = member.getKey();
      boolean reserved = false;
      for (String name : RESERVED) {
        reserved |=
            Character.isLetter(name.charAt(name.length() - 1))
                ? key.equals(name)
                : key.startsWith(name);
      }
      String free = reserved ? "inlay." + key : key;
      metadata.put(
          metadata.containsKey(free) ? input.name() + ":" + free : free, member.getValue());
    }
  }
}
