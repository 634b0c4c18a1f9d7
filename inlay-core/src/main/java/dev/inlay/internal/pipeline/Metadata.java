package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.PandasIndex;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.PartitionColumn;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// Which of an input's metadata holds for an output.
public final class Metadata {
  /// These name the types of the input's columns, which need not be those of the output.
  private static final List<String> STORED_SCHEMAS =
      List.of(
          "ARROW:schema",
          "org.apache.spark.sql.parquet.row.metadata",
          "parquet.avro.schema",
          "avro.schema");

  /// These hold only while all the rows and columns stay as they are.
  private static final List<String> TABLE_DESCRIPTIONS = List.of("pandas", "geo");

  private Metadata() {}

  /// Removes what would be wrong, with a note.
  ///
  /// @param isWhole whether the output has just the input's rows and columns
  public static void dropStale(Map<String, String> metadata, boolean isWhole, Notes notes) {
    // The columns that this describes are ordinary ones by now.
    metadata.remove(PartitionColumn.KEY);
    drop(
        metadata,
        key -> STORED_SCHEMAS.contains(key) || (!isWhole && TABLE_DESCRIPTIONS.contains(key)),
        notes);
  }

  /// Removes what describes the columns, after some were added, dropped or renamed.
  ///
  /// @param gone the names that no column has any longer
  public static void dropSchemas(
      Map<String, String> metadata, Collection<String> gone, Notes notes) {
    boolean losesGeometry =
        gone.stream()
            .anyMatch(name -> metadata.getOrDefault("geo", "").contains(Words.jsonString(name)));
    drop(
        metadata,
        key ->
            STORED_SCHEMAS.contains(key)
                || key.equals(PandasIndex.KEY)
                || (losesGeometry && key.equals("geo")),
        notes);
  }

  private static void drop(Map<String, String> metadata, Predicate<String> isStale, Notes notes) {
    for (String key : metadata.keySet().stream().filter(isStale).toList()) {
      metadata.remove(key);
      notes.add(NoteKind.METADATA_LEFT, key);
    }
  }
}
