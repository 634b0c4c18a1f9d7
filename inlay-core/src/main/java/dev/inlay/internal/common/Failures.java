package dev.inlay.internal.common;

import dev.inlay.InlayException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Makes the exceptions that users see.
public final class Failures {
  private Failures() {}

  public static InlayException usage(String message) {
    return new InlayException(InlayException.Kind.USAGE, message, null);
  }

  public static InlayException badData(String where, String problem, String advice) {
    return new InlayException(
        InlayException.Kind.BAD_DATA, where + ": " + problem + ". " + advice + ".", null);
  }

  public static InlayException io(String message) {
    return new InlayException(InlayException.Kind.IO, message, null);
  }

  /// Explains what the system reported.
  ///
  /// @param action what failed, as in "read" or "write"
  public static InlayException io(String action, Object file, IOException cause) {
    return new InlayException(InlayException.Kind.IO, describe(action, file, cause) + ".", cause);
  }

  public static String describe(String action, Object file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder. Check the path";
          case AccessDeniedException _ -> "permission denied. Check its owner and mode";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> Objects.toString(cause.getMessage(), cause.toString());
        };
    return Words.printable("cannot " + action + " " + file + ": " + reason);
  }

  public static InlayException noSuchColumn(String option, String name, Collection<String> names) {
    return usage(
        option
            + " names "
            + Words.quote(name)
            + ", but the columns are "
            + Words.quoteAll(names)
            + ".");
  }

  public static InlayException changedWhileRead(String source) {
    return io(source + " changed while it was read. Try again when nothing is writing to it.");
  }

  public static InlayException tooManyColumns(String source) {
    return badData(
        source,
        "more than 20,000 columns, which is the limit",
        "Split the table, or if JSON keys are data, try --shape index or --type COLUMN=json");
  }

  public static InlayException notText() {
    return usage(
        "the input has types of its own, so the options for reading text do not apply. Leave them"
            + " out; `inlay sql` can cast a column.");
  }

  public static InlayException filenameTaken(String source, String column) {
    return usage(
        Words.printable(source)
            + " has a column "
            + Words.quote(column)
            + " already. Name another with --filename-column.");
  }

  /// Reports a file that contradicts its format.
  ///
  /// @param source the name of a binary file, made printable
  public static InlayException damaged(String source, String problem) {
    return damaged(source, problem, null);
  }

  public static InlayException damaged(String source, String problem, @Nullable Throwable cause) {
    return new InlayException(
        InlayException.Kind.BAD_DATA,
        source + ": " + problem + ". Copy or download the file again.",
        cause);
  }

  public static InlayException notUtf8(String column) {
    return badData(
        "column " + Words.quote(column),
        "a string is not valid UTF-8",
        "Leave the column out, or have its writer store it as bytes");
  }

  /// For a table that is too large for its output, whatever its types turn out to be.
  public static InlayException tooLarge(String message) {
    return new InlayException(InlayException.Kind.BAD_DATA, message, new TooLarge());
  }

  public static boolean isTooLarge(InlayException failure) {
    return failure.getCause() instanceof TooLarge;
  }

  private static final class TooLarge extends Exception {}
}
