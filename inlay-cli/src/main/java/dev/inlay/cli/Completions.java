package dev.inlay.cli;

import dev.inlay.Column;
import dev.inlay.InlayException;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/// Completes file names inside single quotes, and elsewhere the columns of the files that this
/// query or an earlier one names.
final class Completions implements Completer {
  private static final Pattern TABLE =
      Pattern.compile("(?i)\\b(?:from|join|describe|summarize|pivot|unpivot)\\s+'([^']+)'");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

  private final Function<Path, List<Column>> reader;
  private final Set<String> earlierTables = new LinkedHashSet<>();

  Completions(Function<Path, List<Column>> reader) {
    this.reader = reader;
  }

  void remember(String query) {
    earlierTables.addAll(tablesIn(query));
  }

  private static Set<String> tablesIn(String query) {
    Set<String> tables = new LinkedHashSet<>();
    for (Matcher table = TABLE.matcher(query); table.find(); ) {
      tables.add(table.group(1));
    }
    return tables;
  }

  @Override
  public void complete(LineReader unused, ParsedLine line, List<Candidate> candidates) {
    ShellParser.Word word = (ShellParser.Word) line;
    if (word.quote().equals("'")) {
      addFiles(word.word(), candidates);
      return;
    }
    Set<String> tables = tablesIn(word.line());
    Set<String> names = new LinkedHashSet<>();
    for (String table : tables.isEmpty() ? earlierTables : tables) {
      try {
        addNames(reader.apply(Path.of(table)), names);
      } catch (InlayException | InvalidPathException _) {
        // The query will say what is wrong with it.
      }
    }
    for (String name : names) {
      String quoted = SqlText.name(name);
      String typed =
          !word.quote().isEmpty()
              ? quoted.substring(1)
              : PLAIN_NAME.matcher(name).matches() ? name : quoted;
      add(typed, name, false, candidates);
    }
  }

  private static void addNames(List<Column> columns, Set<String> names) {
    for (Column column : columns) {
      names.add(column.name());
      addNames(TypeNames.fieldsWithin(column.type()), names);
    }
  }

  private static void addFiles(String typed, List<Candidate> candidates) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    try (Stream<Path> files =
        Files.list(
            Path.of(
                folder.replaceFirst(
                    "^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")))))) {
      for (Path file : files.toList()) {
        String name = String.valueOf(file.getFileName());
        boolean isFolder = Files.isDirectory(file);
        if (!name.startsWith(".") || typed.startsWith(".", folder.length())) {
          add(
              folder + name.replace("'", "''") + (isFolder ? "/" : "'"),
              name,
              !isFolder,
              candidates);
        }
      }
    } catch (IOException | InvalidPathException _) {
      // There is nothing to offer.
    }
  }

  /// JLine obeys the escape sequences in a candidate, so a name with controls is not offered.
  private static void add(
      String typed, String shown, boolean endsWord, List<Candidate> candidates) {
    if (Words.printable(typed).equals(typed)) {
      candidates.add(new Candidate(typed, shown, null, null, null, null, endsWord));
    }
  }
}
