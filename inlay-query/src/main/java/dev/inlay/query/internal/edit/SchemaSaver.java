package dev.inlay.query.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.SchemaFile;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.SchemaBeside;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.pipeline.InputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Keeps the schema file of fixed-width text true of it at every moment, as [SchemaBeside]
/// describes. For any other text it does nothing.
final class SchemaSaver implements AutoCloseable {
  private final Editing editing;
  private final @Nullable Path old;
  private final @Nullable Output output;
  private String content = "";
  private @Nullable Path hidden;

  SchemaSaver(Editing editing) {
    this.editing = editing;
    this.old = new InputFile(editing.path, Map.of()).schemaBeside(editing.source.settings());
    this.output =
        old == null || editing.isDry()
            ? null
            : Output.at(SchemaBeside.usual(editing.target()), editing.overwrites());
  }

  void describe(@Nullable FixedLayout layout, List<Column> added) {
    if (old != null && layout != null) {
      List<Column> columns = new ArrayList<>();
      for (Column column : SchemaFile.read(old)) {
        String name = editing.changes.nameOf(column.name());
        if (name != null) {
          columns.add(new Column(name, column.type(), 0, null));
        }
      }
      columns.addAll(added);
      content = SchemaFile.format(columns, layout) + "\n";
    }
  }

  /// Saves the schema for a finished draft of the text. Returns whether there is one.
  boolean prepare(Path draft) {
    if (output != null) {
      hidden = SchemaBeside.hidden(editing.target(), draft);
      try (Output waiting = Output.at(hidden, true)) {
        save(waiting);
      }
    }
    return output != null;
  }

  private void save(Output file) {
    ByteBuilder bytes = new ByteBuilder();
    bytes.write(content);
    Output.InOrder out = file.inOrder();
    out.write(bytes);
    out.publish();
  }

  /// To be called once the text is in place.
  void publish() {
    if (output != null) {
      Path needed = hidden;
      hidden = null;
      save(output);
      ScratchFolder.remove(requireNonNull(needed));
      if (editing.isInPlace() && !SchemaBeside.usual(editing.path).equals(old)) {
        ScratchFolder.remove(requireNonNull(old));
      }
    }
  }

  @Override
  public void close() {
    if (hidden != null) {
      ScratchFolder.remove(hidden);
    }
    if (output != null) {
      output.close();
    }
  }
}
