package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.bytes.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HybridTest {
  @Test
  void parquetJavaDecodesLevelsWrittenFromRuns() throws IOException {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      BitSet expected = new BitSet();
      Presence present = new Presence();
      for (int at = random.nextInt(2);
          at < 1500;
          at += 1 + random.nextInt(1 << random.nextInt(9))) {
        int length = 1 + random.nextInt(1 << random.nextInt(9));
        present.addRun(at, length);
        expected.set(at, at + length);
        at += length;
      }
      int from = random.nextInt(300);
      int to = from + 1 + random.nextInt(1500);
      ByteBuilder out = new ByteBuilder();
      Hybrid.encodePresence(present, from, to, out);
      ByteArrayInputStream in = new ByteArrayInputStream(out.toByteArray());
      RunLengthBitPackingHybridDecoder decoder = new RunLengthBitPackingHybridDecoder(1, in);
      for (int at = from; at < to; at++) {
        assertThat(decoder.readInt() == 1).isEqualTo(expected.get(at));
      }
      assertThat(in.available()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 7, 8, 9, 12, 15, 16})
  void parquetJavaDecodesRunsAndPackedStretches(int width) throws IOException {
    Random random = new Random(width);
    for (int length = 1; length < 400; length++) {
      char[] values = new char[3 + length];
      for (int at = 0; at < values.length; ) {
        int end = Math.min(values.length, at + (random.nextInt(8) == 0 ? random.nextInt(70) : 1));
        Arrays.fill(values, at, end, (char) random.nextInt(1 << width));
        at = end;
      }
      ByteBuilder out = new ByteBuilder();
      Hybrid.encode(values, 3, values.length, width, out);
      ByteArrayInputStream in = new ByteArrayInputStream(out.toByteArray());
      RunLengthBitPackingHybridDecoder decoder = new RunLengthBitPackingHybridDecoder(width, in);
      for (int at = 3; at < values.length; at++) {
        assertThat(decoder.readInt()).isEqualTo(values[at]);
      }
      assertThat(in.available()).isZero();
    }
  }
}
