package dev.inlay.query.internal.tables;

import dev.inlay.Source;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Wanted;
import java.util.List;

/// A binding with the files that it stands for at the start of a query; none for a stream.
record Listing(Binding binding, Inputs inputs) {
  static Listing of(Binding binding) {
    return new Listing(binding, binding.source().inputs().listed());
  }

  List<InputFile> files() {
    return inputs.files();
  }

  ReadSettings settings() {
    return binding.source().settings();
  }

  Source source() {
    return Source.of(inputs, settings());
  }

  boolean isNumbered() {
    return binding.numbering() != null;
  }

  Wanted wantedRows() {
    return binding.isWhole() ? Wanted.ALL : Wanted.firstRows(binding.firstRows());
  }

  boolean hasPipe() {
    for (InputFile file : files()) {
      if (file.size() < 0) {
        return true;
      }
    }
    return false;
  }
}
