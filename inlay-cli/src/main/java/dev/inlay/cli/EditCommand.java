package dev.inlay.cli;

import dev.inlay.WriteOptions;
import dev.inlay.cli.show.TableView;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Edit;
import dev.inlay.query.Edited;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class EditCommand implements Command {
  private static final int SHOWN_ROWS = 20;
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?s)\\s*(?:\"((?:[^\"]|\"\")*+)\"\\s*|([^=]+))=(.+)");

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay edit [OPTIONS] FILE",
        "Change values, rows or columns, and leave everything else as it is.",
        "inlay edit people.csv --set \"rank='Lieutenant'\" --where \"id = 7\"");
    usage.paths("FILE", "A file, or a folder of Parquet files.");
    usage.repeated("--set", "COLUMN=SQL", "Give a column new values.");
    usage.flag("--delete", "Remove the rows that --where chooses.");
    usage.value("--where", "SQL", "The rows to set, delete or add values to, as in \"id = 7\".");
    usage.repeated(
        "--append", "IN", "Add the rows of a table with the same columns; - is standard input.");
    usage.repeated("--add", "COLUMN=SQL", "Add a column.");
    usage.repeated("--drop", "COLUMNS", "Remove columns.");
    usage.repeated("--rename", "OLD=NEW", "Rename a column.");
    usage.flag("--dry-run", "Show the rows before and after, and change nothing.");
    usage.value(
        List.of("-o", "--output"), "FILE", "Write the changed table there, in the same format.");
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    ProgressBar progress = new ProgressBar(terminal, false);
    Edit edit = editOf(given, terminal, progress);
    if (given.has("--output") && given.text("--output").equals("-")) {
      throw given.refusal("--output", "a file or folder");
    }
    boolean isDry = given.has("--dry-run");
    Edited done;
    try (progress) {
      done =
          isDry
              ? edit.dryRun(SHOWN_ROWS)
              : given.has("--output")
                  ? edit.to(Path.of(given.text("--output")), given.has("--overwrite"))
                  : edit.apply();
    }
    terminal.notes(done.notes());
    if (!done.changes().rows().isEmpty()) {
      terminal.print(new TableView(done.changes(), terminal.screen()).renderChanges());
    }
    terminal.print(
        Words.printable(summary(done, given))
            + (isDry ? " This was a dry run, so nothing was written." : ""));
  }

  private static Edit editOf(Arguments given, Terminal terminal, ProgressBar progress) {
    Edit edit =
        Edit.of(
            ReadingOptions.source(
                given.paths(), given, WriteOptions.defaults(), terminal, progress));
    forEach("--set", "COLUMN=SQL, as in \"rank='Major'\"", given, edit::set);
    forEach("--add", "COLUMN=SQL, as in \"born=2027-age\"", given, edit::add);
    forEach(
        "--rename",
        "OLD=NEW",
        given,
        (column, name) -> edit.rename(column, name.strip().replaceFirst("(?s)^\"(.*)\"$", "$1")));
    edit.drop(given.names("--drop"));
    if (given.has("--delete")) {
      edit.delete();
    }
    if (given.has("--where")) {
      edit.where(given.text("--where"));
    }
    return given.has("--append")
        ? edit.append(ReadingOptions.withValueRules(given.values("--append"), given, terminal))
        : edit;
  }

  /// A name with `=` in it stands in double quotes.
  private static void forEach(
      String option, String form, Arguments given, BiConsumer<String, String> change) {
    for (String assignment : given.values(option)) {
      Matcher parts = ASSIGNMENT.matcher(assignment);
      if (!parts.matches()) {
        throw Failures.usage(option + " takes " + form + "; not " + Words.quote(assignment) + ".");
      }
      change.accept(
          parts.group(1) != null ? parts.group(1).replace("\"\"", "\"") : parts.group(2).strip(),
          parts.group(3));
    }
  }

  private static String summary(Edited done, Arguments given) {
    StringJoiner parts = new StringJoiner(", ", "", ".");
    if (given.has("--set")) {
      parts.add(
          Words.count(done.changed(), "row")
              + " changed"
              + (done.unchanged() == 0
                  ? ""
                  : " (" + Words.number(done.unchanged()) + " had those values already)"));
    }
    if (given.has("--delete")) {
      parts.add(Words.count(done.deleted(), "row") + " deleted");
    }
    if (given.has("--append")) {
      parts.add(Words.count(done.appended(), "row") + " appended");
    }
    addColumns(given.values("--add").size(), "added", parts);
    addColumns(given.names("--drop").length, "dropped", parts);
    addColumns(given.values("--rename").size(), "renamed", parts);
    return parts.toString();
  }

  private static void addColumns(int count, String what, StringJoiner parts) {
    if (count > 0) {
      parts.add(Words.count(count, "column") + " " + what);
    }
  }
}
