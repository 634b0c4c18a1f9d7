package dev.inlay.formats.internal.avro;

import dev.inlay.DataType;
import dev.inlay.internal.batch.VectorBuilder;
import java.io.IOException;
import org.apache.avro.io.BinaryDecoder;

/// Reads values of one schema into a builder of the type that holds them. One per thread.
record ValueDecoder(DataType type, Step step) {
  interface Step {
    void read(BinaryDecoder in, VectorBuilder out) throws IOException;
  }
}
