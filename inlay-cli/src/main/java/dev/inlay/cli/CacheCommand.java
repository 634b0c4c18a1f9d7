package dev.inlay.cli;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Cache;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

final class CacheCommand implements Command {
  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay cache list|clear",
        "List or drop the parsed text that queries have kept.",
        "inlay cache list");
    usage.optionalWord("list|clear", "What to do. Default: list.");
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    String action = Objects.requireNonNullElse(given.word(), "list");
    if (!action.equals("list") && !action.equals("clear")) {
      throw Failures.usage("cache takes list or clear; not " + Words.quote(action) + ".");
    }
    Cache cache = Cache.standard();
    List<Cache.Entry> entries = action.equals("list") ? cache.list() : cache.clear();
    long bytes = 0;
    for (Cache.Entry entry : entries) {
      bytes += entry.bytes();
      if (action.equals("list")) {
        terminal.print(describe(entry));
      }
    }
    String total = Words.count(entries.size(), "table") + ", " + Units.bytes(bytes);
    String folder = Words.printable(cache.folder().toString());
    terminal.say(
        action.equals("list")
            ? total + " of at most " + Units.bytes(cache.mostBytes()) + ", in " + folder
            : "Dropped " + total + ", from " + folder);
  }

  private static String describe(Cache.Entry entry) {
    double age = Duration.between(entry.lastUsed(), Instant.now()).abs().toSeconds();
    return Words.printable(entry.source())
        + ": "
        + Words.count(entry.rows(), "row")
        + ", "
        + entry.parsedColumns()
        + " of "
        + Words.count(entry.columns(), "column")
        + ", "
        + Units.bytes(entry.bytes())
        + ", used "
        + Units.duration(age)
        + " ago";
  }
}
