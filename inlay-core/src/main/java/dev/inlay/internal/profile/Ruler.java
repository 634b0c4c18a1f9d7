package dev.inlay.internal.profile;

import dev.inlay.internal.batch.Vector;
import java.util.List;

/// Tells the size that Parquet gives the leaves of a column, which it may overwrite.
public interface Ruler extends AutoCloseable {
  List<Integer> leafSizes(Vector column, int rows);

  @Override
  void close();
}
