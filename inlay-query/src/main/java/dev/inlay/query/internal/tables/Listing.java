package dev.inlay.query.internal.tables;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import java.util.ArrayList;
import java.util.List;

/// The files that a binding stands for at the start of a query; none for a stream.
///
/// @param passedOver files in its folders that were left out, and get a note
record Listing(Binding binding, List<InputFile> files, List<String> passedOver) {
  static Listing of(Binding binding) {
    List<String> passedOver = new ArrayList<>();
    List<InputFile> files =
        binding.source().inputs() instanceof Inputs.Named named
            ? InputFile.list(named.paths(), passedOver)
            : List.of();
    return new Listing(binding, files, passedOver);
  }

  Inputs inputs() {
    return binding.source().inputs();
  }

  ReadSettings settings() {
    return binding.source().settings();
  }

  boolean hasPipe() {
    for (InputFile file : files) {
      if (file.size() < 0) {
        return true;
      }
    }
    return false;
  }
}
