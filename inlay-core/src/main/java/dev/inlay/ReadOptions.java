package dev.inlay;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SchemaFile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How to read an input, where the defaults are not what you want. Immutable.
///
/// ```java
/// ReadOptions options = ReadOptions.builder().type("zip", DataType.Scalar.STRING).build();
/// ```
public final class ReadOptions {
  private final ReadSettings settings;

  ReadOptions(ReadSettings settings) {
    this.settings = settings;
  }

  /// Returns the options that find everything from the input.
  public static ReadOptions defaults() {
    return builder().build();
  }

  /// Starts from the defaults.
  public static Builder builder() {
    return new Builder();
  }

  ReadSettings settings() {
    return settings;
  }

  static List<Integer> checkedWidths(int... widths) {
    return FixedLayout.checked(Arrays.stream(widths).boxed().toList());
  }

  /// Collects options. Each method names the command's option that does the same.
  public static final class Builder {
    private @Nullable Format format;
    private @Nullable Charset encoding;
    private @Nullable Character delimiter;
    private char quote = '"';
    private @Nullable Integer headerRows;
    private @Nullable Integer skip;
    private int skipLast;
    private boolean keepEmptyRows;
    private @Nullable JsonShape shape;
    private @Nullable String records;
    private final Map<String, DataType> types = new LinkedHashMap<>();
    private List<Column> schema = List.of();
    private boolean text;
    private boolean narrow;
    private final List<String> nullTokens = new ArrayList<>();
    private @Nullable Character decimalMark;
    private final Map<String, String> dateFormats = new LinkedHashMap<>();
    private @Nullable Path badRows;
    private boolean overwriteBadRows;
    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Progress progress;
    private @Nullable String table;
    private @Nullable String sheet;
    private List<Integer> widths = List.of();
    private FixedLayout schemaLayout = FixedLayout.UNKNOWN;
    private @Nullable String filenameColumn;

    private Builder() {}

    /// Sets the syntax, whatever the file is called (`--from`).
    public Builder format(Format format) {
      this.format = format;
      return this;
    }

    /// Sets the encoding of text without a byte-order mark (`--encoding`).
    public Builder encoding(Charset encoding) {
      this.encoding = encoding;
      return this;
    }

    /// Sets the field separator, an ASCII character (`--delimiter`).
    public Builder delimiter(char delimiter) {
      this.delimiter = requireMark(delimiter, "--delimiter");
      return this;
    }

    /// Sets the quote, an ASCII character (`--quote`).
    public Builder quote(char quote) {
      this.quote = requireMark(quote, "--quote");
      return this;
    }

    /// Makes quotes ordinary characters (`--quote none`).
    public Builder noQuote() {
      this.quote = ReadSettings.NO_QUOTE;
      return this;
    }

    /// Sets how many rows make up the names: 0 is `--no-header`, 1 is `--header` (`--header-rows`).
    public Builder headerRows(int rows) {
      this.headerRows = requireAtLeast(0, rows, "--header-rows");
      return this;
    }

    /// Skips exactly this many lines above the table, and looks for no title (`--skip`).
    public Builder skip(int lines) {
      this.skip = requireAtLeast(0, lines, "--skip");
      return this;
    }

    /// Leaves out the last rows of delimited text (`--skip-last`).
    public Builder skipLast(int rows) {
      this.skipLast = requireAtLeast(0, rows, "--skip-last");
      return this;
    }

    /// Keeps rows of nothing but separators, as rows of nulls (`--keep-empty-rows`).
    public Builder keepEmptyRows(boolean keep) {
      this.keepEmptyRows = keep;
      return this;
    }

    /// Sets the layout of a JSON document (`--shape`).
    public Builder shape(JsonShape shape) {
      this.shape = shape;
      return this;
    }

    /// Takes the rows from the array at this dotted path of a JSON object (`--records`).
    public Builder records(String path) {
      this.records = path;
      return this;
    }

    /// Names the table or view of an SQLite database that has several (`--table`).
    public Builder table(String name) {
      this.table = name;
      return this;
    }

    /// Names the sheet of a workbook, or gives its number from 1 (`--sheet`).
    public Builder sheet(String name) {
      this.sheet = name;
      return this;
    }

    /// Reads text as columns of so many characters each (`--widths`).
    public Builder widths(int... characters) {
      this.widths = checkedWidths(characters);
      return this;
    }

    /// Adds a column of this name, with the path of each row's file (`--filename`).
    public Builder filename(String column) {
      this.filenameColumn = column;
      return this;
    }

    /// Forces the type of a column, or of a nested field by its dotted path (`--type`).
    public Builder type(String column, DataType type) {
      types.put(column, type);
      return this;
    }

    /// Forces the types and order of these columns.
    public Builder schema(Schema schema) {
      this.schema = schema.columns();
      return this;
    }

    /// Forces the types and order of the columns in a schema file (`--schema`).
    public Builder schema(Path file) {
      this.schema = SchemaFile.read(file);
      this.schemaLayout = SchemaFile.readLayout(file);
      return this;
    }

    /// Infers nothing: text stays text, and JSON scalars keep their JSON kind (`--text`).
    public Builder text(boolean text) {
      this.text = text;
      return this;
    }

    /// Gives integer columns the smallest width that holds them (`--narrow`).
    public Builder narrow(boolean narrow) {
      this.narrow = narrow;
      return this;
    }

    /// Adds a spelling that is null in every column, text columns too (`--null`).
    public Builder nullToken(String token) {
      nullTokens.add(token);
      return this;
    }

    /// Sets the decimal mark, `.` or `,` (`--decimal`).
    public Builder decimal(char mark) {
      if (mark != '.' && mark != ',') {
        throw Failures.usage("--decimal takes . or ,");
      }
      this.decimalMark = mark;
      return this;
    }

    /// Sets how dates are spelled: `dmy`, `mdy`, or a pattern such as `%d/%m/%y` or `dd/MM/yy`
    /// (`--date-format`).
    public Builder dateFormat(String format) {
      return dateFormat(ReadSettings.EVERY_COLUMN, format);
    }

    /// Sets how the dates of one column are spelled (`--date-format COLUMN=FORMAT`).
    public Builder dateFormat(String column, String format) {
      dateFormats.put(column, format);
      return this;
    }

    /// Sets rows that would be errors aside in a file, and goes on (`--bad-rows`).
    ///
    /// @param overwrite whether an existing file may be replaced
    public Builder badRows(Path file, boolean overwrite) {
      this.badRows = file;
      this.overwriteBadRows = overwrite;
      return this;
    }

    /// Sets the number of workers; the default is one per processor (`--threads`).
    public Builder threads(int threads) {
      this.threads = requireAtLeast(1, threads, "--threads");
      return this;
    }

    /// Sets who hears of progress.
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /// Returns the options as they stand.
    public ReadOptions build() {
      if (delimiter != null && delimiter == quote) {
        throw Failures.usage("--delimiter and --quote must differ");
      }
      Map<String, DataType> forced = new LinkedHashMap<>(types);
      if (filenameColumn != null) {
        forced.put(filenameColumn, DataType.Scalar.STRING);
      }
      return new ReadOptions(
          new ReadSettings(
              format,
              encoding,
              headerRows,
              new ReadSettings.Delimited(delimiter, quote, skip, skipLast, keepEmptyRows),
              new ReadSettings.Json(shape, records),
              new ReadSettings.Typing(
                  forced,
                  schema,
                  text,
                  narrow,
                  List.copyOf(nullTokens),
                  decimalMark,
                  new LinkedHashMap<>(dateFormats),
                  false),
              new ReadSettings.Run(badRows, overwriteBadRows, threads, 0, progress),
              table,
              sheet,
              widths.isEmpty() ? schemaLayout : new FixedLayout(widths, null),
              filenameColumn,
              ReadSettings.Span.WHOLE));
    }

    private static char requireMark(char mark, String option) {
      if (mark == 0 || mark > '~' || mark == '\n' || mark == '\r') {
        throw Failures.usage(option + " takes one ASCII character other than a line end");
      }
      return mark;
    }

    private static int requireAtLeast(int least, int value, String option) {
      if (value < least) {
        throw Failures.usage(option + " must be " + least + " or more, not " + value);
      }
      return value;
    }
  }
}
