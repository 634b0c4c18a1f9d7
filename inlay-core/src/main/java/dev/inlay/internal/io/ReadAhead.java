package dev.inlay.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// Decodes a stream on a thread of its own, and keeps the blocks that readers may still ask for.
///
/// Memory is bounded by the distance between the position released and the furthest one read.
final class ReadAhead implements ByteSource {
  private static final int BLOCK_BYTES = 256 << 10;

  private final InputStream stream;
  private final SourceStream stored;
  private final String name;
  private final long aheadBytes;
  private final Map<Long, byte[]> blocks = new HashMap<>();
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private long firstBlock;
  private long decoded;
  private long storedAtDecoded;
  private long wanted;
  private long released;
  private boolean ended;
  private @Nullable Throwable failure;

  /// @param stored the undecoded bytes under `stream`, for progress
  /// @param aheadBytes how far past the released position to decode without being asked
  ReadAhead(InputStream stream, SourceStream stored, String name, long aheadBytes) {
    this.stream = stream;
    this.stored = stored;
    this.name = name;
    this.aheadBytes = aheadBytes;
    Thread.ofPlatform().daemon().name("inlay-decode").start(this::decode);
  }

  private void decode() {
    try (stream) {
      for (byte[] block = nextEmptyBlock(); block != null; block = nextEmptyBlock()) {
        fill(block);
      }
    } catch (IOException | RuntimeException | Error | InterruptedException e) {
      end(e);
    }
  }

  /// Publishes what precedes a failure too, so that readers meet faults in the order of the file.
  private void fill(byte[] block) throws IOException {
    int filled = 0;
    try {
      for (int count = 0; count >= 0 && filled < BLOCK_BYTES; ) {
        count = stream.read(block, filled, BLOCK_BYTES - filled);
        filled += Math.max(count, 0);
      }
    } finally {
      publish(block, filled);
    }
    if (filled < BLOCK_BYTES) {
      end(null);
    }
  }

  private synchronized byte @Nullable [] nextEmptyBlock() throws InterruptedException {
    while (!ended && decoded > Math.max(wanted, released + aheadBytes)) {
      wait();
    }
    if (ended) {
      return null;
    }
    return spare.isEmpty() ? new byte[BLOCK_BYTES] : spare.pop();
  }

  private synchronized void publish(byte[] block, int filled) {
    blocks.put(decoded / BLOCK_BYTES, block);
    decoded += filled;
    storedAtDecoded = stored.position();
    release(released);
  }

  private synchronized void end(@Nullable Throwable cause) {
    if (!ended) {
      ended = true;
      failure = cause;
    }
    notifyAll();
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    byte[] block;
    int start = (int) (position % BLOCK_BYTES);
    int count;
    synchronized (this) {
      if (!awaitByte(position)) {
        return -1;
      }
      block =
          requireNonNull(blocks.get(position / BLOCK_BYTES), "read before the released position");
      count = (int) Math.min(Math.min(length, BLOCK_BYTES - start), decoded - position);
    }
    System.arraycopy(block, start, into, offset, count);
    return count;
  }

  private synchronized boolean awaitByte(long position) {
    if (position >= decoded && position > wanted) {
      wanted = position;
      notifyAll();
    }
    try {
      while (position >= decoded && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while reading " + name);
    }
    if (position >= decoded && failure != null) {
      throw Codec.failure(name, failure);
    }
    return position < decoded;
  }

  @Override
  public synchronized void release(long position) {
    released = Math.max(released, position);
    for (; firstBlock < Math.min(released, decoded) / BLOCK_BYTES; firstBlock++) {
      spare.push(requireNonNull(blocks.remove(firstBlock)));
    }
    notifyAll();
  }

  @Override
  public synchronized long storedBytesBefore(long position) {
    return (long) (storedAtDecoded * Math.min(1, position / (decoded + 1.0)));
  }

  @Override
  public long size() {
    return UNKNOWN_SIZE;
  }

  @Override
  public void close() {
    end(new CancellationException("the input was closed"));
  }
}
