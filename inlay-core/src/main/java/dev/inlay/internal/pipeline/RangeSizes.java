package dev.inlay.internal.pipeline;

import dev.inlay.InlayException;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.TextTable;
import java.util.Map;

/// How much text a worker takes at a time. That is also the size of a row group, so it weighs
/// memory and even sharing of the work against compression and the size of the footer.
final class RangeSizes {
  private static final long USUAL_BYTES = 16 << 20;
  private static final long FEWEST_BYTES = 4 << 20;

  /// The text of a stream waits in memory too, until its range is accepted.
  private static final long STREAM_BYTES = 12 << 20;

  /// Every column of every row group has some hundred bytes of metadata.
  private static final long BYTES_PER_COLUMN = 4 << 10;

  /// What the columns of one range may take. Short values take several times their text.
  private static final long COLUMN_BYTES = 28 << 20;

  private static final int SAMPLE_BYTES = 64 << 10;

  private RangeSizes() {}

  static long choose(Job job, TextSource source, ByteSource bytes) {
    if (job.settings().run().rangeBytes() > 0) {
      return job.settings().run().rangeBytes();
    }
    long size = bytes.size();
    double expansion = size >= 0 && size <= FEWEST_BYTES ? 1 : sampleExpansion(job, source, bytes);
    long fitting =
        Math.min(size < 0 ? STREAM_BYTES : USUAL_BYTES, (long) (COLUMN_BYTES / expansion));
    long forColumns = source.knownColumns() * BYTES_PER_COLUMN;
    long largest = Math.max(fitting, Math.max(forColumns, Math.min(2 * forColumns, STREAM_BYTES)));

    if (size <= 0) {
      return largest;
    }
    // Equal ranges, as many for each worker, so that none waits at the end.
    long rounds = Math.ceilDiv(size, largest * job.threads());
    long ranges =
        Math.clamp(size / FEWEST_BYTES, Math.ceilDiv(size, largest), rounds * job.threads());
    return Math.ceilDiv(size, ranges);
  }

  /// Returns the bytes of memory that a byte of text takes at the start of the input.
  private static double sampleExpansion(Job job, TextSource source, ByteSource bytes) {
    long start = source.first().position();
    long end = start + (long) Math.ceil(SAMPLE_BYTES / source.bytesPerPosition());
    TextTable table = new TextTable(job.rules().options(), source.syntax());
    try {
      Scan scan = source.newReader(bytes).read(Range.guessed(start, end, Map.of()), table);
      return table.expectedBytes()
          / Math.max(SAMPLE_BYTES, (scan.end.position() - start) * source.bytesPerPosition());
    } catch (InlayException _) {
      // The first range will meet the same fault, and report it in its place.
      return 1;
    }
  }
}
