package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Scan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The `--bad-rows` file: each row exactly as it stood, under a `#` line with its place and reason.
final class BadRows implements AutoCloseable {
  private final @Nullable Path path;
  private final @Nullable Output output;
  private final @Nullable ScratchFile draft;
  private long count;
  private long countAtMark;
  private long sizeAtMark;

  BadRows(ReadSettings.Run options) {
    path = options.badRows();
    output = path == null ? null : Output.at(path, options.overwriteBadRows());
    draft = output == null ? null : output.newDraft();
  }

  void add(List<Scan.BadRow> rows, Input input, Cursor range) {
    if (draft == null || rows.isEmpty()) {
      return;
    }
    ByteBuilder text = new ByteBuilder();
    for (Scan.BadRow row : rows) {
      byte[] heading =
          ("# "
                  + input.name()
                  + ", "
                  + row.fault().where(range)
                  + ": "
                  + row.fault().problem()
                  + "\n")
              .getBytes(UTF_8);
      text.write(heading, 0, heading.length);
      text.write(row.text(), 0, row.text().length);
      text.write('\n');
    }
    draft.write(text.bytes(), 0, text.size());
    count += rows.size();
  }

  /// Notes the state to go back to if the next input has to be read again.
  void mark() {
    countAtMark = count;
    sizeAtMark = draft == null ? 0 : draft.size();
  }

  void reset() {
    countAtMark = 0;
    sizeAtMark = 0;
    resetToMark();
  }

  void resetToMark() {
    count = countAtMark;
    if (draft != null) {
      draft.truncate(sizeAtMark);
    }
  }

  void report(Notes notes) {
    if (count > 0) {
      notes.add(
          NoteKind.BAD_ROWS,
          Words.count(count, "bad row") + ", in " + Words.printable(String.valueOf(path)));
    }
  }

  void publish() {
    if (output != null && draft != null) {
      output.publish(draft);
    }
  }

  @Override
  public void close() {
    if (output != null) {
      output.close();
    }
  }
}
