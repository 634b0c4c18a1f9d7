package dev.inlay.formats.internal.arrow;

import dev.inlay.internal.bytes.Swar;
import java.util.Objects;
import net.jpountz.xxhash.XXHashFactory;

/// Decodes an LZ4 frame whose size is known. pyarrow and pandas link each block to the one before,
/// which lz4-java refuses and Commons Compress is far too slow for.
///
/// A damaged frame throws [IllegalArgumentException] or [IndexOutOfBoundsException].
final class Lz4Frame {
  private static final int MAGIC = 0x184d2204;
  private static final int HAS_DICTIONARY = 1;
  private static final int HAS_CONTENT_CHECKSUM = 4;
  private static final int HAS_CONTENT_SIZE = 8;
  private static final int HAS_BLOCK_CHECKSUMS = 16;
  private static final int SHORTEST_MATCH = 4;

  /// A length of this much goes on in the next bytes.
  private static final int CONTINUED = 15;

  private final byte[] in;
  private final byte[] out;
  private int at;
  private int written;

  private Lz4Frame(byte[] in, byte[] out) {
    this.in = in;
    this.out = out;
  }

  /// Returns how many bytes the frame holds. Both arrays are padded.
  static int decode(byte[] frame, byte[] content) {
    Lz4Frame decoder = new Lz4Frame(frame, content);
    decoder.decodeFrame();
    return decoder.written;
  }

  private int nextInt() {
    at += Integer.BYTES;
    return (int) Swar.word(in, at - Integer.BYTES);
  }

  private void decodeFrame() {
    require(nextInt() == MAGIC);
    int flags = in[at];
    require((flags & HAS_DICTIONARY) == 0);
    // The flags, the size of blocks and a checksum of both.
    at += 3 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
    for (int header = nextInt(); header != 0; header = nextInt()) {
      int start = at;
      int length = header & Integer.MAX_VALUE;
      Objects.checkFromIndexSize(start, length, in.length - Swar.PADDING);
      if (header < 0) {
        System.arraycopy(in, start, out, written, length);
        written += length;
      } else {
        decodeBlock(start + length);
      }
      at = start + length;
      require((flags & HAS_BLOCK_CHECKSUMS) == 0 || nextInt() == checksum(in, start, length));
    }
    require((flags & HAS_CONTENT_CHECKSUM) == 0 || nextInt() == checksum(out, 0, written));
  }

  private static int checksum(byte[] bytes, int start, int length) {
    return XXHashFactory.safeInstance().hash32().hash(bytes, start, length, 0);
  }

  /// A sequence is a token with two lengths, some literals, and how far back a match starts. The
  /// last has no match.
  private void decodeBlock(int end) {
    while (true) {
      int token = in[at++];
      int literals = length((token >> 4) & CONTINUED);
      Swar.copy(in, at, out, written, literals);
      at += literals;
      written += literals;
      if (at >= end) {
        require(at == end);
        return;
      }
      int distance = (int) Swar.word(in, at) & 0xffff;
      at += 2;
      copyMatch(distance, length(token & CONTINUED) + SHORTEST_MATCH);
    }
  }

  private int length(int first) {
    int length = first;
    for (int more = first == CONTINUED ? 0xff : 0;
        more == 0xff;
        length = Math.addExact(length, more)) {
      more = in[at++] & 0xff;
    }
    return length;
  }

  /// A match may overlap itself. Its period holds at any multiple of its distance, so a short one
  /// is first repeated until whole words can be copied.
  private void copyMatch(int distance, int length) {
    require(distance > 0);
    int from = written - distance;
    int to = written;
    written = Math.addExact(written, length);
    for (; to - from < Long.BYTES && to < written; to += to - from) {
      Swar.putWord(out, to, Swar.word(out, from));
    }
    for (; to < written; from += Long.BYTES, to += Long.BYTES) {
      Swar.putWord(out, to, Swar.word(out, from));
    }
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("an LZ4 frame is damaged");
    }
  }
}
