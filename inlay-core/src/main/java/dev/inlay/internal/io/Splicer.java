package dev.inlay.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// Copies a text from start to end, with some stretches left out and others put in. It also lets
/// the text be read around the place that it has come to.
public final class Splicer implements ByteSource {
  private static final int BLOCK_BYTES = 256 << 10;

  private final ByteSource text;
  private final OutputStream out;
  private final byte[] block = new byte[BLOCK_BYTES];
  private final ByteBuilder pending = new ByteBuilder();
  private long blockStart;
  private int blockLength;
  private long passed;
  private byte last = '\n';

  public Splicer(ByteSource text, OutputStream out) {
    this.text = text;
    this.out = out;
  }

  /// Returns how many bytes from a position on are in the block, or 0 at the end of the text.
  private int load(long position) {
    if (position < blockStart || position >= blockStart + blockLength) {
      blockStart = position;
      blockLength = Math.max(0, text.read(position, block, 0, BLOCK_BYTES));
    }
    return (int) (blockStart + blockLength - position);
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    int count = Math.min(length, load(position));
    System.arraycopy(block, (int) (position - blockStart), into, offset, count);
    return count == 0 ? -1 : count;
  }

  /// Returns -1 outside the text.
  public int byteAt(long position) {
    return position < 0 || load(position) == 0 ? -1 : block[(int) (position - blockStart)] & 0xff;
  }

  public String string(long from, long to) {
    return new String(readUpTo(from, Math.toIntExact(to - from)), UTF_8);
  }

  @Override
  public long size() {
    return text.size();
  }

  /// Copies what has not been passed yet of the text before a position.
  public void keepUpTo(long position) {
    while (passed < position && load(passed) > 0) {
      int count = (int) Math.min(position - passed, load(passed));
      write(block, (int) (passed - blockStart), count);
      passed += count;
    }
  }

  /// Copies the rest, and lets go of it on the way.
  public void keepRest() {
    while (load(passed) > 0) {
      keepUpTo(passed + BLOCK_BYTES);
      text.release(passed);
    }
    flush();
  }

  public void leaveOut(long from, long to) {
    keepUpTo(from);
    passed = Math.max(passed, to);
  }

  public void write(String addition) {
    byte[] bytes = addition.getBytes(UTF_8);
    write(bytes, 0, bytes.length);
  }

  public void write(byte[] bytes, int offset, int length) {
    pending.write(bytes, offset, length);
    last = length > 0 ? bytes[offset + length - 1] : last;
    if (pending.size() >= BLOCK_BYTES) {
      flush();
    }
  }

  /// Adds a line. After a last line without its end, the new last line has none either.
  public void writeLine(String line, String lineEnd) {
    write(last == '\n' || last == '\r' ? line + lineEnd : lineEnd + line);
  }

  private void flush() {
    try {
      out.write(pending.bytes(), 0, pending.size());
      pending.setSize(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {}
}
