package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Writes each batch as a row group.
record ParquetSink(
    ParquetFile file, Output output, List<Column> columns, Map<String, String> metadata)
    implements Sink {
  @Override
  public Encoder newEncoder() {
    return new GroupWriter(file, new RowGroupEncoder(file.compression()), new DictionaryCoder());
  }

  @Override
  public Encoder newEncoder(Encoder spare) {
    return new GroupWriter(file, ((GroupWriter) spare).encoder, ((GroupWriter) spare).coder);
  }

  @Override
  public long finish(Notes notes) {
    ScratchFile finished = file.finish(columns, metadata);
    output.publish(finished);
    return finished.size();
  }

  private record GroupWriter(ParquetFile file, RowGroupEncoder encoder, DictionaryCoder coder)
      implements Encoder {
    @Override
    public void encode(Batch batch, boolean isFirst) {
      encoder.start(batch.rows());
      for (Vector column : batch.columns()) {
        encoder.add(coder.coded(column), Set.of());
      }
    }

    @Override
    public void append() {
      file.write(encoder, file.place(encoder));
    }

    @Override
    public void close() {
      encoder.close();
    }
  }
}
