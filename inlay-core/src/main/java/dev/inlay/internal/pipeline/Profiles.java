package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.Compression;
import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.Profile;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.internal.parquet.RowGroupEncoder;
import dev.inlay.internal.profile.ProfileSink;
import dev.inlay.internal.profile.Ruler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Runs a job for the profile of its rows.
public final class Profiles {
  private Profiles() {}

  /// Gives the job an output that keeps nothing but the figures.
  ///
  /// @param whole the files whose rows are all in the table, and no others; else empty
  public static Profile of(
      Function<Export, Conversion> job, List<InputFile> whole, ReadSettings settings) {
    AtomicReference<@Nullable ProfileSink> last = new AtomicReference<>();
    Conversion done =
        job.apply(
            Export.into(
                columns -> {
                  ProfileSink sink = new ProfileSink(columns, new ParquetRuler());
                  last.set(sink);
                  return sink;
                }));
    boolean isParquet =
        whole.stream()
            .allMatch(file -> file.size() >= 0 && file.binaryFormat(settings) == Format.PARQUET);
    return requireNonNull(last.get())
        .profile(
            done.schema(), isParquet ? storedSizes(whole) : Map.of(), settings.run().threads());
  }

  /// Returns the size of each leaf, in order, by its top-level column.
  private static Map<String, List<Long>> storedSizes(List<InputFile> files) {
    Map<List<String>, Long> byPath = new LinkedHashMap<>();
    for (InputFile file : files) {
      for (RowGroup group :
          requireNonNull(FooterReader.read(file.path(), true).content().getRow_groups())) {
        for (ColumnChunk chunk : requireNonNull(group.getColumns())) {
          ColumnMetaData pages = chunk.getMeta_data();
          if (pages != null) {
            byPath.merge(
                requireNonNull(pages.getPath_in_schema()),
                pages.getTotal_compressed_size(),
                Long::sum);
          }
        }
      }
    }
    Map<String, List<Long>> sizes = new HashMap<>();
    byPath.forEach(
        (path, size) -> sizes.computeIfAbsent(path.getFirst(), _ -> new ArrayList<>()).add(size));
    return sizes;
  }

  private static final class ParquetRuler implements Ruler {
    private final RowGroupEncoder encoder = new RowGroupEncoder(Compression.ZSTD);
    private final DictionaryCoder coder = new DictionaryCoder();

    @Override
    public List<Integer> leafSizes(Vector column, int rows) {
      encoder.start(rows);
      encoder.add(coder.coded(column), Set.of());
      return encoder.leafSizes();
    }

    @Override
    public void close() {
      encoder.close();
    }
  }
}
