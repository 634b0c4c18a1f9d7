package dev.inlay.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.bytes.Swar;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What one range holds at one place of the table. Until the whole input is seen, nobody knows
/// which kind of value a JSON field has, so a node keeps scalars, objects and lists side by side.
public final class TextNode {
  public static final long UNSEEN = Long.MAX_VALUE;

  private static final long LEVEL_BYTES = 6;
  private static final long RUN_BYTES = 8;

  private final ColumnPath path;
  private final Presence scalarSlots = new Presence();
  private final Spellings scalars = new Spellings();
  private final Presence objectSlots = new Presence();
  private final Map<String, TextNode> fields = new LinkedHashMap<>();
  private @Nullable Children listItems;
  private @Nullable Children mapEntries;
  private @Nullable Spellings mapKeys;
  private Capture capture = Capture.PARTS;
  private long firstSeen = UNSEEN;
  private int bareScalars;
  private boolean hasBareFraction;
  private boolean mayBePadding;

  /// The items of a node's lists, or the values of its maps.
  ///
  /// @param ends for each list or map, the slot of `node` after its last child
  public record Children(Presence slots, Ints ends, TextNode node) {
    public int count() {
      return ends.lastEnd();
    }

    private void clear() {
      slots.clear();
      ends.clear();
      node.clear();
    }
  }

  public TextNode(ColumnPath path) {
    this.path = path;
  }

  public void addScalar(int slot, byte[] text, int start, int end) {
    scalarSlots.add(slot);
    scalars.add(text, start, end);
  }

  public void addScalar(int slot, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    addScalar(slot, Swar.padded(bytes), 0, bytes.length);
  }

  /// Gives an empty node one value in all of its slots.
  public void fill(int slots, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    byte[] padded = Swar.padded(bytes);
    scalarSlots.addRun(0, slots);
    for (int slot = 0; slot < slots; slot++) {
      scalars.addInRun(padded, 0, bytes.length);
    }
  }

  /// Records that the last scalar was a JSON number or bool without quotes.
  public void markBare(boolean hasPointOrExponent) {
    bareScalars++;
    hasBareFraction |= hasPointOrExponent;
  }

  /// Returns a field, and notes where it first appears: fields are ordered by that.
  public TextNode field(String key, long position) {
    TextNode field = fields.get(key);
    if (field == null) {
      field = new TextNode(path.field(key));
      fields.put(key, field);
    }
    field.firstSeen = Math.min(field.firstSeen, position);
    return field;
  }

  public Children listItems() {
    if (listItems == null) {
      listItems = new Children(new Presence(), new Ints(), new TextNode(path.item()));
    }
    return listItems;
  }

  public Children mapEntries() {
    if (mapEntries == null) {
      mapEntries = new Children(objectSlots, new Ints(), new TextNode(path.mapValue()));
    }
    return mapEntries;
  }

  public Spellings mapKeys() {
    if (mapKeys == null) {
      mapKeys = new Spellings();
    }
    return mapKeys;
  }

  public boolean hasValues() {
    return scalars.size() + objectSlots.size() + listCount() > 0;
  }

  public int listCount() {
    return listItems == null ? 0 : listItems.slots.size();
  }

  /// Returns the fields that this range has, and maybe a few that it has not [#firstSeen].
  public Map<String, TextNode> fields() {
    return fields;
  }

  public ColumnPath path() {
    return path;
  }

  public Presence scalarSlots() {
    return scalarSlots;
  }

  public Spellings scalars() {
    return scalars;
  }

  public Presence objectSlots() {
    return objectSlots;
  }

  public Capture capture() {
    return capture;
  }

  public void setCapture(Capture capture) {
    this.capture = capture;
  }

  public long firstSeen() {
    return firstSeen;
  }

  public int bareScalars() {
    return bareScalars;
  }

  public boolean hasBareFraction() {
    return hasBareFraction;
  }

  /// Whether this column exists only if it has values, like one that a trailing separator makes.
  public boolean mayBePadding() {
    return mayBePadding;
  }

  public void setMayBePadding(boolean mayBePadding) {
    this.mayBePadding = mayBePadding;
  }

  long expectedBytes(boolean inList) {
    long bytes =
        scalars.expectedBytes()
            + (inList ? LEVEL_BYTES * scalars.size() : 0)
            + RUN_BYTES * scalarSlots.runCount();
    for (TextNode field : fields.values()) {
      bytes += field.expectedBytes(inList);
    }
    if (listItems != null) {
      bytes += LEVEL_BYTES * listCount() + listItems.node.expectedBytes(true);
    }
    if (mapEntries != null) {
      bytes += mapKeys().expectedBytes() + mapEntries.node.expectedBytes(true);
    }
    return bytes;
  }

  public void clearScalars() {
    scalarSlots.clear();
    scalars.clear();
  }

  /// Empties the node for the next range. Fields that this range had keep their buffers.
  void clear() {
    for (Iterator<TextNode> each = fields.values().iterator(); each.hasNext(); ) {
      TextNode field = each.next();
      if (field.firstSeen == UNSEEN) {
        each.remove();
      } else {
        field.clear();
      }
    }
    if (listItems != null) {
      listItems.clear();
    }
    if (mapEntries != null) {
      mapEntries.clear();
      mapKeys().clear();
    }
    clearScalars();
    objectSlots.clear();
    capture = Capture.PARTS;
    firstSeen = UNSEEN;
    bareScalars = 0;
    hasBareFraction = false;
    mayBePadding = false;
  }
}
