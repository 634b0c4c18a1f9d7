package dev.inlay;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.Engine;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.pipeline.Wanted;
import java.util.List;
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
    Source listed = listed();
    return listed.needsEngine()
        ? Engine.load().describe(listed)
        : Jobs.describe(listed.inputs, options.settings(), Wanted.ALL);
  }

  /// Returns the number of rows that a conversion would write.
  ///
  /// @param notes hears the notes about rows and layout, but none about types
  public long count(Consumer<Note> notes) {
    Source listed = listed();
    if (listed.needsEngine()) {
      return Engine.load().count(listed, notes);
    }
    Schema schema = Jobs.describe(listed.inputs, options.settings(), Wanted.anyOf(List.of()));
    schema.notes().forEach(notes);
    return schema.rows();
  }

  /// Reads every value once, and returns a summary of each column (`inlay profile`).
  public Profile profile() {
    return convert().profile();
  }

  /// Starts a conversion.
  public Converter convert() {
    return new Converter(inputs, options);
  }

  /// For Inlay's own modules, and no part of the API.

  public Inputs inputs() {
    return inputs;
  }

  /// For Inlay's own modules, and no part of the API.

  public ReadSettings settings() {
    return options.settings();
  }

  /// For Inlay's own modules, and no part of the API.
  public static Source of(Inputs inputs, ReadSettings settings) {
    return new Source(inputs, new ReadOptions(settings));
  }

  Source listed() {
    return new Source(inputs.listed(), options);
  }

  boolean needsEngine() {
    return inputs.needEngine(settings());
  }
}
