package dev.inlay.internal.io;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Blocks of bytes that arrive mixed, and are read back chain by chain. Each block on disk points
/// to the one before it in its chain, so memory holds only the last of each.
public final class Chains {
  /// The position and the length of the block before.
  private static final int LINK_BYTES = Long.BYTES + Integer.BYTES;

  private final ScratchFile file;
  private final List<Block> lasts = new ArrayList<>();

  /// Where a block is.
  ///
  /// @param length with its link; 0 stands before the first block of a chain
  public record Block(long position, int length) {}

  /// Some blocks in memory, which one thread fills.
  public static final class Bundle {
    private final ByteBuilder bytes = new ByteBuilder();
    private int[] starts = new int[16];
    private int count;

    /// Starts a block, which is whatever is then written to the result.
    public ByteBuilder startBlock() {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
      }
      starts[count++] = bytes.size();
      bytes.reserve(LINK_BYTES);
      bytes.setSize(bytes.size() + LINK_BYTES);
      return bytes;
    }

    public void dropLastBlock() {
      bytes.setSize(starts[--count]);
    }

    public void clear() {
      bytes.setSize(0);
      count = 0;
    }
  }

  public Chains(ScratchFile file) {
    this.file = file;
  }

  /// Adds each block of a bundle to the end of a chain. Chains are numbered from 0.
  public void append(Bundle bundle, java.util.function.IntUnaryOperator chainOfBlock) {
    for (int block = 0; block < bundle.count; block++) {
      int chain = chainOfBlock.applyAsInt(block);
      while (lasts.size() <= chain) {
        lasts.add(new Block(0, 0));
      }
      int start = bundle.starts[block];
      int end = block + 1 < bundle.count ? bundle.starts[block + 1] : bundle.bytes.size();
      Block before = lasts.set(chain, new Block(file.size() + start, end - start));
      Swar.putWord(bundle.bytes.bytes(), start, before.position);
      Swar.putInt(bundle.bytes.bytes(), start + Long.BYTES, before.length);
    }
    file.write(bundle.bytes.bytes(), 0, bundle.bytes.size());
  }

  /// Returns the blocks of a chain in order. Any number of threads may read at once.
  public List<Block> blocksOf(int chain) {
    List<Block> blocks = new ArrayList<>();
    byte[] link = new byte[2 * Long.BYTES];
    for (Block block = chain < lasts.size() ? lasts.get(chain) : new Block(0, 0);
        block.length > 0;
        block = new Block(Swar.word(link, 0), (int) Swar.word(link, Long.BYTES))) {
      blocks.add(block);
      file.readFully(block.position, link, 0, LINK_BYTES);
    }
    return blocks.reversed();
  }

  /// Replaces the content of a buffer with that of a block.
  public void read(Block block, ByteBuilder into) {
    int length = block.length - LINK_BYTES;
    into.setSize(0);
    file.readFully(block.position + LINK_BYTES, into.reserve(length), 0, length);
    into.setSize(length);
  }
}
