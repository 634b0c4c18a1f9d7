package dev.inlay.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappedArrowTest {
  @TempDir Path folder;

  private Path write(Workspace tables) {
    Path file = folder.resolve("t.arrow");
    tables
        .sql(
            "select range + 4242424242 n, nullif('é' || range, 'é1') t, map {'k': [range]} m, range"
                + " = 0 b from range(3)")
        .write(file);
    return file;
  }

  @Test
  void theVectorsHaveTheChosenColumns() throws IOException {
    try (Workspace tables = Workspace.builder().noCache().open();
        BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = tables.read(write(tables)).select("B", "m", "t").toArrow(allocator)) {
      assertThat(reader.loadNextBatch()).isTrue();
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      assertThat(batch.getFieldVectors())
          .map(vector -> vector.getName() + " " + vector)
          .containsExactly(
              "b [true, false, false]",
              "m [[{\"key\":\"k\",\"value\":[0]}], [{\"key\":\"k\",\"value\":[1]}],"
                  + " [{\"key\":\"k\",\"value\":[2]}]]",
              "t [é0, null, é2]");
      assertThat(reader.loadNextBatch()).isFalse();
    }
  }

  /// Only memory that is the file itself shows a write to the file.
  @Test
  void aVectorIsTheFileItselfAndOutlastsItsReader() throws IOException {
    try (Workspace tables = Workspace.builder().noCache().open();
        BufferAllocator allocator = new RootAllocator();
        BigIntVector kept = new BigIntVector("n", allocator)) {
      Path file = write(tables);
      try (ArrowReader reader = tables.read(file).toArrow(allocator)) {
        reader.loadNextBatch();
        reader.getVectorSchemaRoot().getVector("n").makeTransferPair(kept).transfer();
      }
      String first =
          new String(
              ByteBuffer.allocate(8).putLong(Long.reverseBytes(4242424242L)).array(), ISO_8859_1);
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.write(
            ByteBuffer.wrap(new byte[] {7, 0, 0, 0}),
            Files.readString(file, ISO_8859_1).indexOf(first));
      }
      assertThat(kept.get(0)).isEqualTo(7);
    }
  }
}
