package dev.inlay.internal.source;

import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Placement;
import dev.inlay.internal.typing.ValueRules;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The accepted ranges of one input, summed up in order.
public final class Outcome {
  public final Evidence evidence;
  public final Tally shortRows = new Tally();
  public final Tally emptyRows = new Tally();
  public final Set<String> otherKeys = new LinkedHashSet<>();

  /// Where the next range starts.
  public Cursor next;

  /// Where the last range started.
  public Cursor lastStart;

  public @Nullable Fault cutOff;

  /// Whether reading ended before the table did, as no more rows were wanted.
  public boolean stoppedEarly;

  /// The line of the last row if it is labelled as a total, or else 0.
  public long totalLine;

  public Outcome(Cursor first, ValueRules rules) {
    this.evidence = Evidence.none(rules);
    this.next = first;
    this.lastStart = first;
  }

  public void add(Scan scan, TextTable table, Evidence shown) {
    long line = next.line();
    evidence.merge(shown, new Placement("", line, evidence.rows(), 0));
    shortRows.addLater(scan.shortRows, line);
    emptyRows.addLater(scan.emptyRows, line);
    otherKeys.addAll(scan.otherKeys);
    cutOff = scan.cutOff;
    if (table.rows() > 0) {
      totalLine = scan.endsWithTotal ? line + table.lineOf(table.rows() - 1) : 0;
    }
    lastStart = next;
    long lineStart = scan.end.lineStart() < 0 ? next.lineStart() : scan.end.lineStart();
    next = new Cursor(scan.end.position(), line + scan.end.line(), lineStart);
  }
}
