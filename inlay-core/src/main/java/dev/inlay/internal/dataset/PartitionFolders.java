package dev.inlay.internal.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.AtomicFolder;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Makes the folders of a dataset's partitions.
final class PartitionFolders {
  private static final int LONGEST_NAME_BYTES = 255;

  private final AtomicFolder output;
  private final Path root;
  private final List<PartitionColumn> keys;

  /// The folders that hold other folders, by the values that lead to them.
  private final Map<List<@Nullable String>, Path> parents = new HashMap<>();

  private final Set<String> withEmptyText = new TreeSet<>();

  PartitionFolders(AtomicFolder output, Path root, List<PartitionColumn> keys) {
    this.output = output;
    this.root = root;
    this.keys = keys;
  }

  /// Makes the folder of a partition, which is asked for once.
  synchronized Path make(List<@Nullable String> values) {
    if (values.isEmpty()) {
      return root;
    }
    List<@Nullable String> above = values.subList(0, values.size() - 1);
    Path parent = parents.get(above);
    if (parent == null) {
      parent = make(above);
      parents.put(above, parent);
    }
    String column = keys.get(above.size()).name();
    String value = values.getLast();
    if (value != null && value.isEmpty()) {
      withEmptyText.add(column);
    }
    try {
      return create(parent, column, value);
    } catch (IOException e) {
      throw output.failure(e);
    }
  }

  private static Path create(Path parent, String column, @Nullable String value)
      throws IOException {
    try {
      return Files.createDirectory(resolve(parent, column, value, false));
    } catch (FileAlreadyExistsException _) {
      // macOS and Windows take names that differ in case or composition for one.
      return Files.createDirectory(resolve(parent, column, value, true));
    }
  }

  private static Path resolve(
      Path parent, String column, @Nullable String value, boolean escapesLetters) {
    String name = HiveNames.folder(column, value, escapesLetters);
    String where =
        "column " + Words.quote(column) + ", value " + Words.quote(String.valueOf(value));
    if (name.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
      throw Failures.badData(
          where,
          "its folder's name would pass the limit of 255 bytes",
          "Partition by another column, or by a shorter form made with `inlay sql`");
    }
    try {
      return parent.resolve(name);
    } catch (InvalidPathException _) {
      throw Failures.badData(
          where,
          "the locale has no file name for it",
          "Use a UTF-8 locale, such as LC_ALL=C.UTF-8");
    }
  }

  synchronized void report(Notes notes) {
    for (String column : withEmptyText) {
      notes.addColumn(NoteKind.EMPTY_PARTITION, column, "");
    }
  }
}
