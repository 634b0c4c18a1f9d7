package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Inlay;
import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.query.Cache;
import dev.inlay.query.internal.sql.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/// Reads queries from a person, and shows their results.
final class Shell {
  private static final String HELP =
      """
      A query ends with a semicolon, and may take several lines. A quoted file, folder or glob is a table:
        from 'books.csv' limit 5;
        describe 'books.csv';
        select year, count(*) from 'logs/*.jsonl' group by 1;
      Tab completes file and column names. Up and Ctrl-R go through the history. Ctrl-C stops a query,
      and Ctrl-D or .quit leaves.\
      """;

  private static final Set<String> QUITS = Set.of(".quit", ".exit", ".q", "quit", "exit", "\\q");
  private static final Set<String> HELPS = Set.of(".help", "help", "?");

  private final Results results;
  private final int mostRows;
  private final Terminal terminal;
  private final org.jline.terminal.Terminal screen;
  private final Completions completions;

  private Shell(
      Results results, int mostRows, Terminal terminal, org.jline.terminal.Terminal screen) {
    this.results = results;
    this.mostRows = mostRows;
    this.terminal = terminal;
    this.screen = screen;
    this.completions = new Completions(results::columnsOf);
  }

  static void run(Results results, int mostRows, Terminal terminal) {
    try (org.jline.terminal.Terminal screen =
        TerminalBuilder.builder().encoding(UTF_8).graphemeCluster(false).dumb(true).build()) {
      new Shell(results, mostRows, terminal, screen).run();
    } catch (IOException e) {
      throw Failures.io("use", "the terminal", e);
    }
  }

  /// Whether a line is complete without a semicolon.
  static boolean isCommand(String line) {
    String word = wordOf(line);
    return word.startsWith(".") || QUITS.contains(word) || HELPS.contains(word);
  }

  private static String wordOf(String line) {
    return line.replace(";", "").strip().toLowerCase(Locale.ROOT);
  }

  private void run() {
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(screen)
            .parser(new ShellParser())
            .completer(completions)
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   ... ")
            .variable(LineReader.HISTORY_FILE, historyFile())
            .build();
    Thread thread = Thread.currentThread();
    screen.handle(Signal.INT, _ -> thread.interrupt());
    terminal.say("Inlay " + Inlay.version() + ". End a query with ; or type .help.");
    for (String line = read(reader); !QUITS.contains(wordOf(line)); line = read(reader)) {
      if (isCommand(line)) {
        terminal.say(HELP);
      } else {
        runAll(Script.split(line).all());
      }
    }
  }

  private static String read(LineReader reader) {
    try {
      return reader.readLine("inlay> ");
    } catch (UserInterruptException _) {
      return "";
    } catch (EndOfFileException _) {
      return ".quit";
    }
  }

  /// Queries hold the user's data, so the file is private. Returns null where none can be kept.
  private static @Nullable Path historyFile() {
    Path folder = Cache.standard().folder().resolve("shell");
    try {
      return Files.createDirectories(folder, ScratchFile.ownerOnly(folder, "rwx------"))
          .resolve("history");
    } catch (IOException _) {
      return null;
    }
  }

  private void runAll(List<String> queries) {
    try {
      for (String query : queries) {
        completions.remember(query);
        int width = screen.getColumns() > 0 ? screen.getColumns() : terminal.width();
        results.show(results.workspace.sql(query), mostRows, width);
        terminal.say("Took " + Units.duration(results.progress.seconds()) + ".");
      }
    } catch (InlayException | CancellationException e) {
      // An interrupt closes the files being read, which looks like any other failure to read them.
      boolean stopped = Thread.interrupted() || e instanceof CancellationException;
      terminal.error(stopped ? "stopped." : String.valueOf(e.getMessage()));
    } finally {
      // One that came too late to stop the query must not end the shell.
      Thread.interrupted();
    }
  }
}
