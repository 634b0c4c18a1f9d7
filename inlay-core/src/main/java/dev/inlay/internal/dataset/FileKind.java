package dev.inlay.internal.dataset;

import dev.inlay.Column;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.io.Output;
import java.util.List;
import java.util.Map;

/// What each file of a dataset is to be.
///
/// @param ending of its name, with the dot
/// @param batchBytes the size of the values that its sink gets at a time
/// @param mostBytes the size at which the next file starts
public record FileKind(String ending, long batchBytes, long mostBytes, Opener opener) {
  public interface Opener {
    Sink open(Output output, List<Column> columns, Map<String, String> metadata);
  }
}
