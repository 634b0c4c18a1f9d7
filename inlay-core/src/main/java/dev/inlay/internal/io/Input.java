package dev.inlay.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.output.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/// One file or pipe as UTF-8 text that can be read any number of times, whatever its compression
/// and encoding.
public final class Input implements AutoCloseable {
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  private final String name;
  private final ByteSource stored;
  private final Codec codec;
  private @Nullable ZipMember zipped;
  private Charset encoding;
  private int markBytes;
  private @Nullable Spool decoded;
  private @Nullable List<String> cellNames;

  private Input(String name, ByteSource stored, @Nullable Path file, @Nullable Charset encoding) {
    this.name = Words.printable(name);
    this.stored = stored;
    this.encoding = encoding == null ? UTF_8 : encoding;
    try {
      this.codec = Codec.of(stored.readUpTo(0, Codec.SIGNATURE_BYTES));
      if (codec == Codec.ZIP) {
        FileChannel channel =
            stored instanceof Spool spool ? spool.drain() : FileChannel.open(requireNonNull(file));
        zipped = new ZipMember(channel, this.name);
        if (stored instanceof FileBytes) {
          zipped.close();
        }
      }
      readByteOrderMark();
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw Codec.failure(this.name, e);
    }
  }

  private Input(String name, ByteSource cells, List<String> names) {
    this.name = name;
    this.stored = cells;
    this.codec = Codec.NONE;
    this.encoding = UTF_8;
    this.cellNames = names;
  }

  public static Input ofFile(Path file, @Nullable Charset encoding) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      // A named pipe, as from a shell's process substitution, can be read only once.
      ByteSource stored =
          attributes.isRegularFile()
              ? new FileBytes(file, attributes)
              : new Spool(new FileInputStream(file.toFile()), file.toString(), true);
      return new Input(file.toString(), stored, file, encoding);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  public static Input ofStream(InputStream stream, String name, @Nullable Charset encoding) {
    return new Input(name, new Spool(stream, name, false), null, encoding);
  }

  /// Opens the CSV that the cells of a sheet or a database were spelled as.
  ///
  /// @param names empty where the cells may have a title and a header
  public static Input ofCells(Stretch csv, String name, List<String> names) {
    return new Input(name, csv, names);
  }

  private void readByteOrderMark() throws IOException {
    try (InputStream in = decompress(storedStream())) {
      byte[] head = in.readNBytes(4);
      for (ByteOrderMark mark : MARKS) {
        int length = mark.length();
        if (head.length >= length && Arrays.equals(head, 0, length, mark.getBytes(), 0, length)) {
          encoding = Charset.forName(mark.getCharsetName());
          markBytes = length;
          return;
        }
      }
    }
  }

  private SourceStream storedStream() {
    return new SourceStream(zipped == null ? stored : new Slice(stored, zipped.dataOffset()));
  }

  private InputStream decompress(InputStream from) throws IOException {
    return zipped == null ? codec.decode(from) : zipped.open(from);
  }

  /// The name for messages.
  public String name() {
    return name;
  }

  /// Returns the lower-case extension of the text itself, under any compression.
  public String extension() {
    return Codec.innerExtension(zipped == null ? name : zipped.name());
  }

  /// Returns the names that cells came with, or null if the input is text as it is stored.
  public @Nullable List<String> cellNames() {
    return cellNames;
  }

  public Charset encoding() {
    return encoding;
  }

  /// Returns the size as stored, or -1 for a pipe that has not ended.
  public long storedSize() {
    return stored.size();
  }

  /// Opens the text. Readers must release what they have passed, or a stream piles up in memory.
  ///
  /// @param aheadBytes how much of a stream to decode before it is asked for
  public ByteSource open(long aheadBytes) {
    if (decoded != null) {
      return new Slice(decoded, 0);
    }
    if (isPlain()) {
      return new Slice(stored, markBytes);
    }
    SourceStream from = storedStream();
    return new ReadAhead(openText(from), from, name, aheadBytes);
  }

  /// Makes every later [#open] readable in any order, by keeping decoded text on disk.
  public void allowRandomAccess() {
    if (!isPlain() && decoded == null) {
      try (InputStream text = openText(storedStream())) {
        decoded = new Spool(text, name, false);
        decoded.drain();
      } catch (IOException e) {
        throw Codec.failure(name, e);
      }
    }
  }

  /// Ends a pass: refuses a file that has changed, and lets go of it until it is read again.
  public void finish() {
    if (stored instanceof FileBytes file) {
      file.requireUnchanged();
      file.close();
    }
  }

  /// Whether the text is the very bytes that are stored.
  public boolean isPlain() {
    return codec == Codec.NONE && encoding.equals(UTF_8);
  }

  public Codec codec() {
    return codec;
  }

  /// Returns a stream that stores UTF-8 in this input's encoding, after its byte-order mark. It
  /// throws a `CharacterCodingException` for a character that the encoding lacks.
  public OutputStream encoding(OutputStream out) throws IOException {
    try (InputStream in = decompress(storedStream())) {
      out.write(in.readNBytes(markBytes));
    }
    return encoding.equals(UTF_8)
        ? out
        : WriterOutputStream.builder()
            .setWriter(new OutputStreamWriter(out, encoding.newEncoder()))
            .setCharset(UTF_8)
            .get();
  }

  /// Whether encoding the text gives its bytes back. Some encodings have two for one character.
  public boolean isReversible() throws IOException {
    if (encoding.equals(UTF_8)) {
      return true;
    }
    CheckedOutputStream stored =
        new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
    CheckedOutputStream again =
        new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
    try (InputStream bytes = decompress(storedStream());
        InputStream text = openText(storedStream());
        OutputStream encoded = encoding(again)) {
      bytes.transferTo(stored);
      text.transferTo(encoded);
    }
    return stored.getChecksum().getValue() == again.getChecksum().getValue();
  }

  private InputStream openText(SourceStream from) {
    try {
      InputStream in = decompress(from);
      in.readNBytes(markBytes);
      return encoding.equals(UTF_8) ? in : new Transcoder(in, encoding);
    } catch (IOException e) {
      throw Codec.failure(name, e);
    }
  }

  @Override
  public void close() {
    try (stored;
        Spool _ = decoded;
        ZipMember _ = zipped) {
      decoded = null;
    } catch (IOException e) {
      throw Failures.io("close", name, e);
    }
  }
}
