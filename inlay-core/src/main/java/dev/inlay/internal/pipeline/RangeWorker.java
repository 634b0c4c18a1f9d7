package dev.inlay.internal.pipeline;

import dev.inlay.InlayException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.json.NestedCells;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Misfit;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Survey;
import dev.inlay.internal.typing.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads ranges of one input into a table that holds only good rows, and surveys them. One per
/// thread.
final class RangeWorker {
  /// @param fault the first thing wrong in the range, unless its row was set aside
  /// @param folderColumns the folder values that were added, as the range had no such column
  record Result(
      long start, Scan scan, Evidence evidence, @Nullable Fault fault, Set<String> folderColumns) {}

  private final Part part;
  private final RangeReader reader;
  private final Survey survey;
  private final TextTable table;
  private final boolean setsBadRowsAside;

  RangeWorker(Job job, Part part, ByteSource bytes) {
    this.part = part;
    RangeReader own = part.source().newReader(bytes);
    this.reader =
        part.source().syntax() == Syntax.JSON
            ? own
            : NestedCells.around(own, part.input(), job.rules().options());
    this.survey = new Survey(job.rules());
    this.table = new TextTable(job.rules().options(), part.source().syntax());
    this.setsBadRowsAside = job.settings().setsBadRowsAside();
  }

  TextTable table() {
    return table;
  }

  Vectors vectors() {
    return new Vectors(survey, table);
  }

  /// Converts the table under a plan.
  Batch batch(Plan plan, int rows) throws Vectors.UnfitException {
    List<Vector> columns = new ArrayList<>();
    for (Plan column : plan.children()) {
      columns.add(vectors().column(column));
    }
    return new Batch(rows, columns);
  }

  /// Reads from a guessed start. Returns null on any fault, since it may be the guess's own.
  @Nullable Result readFromGuess(long position, long end, Map<String, Capture> captures) {
    try {
      Result result =
          read(Range.guessed(reader.guessStart(position), end, captures).only(part.parsed()));
      return result.fault == null ? result : null;
    } catch (InlayException _) {
      return null;
    }
  }

  /// A bad record is found only after part of it, or all, is in the table. Undoing that would slow
  /// every good record, so the range is read again without it.
  Result read(Range range) {
    Map<Long, Fault> rejected = new HashMap<>();
    Fault stop = null;
    while (true) {
      Scan scan = reader.read(range, table);
      stop = scan.stoppedAt != null ? scan.stoppedAt : stop;
      if (stop != null && (scan.wantsAlternative || range.guessed())) {
        return new Result(range.start(), scan, clear(), stop, Set.of());
      }
      for (Scan.BadRow row : scan.badRows) {
        rejected.put(row.fault().position(), row.fault());
      }
      if (!scan.spoiled) {
        Set<String> added = addFolderColumns();
        Evidence evidence = survey.take(table);
        Fault misfit = rejectMisfits(rejected);
        if (misfit == null || !setsBadRowsAside) {
          return new Result(range.start(), scan, evidence, misfit != null ? misfit : stop, added);
        }
      }
      long end = stop != null ? stop.position() : scan.last ? Long.MAX_VALUE : scan.end.position();
      range = range.without(rejected, end);
    }
  }

  /// Empties the table, so that every column is all null.
  Evidence clear() {
    table.clear(0);
    return survey.take(table);
  }

  /// Returns the fault of the first misfit, if there is one.
  private @Nullable Fault rejectMisfits(Map<Long, Fault> rejected) {
    Fault first = null;
    for (Misfit misfit : survey.misfits()) {
      Fault fault = faultOf(misfit);
      first = first == null || fault.position() < first.position() ? fault : first;
      rejected.putIfAbsent(fault.position(), fault);
    }
    return first;
  }

  Fault faultOf(Misfit misfit) {
    return new Fault(
        table.positionOf(misfit.row()),
        table.lineOf(misfit.row()),
        null,
        misfit.column(),
        misfit.problem(),
        Misfit.ADVICE);
  }

  private Set<String> addFolderColumns() {
    Set<String> added = new HashSet<>();
    for (Map.Entry<String, @Nullable String> folder : part.folderValues().entrySet()) {
      TextNode own = table.root().fields().get(folder.getKey());
      if (table.rows() > 0 && (own == null || own.firstSeen() == TextNode.UNSEEN)) {
        TextNode column =
            table.root().field(folder.getKey(), Part.AFTER_ALL_COLUMNS + added.size());
        String value = folder.getValue();
        if (value != null) {
          column.fill(table.rows(), value);
        }
        added.add(folder.getKey());
      }
    }
    return added;
  }
}
