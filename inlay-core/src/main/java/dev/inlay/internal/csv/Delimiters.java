package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.typing.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Chooses the delimiter under which the start of a file looks most like a table.
final class Delimiters {
  /// Among equals the comma comes last, since values hold commas more often than the others.
  private static final String CANDIDATES = "\t;|,";

  private static final double TITLE_PENALTY = 0.3;
  private static final double UNSPLIT_FIRST_ROW_PENALTY = 0.4;
  private static final double TYPED_WEIGHT = 0.02;
  private static final double EXTENSION_BONUS = 0.1;
  private static final int LOOKED_AT_BYTES = 64 << 10;

  private Delimiters() {}

  /// @param under reads the start of the file under a delimiter
  static char choose(Input input, ByteSource bytes, Cursor from, Function<Character, Head> under) {
    String start = new String(bytes.readUpTo(from.position(), LOOKED_AT_BYTES), ISO_8859_1);
    List<Head> heads = new ArrayList<>();
    for (int i = 0; i < CANDIDATES.length(); i++) {
      if (start.indexOf(CANDIDATES.charAt(i)) >= 0) {
        Head head = under.apply(CANDIDATES.charAt(i));
        if (head.width() > 1 && !isOneColumn(head)) {
          heads.add(head);
        }
      }
    }
    char best = Dialect.NO_DELIMITER;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Head head : heads) {
      double score = heads.size() == 1 ? 0 : score(head, input.extension());
      if (score > bestScore) {
        best = head.dialect().delimiter();
        bestScore = score;
      }
    }
    return best;
  }

  static boolean occursIn(String line) {
    for (int i = 0; i < CANDIDATES.length(); i++) {
      if (line.indexOf(CANDIDATES.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static double score(Head head, String extension) {
    List<SampleRow> rows = head.table();
    char delimiter = head.dialect().delimiter();
    boolean named =
        switch (extension) {
          case "tsv", "tab" -> delimiter == '\t';
          case "psv" -> delimiter == '|';
          default -> false;
        };
    double score =
        (named ? EXTENSION_BONUS : 0) - (touchingTitle(head) != null ? TITLE_PENALTY : 0);
    if (rows.size() == 1) {
      return score + (rows.getFirst().problem() == null ? 1 - 1.0 / head.width() : 0);
    }
    score -= rows.get(1).width() == 1 ? UNSPLIT_FIRST_ROW_PENALTY : 0;
    return score
        + regularShare(head)
        + TYPED_WEIGHT * Trial.typedColumns(head.evidenceBelow()) / head.width();
  }

  private static double regularShare(Head head) {
    double regular = 0;
    for (SampleRow row : head.table()) {
      boolean wellQuoted = row.problem() == null || row.problem() == Tokenizer.Problem.INVALID_TEXT;
      if (wellQuoted && row.filledWidth() <= head.width()) {
        regular += row.width() >= head.width() ? 1 : row.width() > 1 ? 0.5 : 0;
      }
    }
    return regular / head.table().size();
  }

  /// Returns the line just above the table if it lacks the delimiter, and so may be the real
  /// header.
  private static @Nullable SampleRow touchingTitle(Head head) {
    SampleRow last = head.above().isEmpty() ? null : head.above().getLast();
    return last != null && last.width() == 1 && !last.isEmpty() && !last.isComment() ? last : null;
  }

  /// Tells a title above a table from the header of one column whose values hold the delimiter.
  private static boolean isOneColumn(Head head) {
    List<SampleRow> above = head.above();
    if (above.isEmpty() || above.getFirst().width() > 1 || above.getFirst().isComment()) {
      return false;
    }
    List<String> first = head.table().getFirst().cells();
    Trial.Fit fit = Trial.fit(first, head.keys(), head.evidenceBelow(), head.rules());
    if (fit == Trial.Fit.NAMES || head.dialect().delimiter() == '\t') {
      return regularShare(head) < 0.5;
    }
    boolean prose = first.get(1).startsWith(" ");
    boolean sentence = above.getFirst().cells().getFirst().strip().contains(" ");
    if (touchingTitle(head) == null) {
      return prose && !sentence && above.size() > 2;
    }
    boolean pairsOfNumbers = fit == Trial.Fit.DATA && head.width() == 2;
    return prose
        || !sentence
        || pairsOfNumbers
        || head.table().size() < 2
        || regularShare(head) < 0.7;
  }
}
