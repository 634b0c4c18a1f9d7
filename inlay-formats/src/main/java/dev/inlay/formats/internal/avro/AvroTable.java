package dev.inlay.formats.internal.avro;

import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.DataType;
import dev.inlay.InlayException;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableFileInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/// An Avro container. Its blocks are read in turn, and decoded side by side.
final class AvroTable implements StoredTable.Typed {
  private final StoredFormat.Request request;
  private final SeekableFileInput input;
  private final DataFileReader<Object> file;
  private final List<Schema.Field> fields;
  private final List<Column> columns;

  /// The last block that was read, of whose rows some may be left.
  private final ByteBuilder open = new ByteBuilder();

  private long openRows;
  private long openRowsTaken;
  private long rowsLeft;

  /// Some rows of a block, which a reader has copied to this stretch of its buffer.
  private record Piece(int start, int length, long skippedRows, long rows, boolean endsBlock) {}

  private interface Step<T> {
    T run() throws IOException;
  }

  private AvroTable(StoredFormat.Request request, SeekableFileInput input) throws IOException {
    this.request = request;
    this.input = input;
    this.file = new DataFileReader<>(input, new GenericDatumReader<>());
    this.fields = Decoders.fieldsOf(file.getSchema());
    this.columns = ((DataType.Struct) newDecoder(request.notes()).type()).fields();
    this.rowsLeft = request.rows();
    if (fields.isEmpty()) {
      throw Failures.badData(
          request.name(), "it has no columns", "Check the program that writes it");
    }
  }

  static AvroTable open(StoredFormat.Request request) {
    try {
      SeekableFileInput input = new SeekableFileInput(request.file().toFile());
      try {
        return checking(request.name(), () -> new AvroTable(request, input));
      } catch (InlayException e) {
        input.close();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.io("read", request.name(), e);
    }
  }

  private static <T> T checking(String name, Step<T> step) {
    try {
      return step.run();
    } catch (InlayException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String detail = e.getMessage() == null ? "" : " (" + Words.printable(e.getMessage()) + ")";
      throw Failures.damaged(name, "this is not Avro, or it is cut off or damaged" + detail, e);
    }
  }

  private ValueDecoder newDecoder(Notes notes) {
    return new Decoders(notes).struct(fields, "", request.columns());
  }

  StoredFormat.Rewriting rewriting() {
    Compression codec =
        switch (String.valueOf(file.getMetaString(DataFileConstants.CODEC))) {
          case "null" -> Compression.NONE;
          case "snappy" -> Compression.SNAPPY;
          case "deflate" -> Compression.GZIP;
          default -> Compression.ZSTD;
        };
    boolean isOwn =
        file.getSchema().equals(new AvroSchemas(new Notes()).record(columns, ""))
            && file.getMetaKeys().stream().allMatch(key -> key.startsWith("avro."));
    return new StoredFormat.Rewriting(
        WriteOptions.defaults().withCompression(codec),
        isOwn ? List.of() : List.of("its Avro schema and metadata"),
        List.of());
  }

  @Override
  public List<String> names() {
    return Decoders.namesOf(fields, "", new Notes());
  }

  @Override
  public Map<String, String> metadata() {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (String key : file.getMetaKeys()) {
      if (!key.startsWith("avro.")) {
        metadata.put(key, file.getMetaString(key));
      }
    }
    return metadata;
  }

  /// The library takes both a block of no rows and one that is cut off for the end of the file.
  private boolean openNextBlock() throws IOException {
    for (long start = file.previousSync(); !file.hasNext(); start = file.previousSync()) {
      if (start == input.length()) {
        return false;
      }
      ByteBuffer count = ByteBuffer.allocate(1);
      if (input.getChannel().read(count, start) < 1 || count.get(0) != 0) {
        throw new EOFException("it ends inside a block");
      }
      file.sync(start);
    }
    ByteBuffer block = file.nextBlock();
    open.setSize(0);
    open.write(block.array(), block.arrayOffset() + block.position(), block.remaining());
    openRows = Objects.checkIndex(file.getBlockCount(), Integer.MAX_VALUE);
    openRowsTaken = 0;
    return true;
  }

  @Override
  public BatchSource batches(int rows, long bytes) {
    return new BatchSource() {
      @Override
      public List<Column> columns() {
        return columns;
      }

      @Override
      public Reader newReader() {
        return rows > 0
            ? new BlockReader(rows, Limits.RANGE_BYTES)
            : new BlockReader(Integer.MAX_VALUE, bytes);
      }
    };
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw Failures.io("close", request.name(), e);
    }
  }

  private final class BlockReader implements BatchSource.Reader {
    /// What a value takes once it is decoded, beyond what it takes in a block.
    private static final int DECODED_BYTES = 4;

    private final ValueDecoder.Step decoder = newDecoder(new Notes()).step();
    private final VectorBuilder rows = VectorBuilder.ofTable(columns);
    private final ByteBuilder blocks = new ByteBuilder();
    private final List<Piece> claimed = new ArrayList<>();
    private final int mostRows;
    private final long mostBytes;

    BlockReader(int mostRows, long mostBytes) {
      this.mostRows = mostRows;
      this.mostBytes = mostBytes;
    }

    @Override
    public boolean claim() {
      return checking(request.name(), this::claimBlocks);
    }

    private boolean claimBlocks() throws IOException {
      blocks.setSize(0);
      claimed.clear();
      for (long taken = 0;
          rowsLeft > 0
              && taken < mostRows
              && blocks.size() + DECODED_BYTES * taken * columns.size() < mostBytes
              && (openRowsTaken < openRows || openNextBlock()); ) {
        long count = Math.min(Math.min(rowsLeft, mostRows - taken), openRows - openRowsTaken);
        claimed.add(
            new Piece(
                blocks.size(),
                open.size(),
                openRowsTaken,
                count,
                openRowsTaken + count == openRows));
        blocks.write(open.bytes(), 0, open.size());
        openRowsTaken += count;
        rowsLeft -= count;
        taken += count;
      }
      return !claimed.isEmpty();
    }

    @Override
    public Batch read() {
      return checking(request.name(), this::decodeBlocks);
    }

    private Batch decodeBlocks() throws IOException {
      rows.clear();
      for (Piece piece : claimed) {
        BinaryDecoder in =
            DecoderFactory.get().binaryDecoder(blocks.bytes(), piece.start, piece.length, null);
        for (long row = 0; row < piece.skippedRows; row++) {
          GenericDatumReader.skip(file.getSchema(), in);
        }
        for (long row = 0; row < piece.rows; row++) {
          decoder.read(in, rows);
        }
        if (piece.endsBlock && !in.isEnd()) {
          throw new IOException("a block has more than its rows");
        }
      }
      return rows.batch();
    }

    @Override
    public void close() {}
  }
}
