package dev.inlay.cli;

import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Progress;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/// The options that every command has for its input.
final class ReadingOptions {
  private ReadingOptions() {}

  static void declare(Usage usage) {
    usage.value("--from", "FORMAT", Usage.FORMATS + ", whatever the file is called.");
    usage.value("--encoding", "NAME", "The text's encoding, such as windows-1252. Default: UTF-8.");
    usage.repeated(
        "--type", "COLUMN=TYPE", "Force a type, as in zip=string or shelves.count=int32.");
    usage.value("--schema", "FILE", "Force the types in a file from `inlay schema --json`.");
    usage.flag("--text", "Infer nothing. JSON numbers and bools keep their kind.");
    usage.flag("--narrow", "Give integers the smallest width that holds them.");
    usage.repeated("--null", "TOKEN", "A spelling of null in every column.");
    usage.value("--decimal", "MARK", "The decimal mark: . or ,");
    usage.repeated(
        "--date-format",
        "FORMAT",
        "dmy, mdy or a pattern such as %%d/%%m/%%y; for one column, COLUMN=FORMAT.");
    usage.value("--delimiter", "CHAR", "The field separator; \\t or tab for a tab.");
    usage.value("--quote", "CHAR", "The quote, or none. Default: \"");
    usage.flag("--header", "The first row holds the names.");
    usage.flag("--no-header", "The first row is data.");
    usage.value("--header-rows", "N", "Join the first N rows into the names.");
    usage.value("--skip", "N", "Skip exactly N lines above the table.");
    usage.value("--skip-last", "N", "Leave out the last N rows.");
    usage.flag("--keep-empty-rows", "Keep rows of nothing but separators.");
    usage.value(
        "--shape",
        "SHAPE",
        "The JSON layout: objects, arrays (rows) or columns, of the output if that is JSON; of the"
            + " input also index or values.");
    usage.value("--from-shape", "SHAPE", "The input's layout, where the output is JSON too.");
    usage.value(
        "--widths",
        "N,N...",
        "The characters of each fixed-width column, of the output if that is fwf.");
    usage.value("--from-widths", "N,N...", "The input's widths, where the output is fwf too.");
    usage.value("--table", "NAME", "The SQLite table to read or write.");
    usage.value(
        "--sheet", "NAME", "The sheet to read or write; one to read may be given by its number.");
    usage.flag("--filename", "Add the column filename, with the path of each row's file.");
    usage.value("--filename-column", "NAME", "The same under another name.");
    usage.value("--records", "PATH", "The dotted path of the JSON array that holds the rows.");
    usage.value("--bad-rows", "FILE", "Set rows that would be errors aside in FILE, and go on.");
    usage.flag("--overwrite", "Replace files that exist.");
    usage.value("--threads", "N", "The number of workers. Default: one per processor.");
  }

  /// Names the inputs as a table under the options given; `-` is standard input.
  static Source source(
      List<String> inputs,
      Arguments given,
      WriteOptions writing,
      Terminal terminal,
      Progress progress) {
    return named(inputs, terminal).with(of(given, writing, progress, inputs));
  }

  /// Names inputs that share only the options about values with the command's own table.
  static Source withValueRules(List<String> inputs, Arguments given, Terminal terminal) {
    ReadOptions.Builder options = ReadOptions.builder();
    addTyping(given, options);
    return named(inputs, terminal).with(options.build());
  }

  private static Source named(List<String> inputs, Terminal terminal) {
    if (inputs.contains("-") && inputs.size() > 1) {
      throw Failures.usage("- cannot be one of several inputs.");
    }
    Path[] paths = new Path[inputs.size()];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = Path.of(inputs.get(i));
    }
    return inputs.contains("-") ? Inlay.read(terminal.in(), "standard input") : Inlay.read(paths);
  }

  /// @param writing has taken the options that describe the output
  /// @param inputs empty where they are inside a query
  static ReadOptions of(
      Arguments given, WriteOptions writing, Progress progress, List<String> inputs) {
    ReadOptions.Builder options = ReadOptions.builder().progress(progress);
    addInput(given, options);
    addDelimited(given, options);
    addLayout(given, options);
    addShared(given, writing, inputs, options);
    addTyping(given, options);
    return options.build();
  }

  /// A shape or widths describe one side only, but a table or sheet keeps its name in the output.
  private static void addShared(
      Arguments given, WriteOptions writing, List<String> inputs, ReadOptions.Builder options) {
    if (given.has("--from-shape") || (given.has("--shape") && writing.shape() == null)) {
      options.shape(given.shape(given.has("--from-shape") ? "--from-shape" : "--shape"));
    }
    if (given.has("--from-widths") || (given.has("--widths") && writing.widths().isEmpty())) {
      options.widths(given.widths(given.has("--from-widths") ? "--from-widths" : "--widths"));
    }
    if (given.has("--table")
        && (writing.table() == null || isNamed(Format.SQLITE, inputs, given))) {
      options.table(given.text("--table"));
    }
    if (given.has("--sheet") && (writing.sheet() == null || isNamed(Format.XLSX, inputs, given))) {
      options.sheet(given.text("--sheet"));
    }
  }

  private static boolean isNamed(Format format, List<String> inputs, Arguments given) {
    return given.has("--from")
        ? given.format("--from") == format
        : inputs.stream().anyMatch(input -> Format.ofOutput(input) == format);
  }

  private static void addInput(Arguments given, ReadOptions.Builder options) {
    if (given.has("--from")) {
      options.format(given.format("--from"));
    }
    if (given.has("--filename") || given.has("--filename-column")) {
      options.filename(
          given.has("--filename-column") ? given.text("--filename-column") : "filename");
    }
    if (given.has("--encoding")) {
      options.encoding(encoding(given));
    }
    if (given.has("--bad-rows")) {
      options.badRows(Path.of(given.text("--bad-rows")), given.has("--overwrite"));
    }
    if (given.has("--threads")) {
      options.threads(given.number("--threads"));
    }
  }

  private static void addDelimited(Arguments given, ReadOptions.Builder options) {
    options.keepEmptyRows(given.has("--keep-empty-rows"));
    if (given.has("--delimiter")) {
      options.delimiter(given.character("--delimiter"));
    }
    if (given.has("--quote") && List.of("", "none").contains(given.text("--quote"))) {
      options.noQuote();
    } else if (given.has("--quote")) {
      options.quote(given.character("--quote"));
    }
    if (given.has("--skip")) {
      options.skip(given.number("--skip"));
    }
    if (given.has("--skip-last")) {
      options.skipLast(given.number("--skip-last"));
    }
  }

  private static void addLayout(Arguments given, ReadOptions.Builder options) {
    if (given.has("--no-header") && (given.has("--header") || given.has("--header-rows"))) {
      throw Failures.usage("--no-header does not go with --header or --header-rows.");
    }
    if (given.has("--header-rows")) {
      options.headerRows(given.number("--header-rows"));
    } else if (given.has("--header") || given.has("--no-header")) {
      options.headerRows(given.has("--header") ? 1 : 0);
    }

    if (given.has("--records")) {
      options.records(given.text("--records"));
    }
  }

  private static void addTyping(Arguments given, ReadOptions.Builder options) {
    options.text(given.has("--text")).narrow(given.has("--narrow"));
    for (String forced : given.values("--type")) {
      int equals = forced.lastIndexOf('=');
      if (equals < 0) {
        throw Failures.usage(
            "--type takes COLUMN=TYPE, as in zip=string; not " + Words.quote(forced) + ".");
      }
      options.type(forced.substring(0, equals), DataType.parse(forced.substring(equals + 1)));
    }
    for (String dateFormat : given.values("--date-format")) {
      int equals = dateFormat.lastIndexOf('=');
      options.dateFormat(
          dateFormat.substring(0, Math.max(equals, 0)), dateFormat.substring(equals + 1));
    }
    for (String token : given.values("--null")) {
      options.nullToken(token);
    }
    if (given.has("--schema")) {
      options.schema(Path.of(given.text("--schema")));
    }
    if (given.has("--decimal")) {
      options.decimal(given.character("--decimal"));
    }
  }

  private static Charset encoding(Arguments given) {
    String name = given.text("--encoding");
    try {
      // Python's spellings, which most of our users know.
      return Charset.forName(
          switch (name.toLowerCase(Locale.ROOT)) {
            case "latin-1" -> "latin1";
            case "utf-8-sig" -> "utf-8";
            case "utf-16-le" -> "utf-16le";
            case "utf-16-be" -> "utf-16be";
            case "mac_roman", "macintosh" -> "MacRoman";
            default -> name;
          });
    } catch (IllegalArgumentException _) {
      throw given.refusal(
          "--encoding", "a name such as windows-1252, latin1, shift_jis or utf-16le");
    }
  }
}
