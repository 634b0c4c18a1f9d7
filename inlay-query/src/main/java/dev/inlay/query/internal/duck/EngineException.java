package dev.inlay.query.internal.duck;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Words;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;

/// What DuckDB reported, before it is put in terms of the user's own text.
public final class EngineException extends RuntimeException {
  /// Starts the errors that Inlay itself has a query raise.
  public static final String OWN_MARK = "inlay: ";

  private final String type;
  private final int position;

  /// @param type DuckDB's name for the kind of error, in any letter case
  /// @param position in bytes of the statement; empty if there is none
  public EngineException(String type, String message, String position) {
    super(message, null, false, false);
    this.type = type.toLowerCase(Locale.ROOT);
    this.position = position.isEmpty() ? -1 : Integer.parseInt(position);
  }

  /// Reads an error that is JSON after any prefix, or else plain text.
  static EngineException of(String report) {
    int start = report.indexOf("{\"exception_type\"");
    if (start < 0) {
      return new EngineException(
          report.substring(0, Math.max(0, report.indexOf(" Error"))), report, "");
    }
    Json json = Json.parse(report.substring(start));
    return new EngineException(
        json.text("exception_type"), json.text("exception_message"), json.text("position"));
  }

  /// Throws a `duckdb_error_data`, if there is one.
  static void check(long error) {
    if (error != 0) {
      String message = Memory.string(Library.call("error_data_message", error));
      Library.destroy("destroy_error_data", error);
      throw of(message);
    }
  }

  /// Returns the byte of the statement that is at fault, or -1.
  public int position() {
    return String.valueOf(getMessage()).startsWith(OWN_MARK) ? -1 : position;
  }

  public boolean isTypeErrorAbout(String sqlType) {
    return type.equals("binder") && String.valueOf(getMessage()).contains(sqlType);
  }

  /// Whether this is likely to come from decoding a file, which DuckDB does not always name.
  public boolean isAboutAFile() {
    return position < 0
        && !String.valueOf(getMessage()).startsWith(OWN_MARK)
        && Set.of("invalid", "invalid input", "not implemented", "io", "internal", "fatal")
            .contains(type);
  }

  /// Returns what to throw at the user.
  ///
  /// @param before what the error is about, with its colon; may be empty
  /// @param after lines that show the place; may be empty
  public RuntimeException toFailure(String before, String after) {
    String message = String.valueOf(getMessage()).strip();
    InlayException.Kind kind =
        switch (type) {
          case "parser", "syntax", "binder", "catalog", "permission", "parameter not resolved" ->
              InlayException.Kind.USAGE;
          case "io", "out of memory" -> InlayException.Kind.IO;
          default -> InlayException.Kind.BAD_DATA;
        };
    String explained =
        switch (type) {
          case "out of memory" ->
              "the query needs more memory than it may take, even with spilling to disk. Raise"
                  + " --memory, or lower --threads.";
          case "permission" ->
              "a query reads only the files that it names as tables, as in: from 'data.csv'";
          default -> message.startsWith(OWN_MARK) ? message.substring(OWN_MARK.length()) : message;
        };
    StringJoiner lines = new StringJoiner("\n", before, after);
    for (String line : explained.split("\n", -1)) {
      // Extensions are never loaded, so the advice to install one would mislead.
      if (line.startsWith("Please try installing") || line.startsWith("Stack Trace")) {
        break;
      }
      if (!line.isBlank()) {
        lines.add(Words.printable(line.strip()));
      }
    }
    return type.equals("interrupt")
        ? new CancellationException("interrupted")
        : new InlayException(kind, lines.toString(), null);
  }
}
