package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Profile;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.cli.show.ProfilePage;
import dev.inlay.cli.show.ProfileView;

final class ProfileCommand implements Command {
  /// On a terminal, a table of more columns gets one line for each.
  private static final int MOST_IN_FULL = 40;

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay profile [OPTIONS] IN...",
        "Summarize every column, and say what needs a look.",
        "inlay profile trips.csv --html trips.html");
    usage.paths("IN...", Usage.INPUTS);
    usage.flag("--json", "Print JSON, with every figure in full.");
    usage.value(
        "--html", "FILE", "Write a page with a chart for each column, which works offline.");
    usage.flag("--full", "Show every figure on a terminal, even of more than 40 columns.");
    usage.repeated("--select", "COLUMNS", "Only these columns, as in title,year.");
    usage.value("--where", "SQL", "Only the rows that meet a condition, as in \"year > 2000\".");
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    ProgressBar progress = new ProgressBar(terminal, false);
    Source source =
        ReadingOptions.source(given.paths(), given, WriteOptions.defaults(), terminal, progress);
    try (Document page = Document.page(source, given, terminal)) {
      Profile profile;
      try (progress) {
        profile = ConvertCommand.select(source.convert(), given).profile();
      }
      String title =
          Arguments.titleOf(given.paths())
              + (given.has("--where") ? " where " + given.text("--where") : "");
      terminal.notes(profile.notes());
      if (page != null) {
        page.publish(ProfilePage.of(profile, title).getBytes(UTF_8));
      }
      if (given.has("--json")) {
        terminal.printData(profile.toJson());
      } else if (page == null) {
        boolean isBrief =
            terminal.outIsTerminal()
                && profile.columns().size() > MOST_IN_FULL
                && !given.has("--full");
        terminal.print(new ProfileView(profile, terminal.screen(), isBrief).render(title));
      }
    }
  }
}
