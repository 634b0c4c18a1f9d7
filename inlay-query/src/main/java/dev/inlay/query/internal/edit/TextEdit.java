package dev.inlay.query.internal.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.InlayException;
import dev.inlay.JsonShape;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.fixed.FixedSource;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.pipeline.TextLayout;
import dev.inlay.internal.print.FixedWidthSink;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.typing.Plan;
import dev.inlay.query.internal.tables.Binding;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Edits a text file by copying it with only the changed cells spelled anew.
final class TextEdit {
  /// These tell how values were typed for the expressions, which changes nothing in the file.
  private static final Set<NoteKind> OF_TYPING =
      Set.of(
          NoteKind.NULL_WORDS,
          NoteKind.QUOTED,
          NoteKind.DECIMAL_MARKS,
          NoteKind.SHORT_ROWS,
          NoteKind.UNWRAPPED,
          NoteKind.EMPTY_ROWS,
          NoteKind.BACKSLASHES);

  private final Editing editing;
  private final Binding table;
  private final Patch patch;
  private final Parsed parsed;
  private final TextLayout layout;

  /// For each column its plan, or null if it was not parsed.
  private final List<@Nullable Plan> plans = new ArrayList<>();

  private TextEdit(Editing editing, Binding table, Patch patch) {
    this.editing = editing;
    this.table = table;
    this.patch = patch;
    this.parsed = requireNonNull(table.numbering()).parsed();
    this.layout = requireNonNull(parsed.layout());
    Map<String, Plan> byName = new HashMap<>();
    layout.plan().children().forEach(plan -> byName.put(plan.column().name(), plan));
    parsed.names().forEach(name -> plans.add(byName.get(name)));
  }

  static void run(Editing editing) {
    Binding table = Binding.numbered(editing.source);
    Notes found = new Notes();
    try (Patch patch = editing.patch(table, false, found, editing.tally)) {
      TextEdit edit = new TextEdit(editing, table, patch);
      editing.changes.requireFit(edit.parsed.names());
      if (!edit.layout.source().isEditable()) {
        edit.rewrite();
      } else if (!editing.isIdle(patch)) {
        edit.splice();
      }
    }
    found.findings().stream()
        .filter(finding -> !OF_TYPING.contains(finding.kind()))
        .forEach(editing.notes.findings()::add);
  }

  private void rewrite() {
    JsonShape shape = layout.source().writableShape();
    if (shape == null) {
      throw Failures.badData(
          editing.name(),
          "JSON of this shape cannot be written back as it is",
          "Convert it to JSON Lines or an array of objects first");
    }
    Rewrite.run(
        editing,
        Format.JSON,
        new StoredFormat.Rewriting(WriteOptions.defaults().withShape(shape), List.of(), List.of()),
        patch);
  }

  private void splice() {
    try (Input input = Input.ofFile(editing.path, editing.source.settings().encoding());
        SchemaSaver schema = new SchemaSaver(editing)) {
      Codec codec =
          editing.destination instanceof Destination.Copy copy
              ? Codec.ofName(copy.path().toString())
              : input.codec();
      if (codec == Codec.ZIP || !input.isReversible()) {
        throw Failures.badData(
            editing.name(),
            codec == Codec.ZIP
                ? "a zip is not written"
                : "writing it as " + input.encoding() + " again would change some of its bytes",
            codec == Codec.ZIP
                ? "Unpack it, or write a copy with -o"
                : "Name its encoding more exactly, or convert it to UTF-8 first");
      }
      Reshape reshape = reshape();
      long rows = parsed.conversion().rows();
      try (Output output =
          editing.newOutput(
              draft -> {
                if (!schema.prepare(draft)) {
                  new Rereading(editing, parsed, reshape)
                      .check(draft, rows - editing.tally.deleted() + editing.tally.appended());
                }
              })) {
        Output.InOrder stored = output.inOrder();
        try (ByteSource bytes = input.open(0);
            OutputStream out = input.encoding(codec.encode(stored))) {
          Splicer text = new Splicer(bytes, out);
          RecordEditor records = layout.source().newEditor(reshape, text, this::typeOf);
          new Splicing(editing, patch, layout, plans, reshape, records, input.encoding())
              .run(bytes, text);
          schema.describe(
              records.layout(rows - editing.tally.deleted() + editing.tally.appended()),
              patch.added());
        }
        stored.publish();
        schema.publish();
      }
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    }
  }

  private InlayException failure(IOException cause) {
    return cause instanceof CharacterCodingException
        ? Failures.badData(
            editing.name(), "its encoding lacks a character of a new name", "Choose another name")
        : Failures.io("write", editing.target(), cause);
  }

  private @Nullable DataType typeOf(int column) {
    Plan plan = plans.get(column);
    return plan == null ? null : plan.column().type();
  }

  private Reshape reshape() {
    List<String> keys = new ArrayList<>();
    List<@Nullable String> names = new ArrayList<>();
    for (String name : parsed.names()) {
      Plan plan = plans.get(keys.size());
      keys.add(plan == null ? name : plan.key());
      names.add(
          name.equals(editing.changes.nameOf(name))
              ? keys.getLast()
              : editing.changes.nameOf(name));
    }
    return new Reshape(keys, names, added());
  }

  /// Fixed-width text needs the width of a column before its first value, so those are computed
  /// twice.
  private List<Reshape.Added> added() {
    List<Column> columns = patch.added();
    int[] widths = new int[columns.size()];
    int[] extraBytes = new int[columns.size()];
    if (!columns.isEmpty() && layout.source() instanceof FixedSource) {
      try (Patch again = editing.patch(table, false, new Notes(), new Tally(editing.changes, 0))) {
        for (; again.hasRow(); again.advance()) {
          for (int i = 0; i < widths.length; i++) {
            String plain =
                Objects.requireNonNullElse(again.text(editing.changes.sets().size() + i), "0");
            String text = FixedWidthSink.needsQuotes(plain) ? Words.jsonString(plain) : plain;
            widths[i] = Math.max(widths[i], text.codePointCount(0, text.length()));
            extraBytes[i] =
                Math.max(
                    extraBytes[i],
                    text.getBytes(UTF_8).length - text.codePointCount(0, text.length()));
          }
        }
      }
    }
    return IntStream.range(0, widths.length)
        .mapToObj(
            i ->
                new Reshape.Added(
                    columns.get(i).name(),
                    Types.isNumber(columns.get(i).type()),
                    widths[i],
                    extraBytes[i]))
        .toList();
  }
}
