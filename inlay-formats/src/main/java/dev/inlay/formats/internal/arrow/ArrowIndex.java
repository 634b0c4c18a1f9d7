package dev.inlay.formats.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/// The schema of a mapped file or stream, and where its batches and dictionaries are.
final class ArrowIndex {
  static final String MAGIC = "ARROW1";

  /// Stands before the length of each message, except in files from before 2019.
  static final int MARKER = -1;

  /// Touching a page maps its neighbours too, up to a huge page.
  private static final int MAPPED_AROUND_BYTES = 2 << 20;

  private final MemorySegment file;
  private final String name;
  private final Map<Long, IpcField> dictionaryTypes = new HashMap<>();
  private Map<Long, Dictionary> current = Map.of();

  final List<IpcField> fields = new ArrayList<>();
  final Map<String, String> metadata = new LinkedHashMap<>();
  final List<Entry> batches = new ArrayList<>();
  boolean isCompressed;

  /// A batch of values.
  ///
  /// @param position where its message starts
  /// @param dictionaries those that hold for it, by their ids
  record Entry(long position, long rows, MemorySegment body, Map<Long, Dictionary> dictionaries) {}

  private record Framed(Message message, MemorySegment body, long end) {}

  ArrowIndex(MemorySegment file, String name, Notes notes) {
    this.file = file;
    this.name = name;
    if (hasAt(0, "FEA1")) {
      throw Failures.badData(
          name,
          "this is Feather version 1, which is not Arrow",
          "Save it again with a pyarrow or R arrow of 2020 or later");
    }
    if (hasAt(0, MAGIC)) {
      readFile();
    } else {
      readStream(notes);
    }
    release(file);
  }

  private boolean hasAt(long position, String magic) {
    return position + magic.length() <= file.byteSize()
        && file.asSlice(position, magic.length())
                .mismatch(MemorySegment.ofArray(magic.getBytes(UTF_8)))
            < 0;
  }

  private void readFile() {
    long end = file.byteSize() - MAGIC.length() - Integer.BYTES;
    if (end < 0 || !hasAt(end + Integer.BYTES, MAGIC)) {
      throw Failures.damaged(name, "it does not end as an Arrow file does, so it is cut off");
    }
    int length = file.get(ValueLayout.JAVA_INT_UNALIGNED, end);
    Footer footer = Footer.getRootAsFooter(copy(end - length, length));
    readSchema(footer.schema());
    for (int i = 0; i < footer.dictionariesLength(); i++) {
      add(footer.dictionaries(i).offset());
    }
    for (int i = 0; i < footer.recordBatchesLength(); i++) {
      add(footer.recordBatches(i).offset());
    }
  }

  private void readStream(Notes notes) {
    Framed first = messageAt(0);
    if (first.message.headerType() != MessageHeader.Schema) {
      throw new IllegalArgumentException("no schema");
    }
    readSchema((Schema) first.message.header(new Schema()));
    long position = first.end;
    while (position < file.byteSize() && lengthAt(position) != 0) {
      position = add(position);
    }
    if (position == file.byteSize()) {
      notes.add(NoteKind.CUT_OFF, name + " has no end marker");
    } else if (contentAt(position) < file.byteSize()) {
      throw Failures.badData(
          name,
          "there is more after the end of the Arrow stream",
          "Give each stream as a file of its own");
    }
  }

  private void readSchema(Schema schema) {
    if (schema.endianness() != Endianness.Little) {
      throw Failures.badData(
          name, "it is big-endian, which Inlay does not read", "Read and save it with pyarrow");
    }
    if (schema.fieldsLength() > Limits.COLUMNS) {
      throw Failures.tooManyColumns(name);
    }
    for (int i = 0; i < schema.fieldsLength(); i++) {
      fields.add(IpcField.of(schema.fields(i), dictionaryTypes, 0));
    }
    metadata.putAll(IpcField.metadata(schema.customMetadataLength(), schema::customMetadata));
  }

  /// Returns where the next message starts.
  private long add(long position) {
    Framed framed = messageAt(position);
    RecordBatch batch = batchOf(framed.message);
    Entry entry =
        new Entry(
            position, Objects.checkIndex(batch.length(), Long.MAX_VALUE), framed.body, current);
    isCompressed |= batch.compression() != null;
    if (framed.message.headerType() == MessageHeader.DictionaryBatch) {
      DictionaryBatch header = (DictionaryBatch) framed.message.header(new DictionaryBatch());
      Dictionary before = header.isDelta() ? current.get(header.id()) : null;
      current = new HashMap<>(current);
      current.put(header.id(), new Dictionary(header.id(), before, entry));
    } else if (entry.rows > 0) {
      batches.add(entry);
    }
    long touched = Math.max(0, position - MAPPED_AROUND_BYTES);
    release(file.asSlice(touched, framed.end - touched));
    return framed.end;
  }

  private static RecordBatch batchOf(Message message) {
    return switch (message.headerType()) {
      case MessageHeader.RecordBatch -> (RecordBatch) message.header(new RecordBatch());
      case MessageHeader.DictionaryBatch ->
          ((DictionaryBatch) message.header(new DictionaryBatch())).data();
      default -> throw new IllegalArgumentException("a message is no batch");
    };
  }

  private long contentAt(long position) {
    return position
        + (file.get(ValueLayout.JAVA_INT_UNALIGNED, position) == MARKER ? 2L : 1L) * Integer.BYTES;
  }

  private int lengthAt(long position) {
    return file.get(ValueLayout.JAVA_INT_UNALIGNED, contentAt(position) - Integer.BYTES);
  }

  private Framed messageAt(long position) {
    Message message = Message.getRootAsMessage(copy(contentAt(position), lengthAt(position)));
    long body = contentAt(position) + lengthAt(position);
    return new Framed(
        message, file.asSlice(body, message.bodyLength()), body + message.bodyLength());
  }

  private ByteBuffer copy(long position, int length) {
    return ByteBuffer.wrap(file.asSlice(position, length).toArray(ValueLayout.JAVA_BYTE));
  }

  static void release(MemorySegment pages) {
    if (pages.byteSize() > 0) {
      pages.unload();
    }
  }

  BatchDecoder decoderOf(Entry entry) {
    Message message = messageAt(entry.position).message;
    return new BatchDecoder(
        batchOf(message),
        entry.body,
        message.version() < MetadataVersion.V5,
        id -> {
          // A dictionary may come after a batch whose column is all null.
          Dictionary dictionary = entry.dictionaries.get(id);
          return dictionary == null ? List.of() : dictionary.pieces();
        });
  }

  /// A dictionary with its additions, which is decoded when a wanted column first needs it.
  final class Dictionary {
    private final long id;
    private final @Nullable Dictionary before;
    private final Entry last;
    private WeakReference<List<ArrowData>> decoded = new WeakReference<>(null);

    private Dictionary(long id, @Nullable Dictionary before, Entry last) {
      this.id = id;
      this.before = before;
      this.last = last;
    }

    /// The result is shared for as long as an importer holds it, and so does not pile up where each
    /// batch has a dictionary of its own.
    private synchronized List<ArrowData> pieces() {
      List<ArrowData> pieces = decoded.get();
      if (pieces == null) {
        pieces = new ArrayList<>();
        for (Dictionary part = this; part != null; part = part.before) {
          pieces.addFirst(decoderOf(part.last).next(requireNonNull(dictionaryTypes.get(id))));
        }
        decoded = new WeakReference<>(pieces);
      }
      return pieces;
    }
  }
}
