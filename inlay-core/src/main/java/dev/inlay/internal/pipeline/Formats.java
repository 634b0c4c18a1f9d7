package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.Format;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.csv.CsvSniffer;
import dev.inlay.internal.fixed.FixedSniffer;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.json.JsonSniffer;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.typing.ValueRules;
import java.util.List;

/// Chooses the reader for an input.
final class Formats {
  private static final int HEAD_BYTES = 4 << 10;

  private static final int TAR_MAGIC_AT = 257;

  private Formats() {}

  /// @param alone whether the input is the only one, so that a lone object may be unwrapped
  static TextSource sniff(Input input, ReadSettings settings, ValueRules rules, boolean alone) {
    List<String> cellNames = input.cellNames();
    if (cellNames != null) {
      return CsvSniffer.sniffCells(input, cellNames, settings, rules);
    }
    String head;
    try (ByteSource bytes = input.open(0)) {
      head = new String(bytes.readUpTo(0, HEAD_BYTES), ISO_8859_1);
    }
    FixedLayout fixed = settings.fixed();
    boolean mayBeFixed = mayBeFixed(input.extension(), settings);
    Format format =
        !fixed.widths().isEmpty() && (mayBeFixed || fixed.recorded() == null)
            ? Format.FWF
            : settings.format() != null
                ? settings.format()
                : formatOf(input.extension(), head.stripLeading());
    // These have no other way to hold a table without rows.
    boolean mayBeEmpty =
        format == Format.FWF
            ? fixed.recorded() != null
            : format == Format.JSONL && !settings.typing().schema().isEmpty();
    if (!head.isEmpty() || !mayBeEmpty) {
      requireText(input, head);
    }
    if (format == Format.JSON || format == Format.JSONL) {
      ReadSettings.Delimited options = settings.delimited();
      refuse(
          options.delimiter() != null || options.skip() != null || options.skipLast() > 0,
          input,
          "JSON, where --delimiter, --skip and --skip-last");
      return new JsonSniffer(input, settings, rules, format == Format.JSONL, alone).sniff();
    }
    refuse(
        settings.json().shape() != null || settings.json().records() != null,
        input,
        "delimited text and the output is not .json, so --shape and --records");
    if (format == Format.FWF) {
      refuse(
          settings.delimited().delimiter() != null,
          input,
          "fixed-width text, where --delimiter and --quote");
      return FixedSniffer.sniff(input, settings, rules);
    }
    TextSource delimited = CsvSniffer.sniff(input, settings, rules);
    TextSource aligned =
        mayBeFixed && delimited.looksAligned() ? FixedSniffer.sniff(input, settings, rules) : null;
    return aligned != null && aligned.knownColumns() > 1 ? aligned : delimited;
  }

  /// Whether neither an option nor the name says that text is delimited or JSON.
  static boolean mayBeFixed(String extension, ReadSettings settings) {
    Format format =
        settings.format() != null ? settings.format() : Format.ofOutput("." + extension);
    return (format == null || format == Format.FWF) && settings.delimited().delimiter() == null;
  }

  private static void refuse(boolean misplaced, Input input, String what) {
    if (misplaced) {
      throw Failures.usage(
          input.name()
              + " is read as "
              + what
              + " do not apply. Leave them out, or set the format with --from.");
    }
  }

  private static Format formatOf(String extension, String start) {
    return switch (extension) {
      case "csv", "tsv", "tab", "psv", "txt", "dat" -> Format.CSV;
      case "json", "geojson" -> Format.JSON;
      case "jsonl", "ndjson" -> Format.JSONL;
      case "fwf" -> Format.FWF;
      default -> start.startsWith("{") || start.startsWith("[") ? Format.JSON : Format.CSV;
    };
  }

  private static void requireText(Input input, String head) {
    if (head.isEmpty()) {
      throw Failures.badData(
          input.name(), "the input is empty", "Check the file, or the program that writes it");
    }
    Format binary = Signature.of(head);
    if (binary != null) {
      throw Failures.badData(
          input.name(),
          "this is " + binary.extension() + ", compressed as a whole or in a pipe",
          "Unpack it, or give it as a file or on standard input");
    }
    if (head.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      throw Failures.badData(
          input.name(),
          "this is an old or encrypted Excel workbook",
          "Save it as .xlsx without a password");
    }
    if (head.startsWith("ustar\0", TAR_MAGIC_AT)
        || head.startsWith("ustar  \0", TAR_MAGIC_AT)
        || head.startsWith("\u0004\"M\u0018")
        || head.startsWith("7z\u00bc\u00af")
        || head.startsWith("Rar!\u001a")) {
      throw Failures.badData(
          input.name(),
          "this is a tar, LZ4, 7z or RAR archive",
          "Unpack it, or pipe its content to -");
    }
    int zero = head.indexOf(0);
    int lineEnd = head.replace('\r', '\n').indexOf('\n');
    if (zero >= 0 && (lineEnd < 0 || zero <= lineEnd + 1)) {
      throw Failures.badData(
          input.name() + ", line 1",
          "there are zero bytes, so this is binary data or UTF-16 without a byte-order mark",
          Fault.ENCODING_ADVICE);
    }
  }
}
