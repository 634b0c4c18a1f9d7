package dev.inlay.internal.print;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Chains;
import dev.inlay.internal.io.ScratchFile;
import java.util.List;

/// Writes a JSON object with an array for each column. The columns wait on disk until all are
/// whole.
public final class JsonColumnsSink implements Sink {
  private final TextStream output;
  private final Chains waiting;
  private final List<Column> columns;

  public JsonColumnsSink(TextStream output, ScratchFile scratch, List<Column> columns) {
    this.output = output;
    this.waiting = new Chains(scratch);
    this.columns = columns;
  }

  @Override
  public Encoder newEncoder() {
    Chains.Bundle blocks = new Chains.Bundle();
    return new Encoder() {
      @Override
      public void encode(Batch batch, boolean isFirst) {
        blocks.clear();
        for (int i = 0; i < columns.size(); i++) {
          ValuePrinter values = ValuePrinter.json(columns.get(i).type(), batch.columns().get(i));
          ByteBuilder out = blocks.startBlock();
          for (int row = 0; row < batch.rows(); row++) {
            if (row > 0 || !isFirst) {
              out.write(',');
            }
            values.printOrNull(row, out);
          }
        }
      }

      @Override
      public void append() {
        waiting.append(blocks, column -> column);
      }
    };
  }

  @Override
  public long finish(Notes notes) {
    ByteBuilder text = new ByteBuilder();
    ByteBuilder values = new ByteBuilder();
    for (int i = 0; i < columns.size(); i++) {
      text.write((i == 0 ? "{\n" : ",\n") + Words.jsonString(columns.get(i).name()) + ":[");
      for (Chains.Block block : waiting.blocksOf(i)) {
        waiting.read(block, values);
        text.write(values.bytes(), 0, values.size());
        if (text.size() > Limits.SMALL_BATCH_BYTES) {
          output.drain(text);
        }
      }
      text.write(']');
    }
    text.write("\n}\n");
    output.drain(text);
    return output.publish();
  }
}
