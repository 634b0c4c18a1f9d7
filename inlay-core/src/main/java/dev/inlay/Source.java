package dev.inlay;

import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Jobs;
import java.util.function.Consumer;

/// An input and how to read it. Immutable.
public final class Source {
  private final Inputs inputs;
  private final ReadOptions options;

  Source(Inputs inputs, ReadOptions options) {
    this.inputs = inputs;
    this.options = options;
  }

  /// Returns the same input, read with other options.
  public Source with(ReadOptions options) {
    return new Source(inputs, options);
  }

  /// Reads every value and returns the columns that a conversion would write.
  public Schema schema() {
    return Jobs.describe(inputs, options.settings(), true);
  }

  /// Reads the whole input and returns its number of rows.
  ///
  /// @param notes hears the notes about rows and layout, but none about types
  public long count(Consumer<Note> notes) {
    Schema schema = Jobs.describe(inputs, options.settings(), false);
    schema.notes().forEach(notes);
    return schema.rows();
  }

  /// Starts a conversion to Parquet.
  public Converter convert() {
    return new Converter(inputs, options);
  }
}
