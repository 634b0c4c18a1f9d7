package dev.inlay.internal.io;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Blocks of bytes that arrive mixed, and are read back chain by chain. Each block on disk points
/// to the one before it in its chain, so memory holds only the last of each.
public final class Chains {
  /// The position and the length of the block before.
  private static final int LINK_BYTES = Long.BYTES + Integer.BYTES;

  /// A second read would cost such a block more than keeping it does.
  private static final int SMALL_BYTES = 1 << 10;

  private final ScratchFile file;
  private final List<Block> lasts = new ArrayList<>();

  /// Where a block is.
  ///
  /// @param length with its link; 0 stands before the first block of a chain
  /// @param content null unless it is so small that it was read with its link
  public record Block(long position, int length, byte @Nullable [] content) {
    private static final Block NONE = new Block(0, 0, null);
  }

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
  public void append(Bundle bundle, IntUnaryOperator chainOfBlock) {
    for (int block = 0; block < bundle.count; block++) {
      int chain = chainOfBlock.applyAsInt(block);
      while (lasts.size() <= chain) {
        lasts.add(Block.NONE);
      }
      int start = bundle.starts[block];
      int end = block + 1 < bundle.count ? bundle.starts[block + 1] : bundle.bytes.size();
      Block before = lasts.set(chain, new Block(file.size() + start, end - start, null));
      Swar.putWord(bundle.bytes.bytes(), start, before.position);
      Swar.putInt(bundle.bytes.bytes(), start + Long.BYTES, before.length);
    }
    file.write(bundle.bytes.bytes(), 0, bundle.bytes.size());
  }

  /// Returns the blocks of a chain in order. Any number of threads may read at once.
  public List<Block> blocksOf(int chain) {
    List<Block> blocks = new ArrayList<>();
    Block block = chain < lasts.size() ? lasts.get(chain) : Block.NONE;
    while (block.length > 0) {
      int length = block.length <= SMALL_BYTES ? block.length : LINK_BYTES;
      byte[] start = new byte[length + Long.BYTES];
      file.readFully(block.position, start, 0, length);
      blocks.add(new Block(block.position, block.length, length == block.length ? start : null));
      block = new Block(Swar.word(start, 0), (int) Swar.word(start, Long.BYTES), null);
    }
    return blocks.reversed();
  }

  /// Replaces the content of a buffer with that of a block.
  public void read(Block block, ByteBuilder into) {
    int length = block.length - LINK_BYTES;
    into.setSize(0);
    if (block.content != null) {
      into.write(block.content, LINK_BYTES, length);
    } else {
      file.readFully(block.position + LINK_BYTES, into.reserve(length), 0, length);
      into.setSize(length);
    }
  }
}
