package dev.inlay.internal.source;

import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;

/// How many rows had some oddity, and the line of the first.
public final class Tally {
  private long count;
  private long firstLine;

  public void add(long line) {
    if (count++ == 0) {
      firstLine = line;
    }
  }

  void addLater(Tally later, long lineOffset) {
    if (count == 0) {
      firstLine = later.firstLine + lineOffset;
    }
    count += later.count;
  }

  public long count() {
    return count;
  }

  public void report(Notes notes, NoteKind kind, Input input) {
    if (count > 0) {
      String first = count == 1 ? ", on line " : ", the first on line ";
      notes.add(kind, Words.count(count, "row") + " of " + input.name() + first + firstLine);
    }
  }
}
