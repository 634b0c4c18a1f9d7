package dev.inlay.formats.internal.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.bytes.Swar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Lz4FrameTest {
  /// Has noise, and matches of every short distance and of any length.
  private static byte[] content(Random random) {
    byte[] content = new byte[random.nextInt(200_000)];
    for (int at = 0; at < content.length; ) {
      int distance = 1 + random.nextInt(random.nextBoolean() ? 12 : 60_000);
      boolean isNoise = distance > at || random.nextInt(3) == 0;
      for (int end = Math.min(content.length, at + random.nextInt(random.nextBoolean() ? 20 : 600));
          at < end;
          at++) {
        content[at] = isNoise ? (byte) random.nextInt() : content[at - distance];
      }
    }
    return content;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void decodesWhatAnotherLibraryEncodes(int seed) throws IOException {
    byte[] content = content(new Random(seed));
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(
            stored, new Parameters(BlockSize.K64, true, seed % 2 == 0, seed < 6))) {
      out.write(content);
    }
    byte[] frame = Swar.padded(stored.toByteArray());
    byte[] decoded = new byte[content.length + Swar.PADDING];
    assertThat(Arrays.copyOf(decoded, Lz4Frame.decode(frame, decoded))).isEqualTo(content);
    frame[stored.size() / 2] ^= 0x10;
    assertThatThrownBy(() -> Lz4Frame.decode(frame, decoded))
        .isInstanceOfAny(IllegalArgumentException.class, IndexOutOfBoundsException.class);
  }
}
