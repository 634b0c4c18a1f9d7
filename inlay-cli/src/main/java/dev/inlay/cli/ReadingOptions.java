package dev.inlay.cli;

import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.JsonShape;
import dev.inlay.Progress;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that every command has for its input.
final class ReadingOptions {
  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "csv, tsv, json or jsonl, whatever the file is called.")
  private @Nullable Format format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text's encoding, such as windows-1252. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      description = "Force a type, as in zip=string or shelves.count=int32. Repeatable.")
  private List<String> types = List.of();

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "Force the types in a file from `inlay schema --json`.")
  private @Nullable Path schema;

  @Option(names = "--text", description = "Infer nothing. JSON numbers and bools keep their kind.")
  private boolean text;

  @Option(names = "--narrow", description = "Give integers the smallest width that holds them.")
  private boolean narrow;

  @Option(
      names = "--null",
      paramLabel = "TOKEN",
      description = "A spelling of null in every column. Repeatable.")
  private List<String> nullTokens = List.of();

  @Option(names = "--decimal", paramLabel = "MARK", description = "The decimal mark: . or ,")
  private @Nullable String decimal;

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      description =
          "dmy, mdy or a pattern such as %%d/%%m/%%y; for one column, COLUMN=FORMAT. Repeatable.")
  private List<String> dateFormats = List.of();

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "The field separator; \\t or tab for a tab.")
  private @Nullable String delimiter;

  @Option(names = "--quote", paramLabel = "CHAR", description = "The quote, or none. Default: \"")
  private @Nullable String quote;

  @Option(names = "--header", description = "The first row holds the names.")
  private boolean header;

  @Option(names = "--no-header", description = "The first row is data.")
  private boolean noHeader;

  @Option(
      names = "--header-rows",
      paramLabel = "N",
      description = "Join the first N rows into the names.")
  private @Nullable Integer headerRows;

  @Option(names = "--skip", paramLabel = "N", description = "Skip exactly N lines above the table.")
  private @Nullable Integer skip;

  @Option(names = "--skip-last", paramLabel = "N", description = "Leave out the last N rows.")
  private int skipLast;

  @Option(names = "--keep-empty-rows", description = "Keep rows of nothing but separators.")
  private boolean keepEmptyRows;

  @Option(
      names = "--shape",
      paramLabel = "SHAPE",
      description = "The JSON layout: objects, arrays (rows), columns, index or values.")
  private @Nullable String shape;

  @Option(
      names = "--records",
      paramLabel = "PATH",
      description = "The dotted path of the JSON array that holds the rows.")
  private @Nullable String records;

  @Option(
      names = "--bad-rows",
      paramLabel = "FILE",
      description = "Set rows that would be errors aside in FILE, and go on.")
  private @Nullable Path badRows;

  @Option(names = "--overwrite", description = "Replace files that exist.")
  private boolean overwrite;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The number of workers. Default: one per processor.")
  private @Nullable Integer threads;

  @Option(names = "--debug", description = "Show a stack trace with an error.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  boolean overwrite() {
    return overwrite;
  }

  /// Names the inputs as a table under these options; `-` is standard input.
  Source source(List<String> inputs, Terminal terminal, Progress progress) {
    if (inputs.contains("-") && inputs.size() > 1) {
      throw Failures.usage("- cannot be one of several inputs.");
    }
    Path[] paths = new Path[inputs.size()];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = Path.of(inputs.get(i));
    }
    Source source =
        inputs.contains("-") ? Inlay.read(terminal.in(), "standard input") : Inlay.read(paths);
    ReadOptions.Builder options = ReadOptions.builder().progress(progress);
    addInput(options);
    addLayout(options);
    addTyping(options);
    return source.with(options.build());
  }

  private void addInput(ReadOptions.Builder options) {
    if (format != null) {
      options.format(format);
    }
    if (encoding != null) {
      options.encoding(charset(encoding));
    }
    if (badRows != null) {
      options.badRows(badRows, overwrite);
    }
    if (threads != null) {
      options.threads(threads);
    }
  }

  private void addLayout(ReadOptions.Builder options) {
    options.skipLast(skipLast).keepEmptyRows(keepEmptyRows);
    if (delimiter != null) {
      options.delimiter(character("--delimiter", delimiter));
    }
    if (quote != null && (quote.isEmpty() || quote.equalsIgnoreCase("none"))) {
      options.noQuote();
    } else if (quote != null) {
      options.quote(character("--quote", quote));
    }
    if (noHeader && (header || headerRows != null)) {
      throw Failures.usage("--no-header does not go with --header or --header-rows.");
    }
    if (header || noHeader || headerRows != null) {
      options.headerRows(headerRows != null ? headerRows : header ? 1 : 0);
    }
    if (skip != null) {
      options.skip(skip);
    }
    if (shape != null) {
      options.shape(shapeNamed(shape));
    }
    if (records != null) {
      options.records(records);
    }
  }

  private void addTyping(ReadOptions.Builder options) {
    options.text(text).narrow(narrow);
    for (String forced : types) {
      int equals = forced.lastIndexOf('=');
      if (equals < 0) {
        throw Failures.usage(
            "--type takes COLUMN=TYPE, as in zip=string, not " + Words.quote(forced) + ".");
      }
      options.type(forced.substring(0, equals), DataType.parse(forced.substring(equals + 1)));
    }
    for (String dateFormat : dateFormats) {
      int equals = dateFormat.lastIndexOf('=');
      options.dateFormat(
          dateFormat.substring(0, Math.max(equals, 0)), dateFormat.substring(equals + 1));
    }
    for (String token : nullTokens) {
      options.nullToken(token);
    }
    if (schema != null) {
      options.schema(schema);
    }
    if (decimal != null) {
      options.decimal(character("--decimal", decimal));
    }
  }

  private static char character(String option, String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "\\t", "tab" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "point", "dot" -> '.';
      default -> {
        if (value.length() != 1) {
          throw Failures.usage(option + " takes one character, not " + Words.quote(value) + ".");
        }
        yield value.charAt(0);
      }
    };
  }

  private static JsonShape shapeNamed(String name) {
    for (JsonShape shape : JsonShape.values()) {
      if (shape.name().equalsIgnoreCase(name.equals("rows") ? "arrays" : name)) {
        return shape;
      }
    }
    throw Failures.usage(
        "--shape takes objects, arrays, columns, index or values, not " + Words.quote(name) + ".");
  }

  private static Charset charset(String name) {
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
      throw Failures.usage(
          "--encoding "
              + Words.quote(name)
              + " is not known. Try windows-1252, latin1, shift_jis or utf-16le.");
    }
  }
}
