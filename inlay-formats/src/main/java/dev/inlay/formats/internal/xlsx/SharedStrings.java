package dev.inlay.formats.internal.xlsx;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.print.CellWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The strings that cells refer to by number. Beyond a few megabytes they wait on disk.
final class SharedStrings implements AutoCloseable {
  private static final int PAGE_BYTES = 16 << 10;
  private static final int CACHED_PAGES = 2048;

  /// Each page has the offsets of its strings, and then their bytes.
  private final ScratchFile file = ScratchFile.inTemporaryFolder();

  private final List<Long> pageStarts = new ArrayList<>();

  /// For each page, the number of the string after its last.
  private final Ints pageEnds = new Ints();

  private final ByteStrings filling = new ByteStrings();

  /// Each page has one place here, by its number.
  private final byte[] @Nullable [] cache = new byte[CACHED_PAGES][];

  private final int[] cachedPage = new int[CACHED_PAGES];

  void add(String text) {
    filling.add(text);
    if (filling.byteCount() + Integer.BYTES * filling.size() >= PAGE_BYTES) {
      endPage();
    }
  }

  /// Called after the last string.
  void endPage() {
    ByteBuilder page = new ByteBuilder();
    for (int i = 0; i <= filling.size(); i++) {
      page.writeInt(Integer.BYTES * (filling.size() + 1) + filling.offsets()[i]);
    }
    page.write(filling.bytes(), 0, filling.byteCount());
    pageStarts.add(file.size());
    pageEnds.add(pageEnds.lastEnd() + filling.size());
    file.write(page.bytes(), 0, page.size());
    filling.restart();
  }

  void copy(int number, CellWriter out) {
    int page = pageEnds.firstAbove(Objects.checkIndex(number, pageEnds.lastEnd()));
    byte[] bytes = read(page);
    long offsets = Swar.word(bytes, Integer.BYTES * (number - pageEnds.startOf(page)));
    out.add(bytes, (int) offsets, (int) (offsets >>> Integer.SIZE));
  }

  private byte[] read(int page) {
    int place = page % CACHED_PAGES;
    byte[] bytes = cache[place];
    if (bytes == null || cachedPage[place] != page) {
      int length =
          (int)
              ((page + 1 < pageStarts.size() ? pageStarts.get(page + 1) : file.size())
                  - pageStarts.get(page));
      bytes =
          bytes == null || bytes.length < length + Swar.PADDING
              ? new byte[length + Swar.PADDING]
              : bytes;
      file.readFully(pageStarts.get(page), bytes, 0, length);
      cache[place] = bytes;
      cachedPage[place] = page;
    }
    return bytes;
  }

  @Override
  public void close() {
    file.close();
  }
}
