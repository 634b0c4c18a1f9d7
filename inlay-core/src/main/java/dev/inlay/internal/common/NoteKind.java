package dev.inlay.internal.common;

/// The kinds of note. A note reads "finding: details. Advice."
public enum NoteKind {
  FIRST_ROWS("the types come only from the start of the input", "`inlay schema` reads all of it"),
  LINES_ABOVE("skipped above the header", "--skip N sets how many lines go"),
  NO_HEADER(
      "no header, so the columns are named column1, column2, ...",
      "--header takes the first row as names"),
  NUMERIC_HEADER("the header has a name that is a number", "If that row is data, use --no-header"),
  WORDS_HEADER(
      "the first line was taken for the header, though every column is text",
      "If it is data, use --no-header"),
  ROW_COUNT("skipped a last line that counts the rows", "--from csv reads every line as it is"),
  SECOND_HEADER(
      "the header has gaps that the next row fills with words",
      "If that row holds names too, use --header-rows 2, or --skip 1 for it alone"),
  ONE_COLUMN(
      "read as one column, since the first line has no separator",
      "If that line is a title, use --skip 1"),
  PASSED_OVER("passed over in a folder", "Name such a file itself to read it"),
  CUT_OFF("cut off before its end, so rows may be missing", "Get the whole file if you can"),
  SPACED_COLUMNS(
      "read as one column, though spaces seem to separate fields",
      "--delimiter ' ' splits at each space, and --from fwf where the columns are aligned"),
  ALIGNED(
      "columns were found from the alignment", "--widths sets others, and --from csv reads one"),
  OTHER_SHEETS("read one sheet of several", "--sheet NAME reads another"),
  ERROR_CELLS(
      "cells with errors are text, and so are their columns", "--null TOKEN makes them null"),
  NO_RESULT(
      "formulas that were saved without a result became null",
      "Open and save the workbook in a spreadsheet to have them computed"),
  MIXED_VALUES(
      "read as text, as bytes are mixed with other values, and spelled in hex",
      "A cast in SQLite can make them one kind"),
  BACKSLASHES(
      "backslashes were taken to escape quotes, as doubled quotes do not fit",
      "--quote none makes quotes ordinary characters"),
  RENAMED(
      "repeated names were numbered",
      "Rename them in the input, or with AS in a query, to choose other names"),
  EMPTY_ROWS("skipped rows of nothing but separators", "--keep-empty-rows keeps them"),
  SHORT_ROWS(
      "short rows were padded with nulls",
      "If that is wrong, check --delimiter and --quote, or for JSON --shape"),
  TOTAL_ROW("kept a last row that looks like a total", "--skip-last 1 leaves it out"),
  BAD_ROWS("set aside", "Each row there has its line and the reason"),
  UNWRAPPED(
      "took the rows from inside an object",
      "--records PATH picks another array, and --shape columns makes each a column"),
  ONE_ROW(
      "the object is one row",
      "--records PATH takes the rows from an array inside it; --shape index or columns makes its"
          + " members rows or columns"),
  SHAPE("the array of arrays was read", "--shape arrays, columns or values reads it otherwise"),
  QUOTED("quoted numbers and bools were typed", "--text keeps them as strings"),
  NULL_WORDS("blanks and words such as NA became null", "--type COLUMN=string keeps them as typed"),
  DECIMAL_MARKS(
      "read as numbers with decimal commas or grouped digits",
      "--decimal sets the mark, and --type COLUMN=string keeps the text"),
  UNCLEAR_MARKS(
      "stayed text, as commas or points leave the numbers unclear",
      "--decimal . or --decimal , says which is the decimal mark"),
  UNCLEAR_DATES(
      "stayed text, as the dates are unclear",
      "--date-format says how to read them: dmy, mdy, or a pattern such as %m/%d/%y"),
  NEARLY_TYPED(
      "stayed text because of some values",
      "--null TOKEN makes such a value null, and --type COLUMN=TYPE forces a type"),
  ODD_FIRST_ROW(
      "stayed text because of the first row",
      "If it holds units or more names, use --header-rows 2; else --null TOKEN or --type"
          + " COLUMN=TYPE"),
  ODD_LAST_ROW(
      "stayed text because of the last row",
      "If it is a footer, use --skip-last 1; else --null TOKEN or --type COLUMN=TYPE"),
  VERSIONS(
      "read as double, but may hold versions, where 3.10 is not 3.1",
      "--type COLUMN=string keeps the text"),
  MIXED_KINDS(
      "kept as JSON text, as objects, lists or single values are mixed",
      "--type COLUMN=json asks for that without a note"),
  NOT_IN_SCHEMA(
      "not in the schema, so typed by their values",
      "Add them to the --schema file to fix their types"),
  NOT_IN_INPUT(
      "in the schema but not in the input, so all null",
      "Remove them from the --schema file to leave them out"),
  RETYPED(
      "written as another type that holds the same values",
      "A cast in `inlay sql` chooses otherwise"),
  SQL_NAMES(
      "renamed, as SQL needs names that are not empty and differ in more than case",
      "AS in `inlay sql` chooses other names"),
  AS_STORED(
      "read as stored, since Inlay has no type for what they hold",
      "`inlay sql` can convert them, as with to_microseconds()"),
  NOT_TEXT(
      "the options for reading text do not apply to a file with types of its own",
      "A cast in `inlay sql` changes a column's type"),
  METADATA_LEFT(
      "left out of the file's metadata, as it describes the input's columns",
      "Readers go by the output's own types instead, which have no zone names, durations or"
          + " categories"),
  AS_TEXT(
      "written as text, since the format would change or cannot hold them",
      "`inlay schema --json` saves the types, and --schema reads them back"),
  QUOTED_CELLS(
      "values that are empty, have outer spaces or controls, or start with a quote were written as"
          + " JSON strings",
      "The schema file marks those columns, and Inlay reads them back as they were"),
  EMPTY_PARTITION(
      "a folder for empty text ends in =, which pyarrow and DuckDB read and Spark refuses",
      "For Spark, make such values null with nullif() in `inlay sql`"),
  AVRO_NAMES(
      "Avro forbids these names, so other readers see those in brackets",
      "Inlay reads them back as they were"),
  KEY_REPEATS(
      "the key has repeats, nulls or decimals, so the rows are sorted and indexed by it but it is"
          + " no primary key",
      "SQLite will add later rows at the end"),
  INDEX_LEFT(
      "an index that pandas keeps in the metadata alone is no column",
      "reset_index() in pandas makes it one"),
  REWRITTEN(
      "the whole file was written anew, as `convert` writes it",
      "Its values are as they were; their spelling, styles and compression may not be"),
  LEFT_BEHIND(
      "the copy lacks what the original holds beside the table", "The original still has it"),
  READS_OTHERWISE(
      "the file is as asked, but will be read otherwise from now on",
      "Options such as --type, --header and --widths read it as before"),
  NOT_CACHED(
      "the parsed table was not kept for later queries",
      "INLAY_CACHE_DIR and INLAY_CACHE_SIZE set the cache, and --no-cache does without it");

  final String finding;
  final String advice;

  NoteKind(String finding, String advice) {
    this.finding = finding;
    this.advice = advice;
  }
}
