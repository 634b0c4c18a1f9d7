package dev.inlay.query.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.InlayException;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Reads an edited text once more, and says if it comes out otherwise than the edit meant. Text
/// does not hold its types or its layout, so removing the one odd value of a column, say, changes
/// its type.
record Rereading(Editing editing, Parsed before, Reshape reshape) {
  /// Beyond this, a second pass would cost more than the edit, and a few rows seldom tip anything.
  private static final long LARGEST_BYTES = 32 << 20;

  void check(Path draft, long rows) {
    TextSource source = requireNonNull(before.layout()).source();
    if (draft.toFile().length() > LARGEST_BYTES) {
      return;
    }
    try {
      Path named =
          Files.createDirectory(editing.context.store().newPath(""))
              .resolve(editing.target().getFileName());
      Schema after =
          Source.of(
                  new Inputs.Named(
                      List.of(Files.createSymbolicLink(named, draft.toAbsolutePath()))),
                  editing.source.settings())
              .schema();
      long columns =
          reshape.names().stream().filter(Objects::nonNull).count() + reshape.added().size();
      if (after.rows() != rows
          || (source.syntax() != Syntax.JSON && after.columns().size() != columns)) {
        editing.notes.add(
            NoteKind.READS_OTHERWISE,
            "as "
                + Words.count(after.rows(), "row")
                + " of "
                + Words.count(after.columns().size(), "column")
                + ", not "
                + Words.number(rows)
                + " of "
                + columns);
      } else if (rows > 0) {
        compareTypes(after);
      }
    } catch (InlayException e) {
      editing.notes.add(
          NoteKind.READS_OTHERWISE, "with the same options it is refused (" + e.getMessage() + ")");
    } catch (IOException e) {
      throw Failures.io("write", ScratchFile.temporaryFolder(), e);
    }
  }

  private void compareTypes(Schema after) {
    Map<String, DataType> types = new HashMap<>();
    after.columns().forEach(column -> types.put(column.name(), column.type()));
    for (Column column : before.conversion().schema().columns()) {
      DataType type = types.get(editing.changes.nameOf(column.name()));
      if (type != null && !TypeNames.outline(type).equals(TypeNames.outline(column.type()))) {
        editing.notes.addColumn(
            NoteKind.READS_OTHERWISE,
            column.name(),
            TypeNames.outline(type) + ", not " + TypeNames.outline(column.type()));
      }
    }
  }
}
