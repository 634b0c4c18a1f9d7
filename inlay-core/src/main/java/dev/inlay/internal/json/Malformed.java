package dev.inlay.internal.json;

import dev.inlay.InlayException;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import org.jspecify.annotations.Nullable;

/// The JSON is at fault at one place. It has no stack trace, as a file can hold millions.
final class Malformed extends RuntimeException {
  static final String MEND =
      "Mend the JSON there (--from csv if it is none), or set bad records aside with --bad-rows"
          + " FILE";

  private final transient Cursor spot;
  private final String problem;
  private final String advice;

  /// Whether there is no telling where the next record starts.
  final boolean fatal;

  private @Nullable String field;

  Malformed(Cursor spot, String problem, String advice, boolean fatal) {
    super(problem, null, false, false);
    this.spot = spot;
    this.problem = problem;
    this.advice = advice;
    this.fatal = fatal;
  }

  /// Names the column. A deeper path would depend on whether its maps had been recognised yet.
  Malformed inField(String dotted) {
    field = dotted;
    return this;
  }

  Fault toFault(long recordPosition, long recordLine) {
    return new Fault(recordPosition, recordLine, spot, field, problem, advice);
  }

  /// For a lexer whose lines are those of the file.
  InlayException toException(Input input) {
    String applicable =
        advice.equals(MEND) ? "Mend the JSON there (--from csv if it is none)" : advice;
    return new Fault(0, spot.line(), spot, field, problem, applicable)
        .toException(input.name(), new Cursor(0, 0, 0));
  }
}
