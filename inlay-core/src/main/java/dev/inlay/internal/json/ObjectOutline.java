package dev.inlay.internal.json;

import org.jspecify.annotations.Nullable;

/// Looks at the members of a document's first object, to tell what kind of table it is.
final class ObjectOutline {
  /// An array of objects this long is taken for the table without reading on. The rest of the
  /// document is checked when the table has been read.
  private static final int CONVINCING_BYTES = 1 << 20;

  enum Kind {
    /// More values follow, or the object is malformed and the record reader will say where.
    SEQUENCE,
    ONE_ROW,
    WRAPPER,
    COLUMNS,
    INDEX
  }

  private final Walker walker;
  private final boolean mayStopEarly;
  private final IndexKeys outerKeys = new IndexKeys();
  private @Nullable IndexKeys innerKeys;
  private long arrayLength = -1;
  private int recordArrays;
  private boolean insideRecords;
  private boolean allScalarArrays = true;
  private boolean allObjects = true;
  private boolean allSameIndex = true;

  /// The key of the last array of objects.
  String recordsKey = "";

  /// Whether a member holds an array or object, which `--records` might be meant for.
  boolean hasContainers;

  /// Whether an inner object has a key `index`.
  boolean usesIndexName;

  Kind kind = Kind.SEQUENCE;

  private ObjectOutline(Walker walker, boolean mayStopEarly) {
    this.walker = walker;
    this.mayStopEarly = mayStopEarly;
  }

  static ObjectOutline read(Walker walker, boolean mayStopEarly) {
    ObjectOutline outline = new ObjectOutline(walker, mayStopEarly);
    outline.kind = outline.readMembers();
    return outline;
  }

  /// Whether the outer keys are 0, 1, 2 and so on, and say nothing that the row order does not.
  boolean keysCountRows() {
    return outerKeys.countRows();
  }

  boolean allObjects() {
    return allObjects;
  }

  private Kind readMembers() {
    try {
      for (boolean more = walker.enter(); more; more = walker.next('}')) {
        String key = walker.key();
        outerKeys.add(key);
        if (readValue(key)) {
          return Kind.WRAPPER;
        }
      }
      return walker.atEnd() ? kindOfLoneObject() : Kind.SEQUENCE;
    } catch (Malformed e) {
      return !e.fatal && insideRecords && walker.atEnd() ? Kind.WRAPPER : Kind.SEQUENCE;
    }
  }

  private Kind kindOfLoneObject() {
    if (outerKeys.count() == 0) {
      return Kind.ONE_ROW;
    }
    if (recordArrays == 1) {
      return Kind.WRAPPER;
    }
    if (allScalarArrays || (allObjects && allSameIndex)) {
      return Kind.COLUMNS;
    }
    return allObjects && outerKeys.areIntegers() ? Kind.INDEX : Kind.ONE_ROW;
  }

  /// Returns true, in the middle of the value, if it is convincingly the table.
  private boolean readValue(String key) {
    byte first = walker.peek();
    allScalarArrays &= first == '[';
    allObjects &= first == '{';
    hasContainers |= first == '[' || first == '{';
    if (first == '[') {
      return readArray(key);
    }
    if (first == '{' && allObjects && (allSameIndex || outerKeys.areIntegers() || !mayStopEarly)) {
      readIndexedObject();
    } else {
      walker.skim();
    }
    return false;
  }

  private boolean readArray(String key) {
    long start = walker.cursor().position();
    long length = 0;
    long objects = 0;
    boolean onlyObjects = true;
    for (boolean more = walker.enter(); more; more = walker.next(']'), length++) {
      byte first = walker.peek();
      objects += first == '{' ? 1 : 0;
      onlyObjects &= first == '{' || first == 'n';
      allScalarArrays &= first != '{' && first != '[';
      insideRecords = mayStopEarly && onlyObjects && objects > 0 && recordArrays == 0;
      recordsKey = insideRecords ? key : recordsKey;
      if (insideRecords && walker.cursor().position() - start > CONVINCING_BYTES) {
        return true;
      }

      walker.skim();
    }
    insideRecords = false;
    if (onlyObjects && objects > 0) {
      recordArrays++;
      recordsKey = key;
    }
    allScalarArrays &= arrayLength < 0 || arrayLength == length;
    arrayLength = length;
    return false;
  }

  private void readIndexedObject() {
    IndexKeys keys = new IndexKeys();
    for (boolean more = walker.enter(); more; more = walker.next('}')) {
      String key = walker.key();
      keys.add(key);
      usesIndexName |= key.equals("index");
      walker.skim();
    }
    allSameIndex &=
        keys.count() > 0 && keys.areIntegers() && (innerKeys == null || innerKeys.equalTo(keys));
    innerKeys = keys;
  }
}
