package dev.inlay.internal.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The start of fixed-width text: the lines above the table, and its first lines that are not
/// blank.
final class FirstLines {
  private static final int SAMPLE_LINES = 150;
  private static final int MOST_TITLE_LINES = 10;
  private static final int LONGEST_SAMPLED = 1 << 20;
  private static final Pattern RULE = Pattern.compile(" *[-=_]{2}[-=_+ ]*");

  record Line(Cursor start, Cursor next, String text, boolean followsBlank) {}

  final List<Line> sample = new ArrayList<>();
  final List<Line> above = new ArrayList<>();
  private final ReadSettings settings;

  FirstLines(ByteSource bytes, ReadSettings settings) {
    this.settings = settings;
    takeSample(new Lines(bytes));
    if (settings.delimited().skip() == null) {
      passTitle();
    }
  }

  /// Takes the dashes under the first line out of the sample, if there are any.
  @Nullable Line takeRule() {
    return sample.size() > 1 && RULE.matcher(sample.get(1).text).matches()
        ? sample.remove(1)
        : null;
  }

  /// Whether all lines have this many bytes.
  boolean haveBytes(long count) {
    return sample.stream().allMatch(line -> line.text.getBytes(UTF_8).length == count);
  }

  private void takeSample(Lines lines) {
    Cursor at = Cursor.START;
    int skip = Objects.requireNonNullElse(settings.delimited().skip(), 0);
    boolean followsBlank = false;
    for (; sample.size() < SAMPLE_LINES && lines.byteAt(at.position()) >= 0; at = lines.next(at)) {
      String text = at.line() <= skip ? "" : lines.text(at.position(), LONGEST_SAMPLED);
      if (settings.delimited().skip() == null
          && sample.isEmpty()
          && (text.startsWith("# ") || text.startsWith("##") || text.equals("#"))) {
        above.add(new Line(at, at, text, false));
      } else if (!text.isBlank()) {
        sample.add(new Line(at, lines.next(at), text, followsBlank));
      }
      followsBlank = text.isBlank();
    }
  }

  /// A title has no gap of its own, and is set off by a blank line or does not keep to the columns.
  private void passTitle() {
    int first = 0;
    while (first < Math.min(MOST_TITLE_LINES, sample.size())
        && (!sample.get(first).text.strip().contains("  ")
            || RULE.matcher(sample.get(first).text).matches())) {
      first++;
    }
    first = Math.clamp(sample.size() - 2, 0, first);
    while (first > 0 && belongsToTable(first - 1)) {
      first--;
    }
    above.addAll(sample.subList(0, first));
    sample.subList(0, first).clear();
  }

  private boolean belongsToTable(int index) {
    String line = sample.get(index).text;
    if (RULE.matcher(line).matches()) {
      return index > 0 && belongsToTable(index - 1);
    }
    Line next = sample.get(index + 1);
    if (next.followsBlank || !settings.fixed().widths().isEmpty()) {
      return !next.followsBlank || line.length() == next.text.length();
    }
    List<String> rest = new ArrayList<>();
    for (Line later : sample.subList(index + 1, sample.size())) {
      if (!RULE.matcher(later.text).matches()) {
        rest.add(later.text);
      }
    }
    Alignment below = Alignment.of(rest);
    List<Integer> columns = below.widths();
    int filled = columns.size() - Collections.frequency(Alignment.cellsOf(line, columns), "");
    boolean isAboveHeader =
        next.text.strip().contains("  ")
            && !hasDigit(next.text)
            && !RULE.matcher(next.text).matches()
            && rest.stream().anyMatch(FirstLines::hasDigit);
    return filled >= Math.min(2, columns.size())
        && !isAboveHeader
        && 2 * below.widthsWith(line).size() > columns.size();
  }

  static boolean isRule(String line) {
    return RULE.matcher(line).matches();
  }

  static boolean hasDigit(String line) {
    return line.chars().anyMatch(Character::isDigit);
  }
}
