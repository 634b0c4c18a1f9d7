package dev.inlay.internal.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each kernel against the plain way of doing the same.
class BytesTest {
  private final Random random = new Random(1);

  @Test
  void utf8CheckAgreesWithTheJdk() {
    byte[] edges =
        HexFormat.of().parseHex("41414141417f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5ff");
    for (int round = 0; round < 300_000; round++) {
      byte[] text =
          ("a".repeat(random.nextInt(5, 50))
                  + "é東😀".repeat(random.nextInt(9))
                  + "b".repeat(random.nextInt(70)))
              .getBytes(UTF_8);
      for (int at = random.nextInt(text.length), left = random.nextInt(6);
          at < text.length && left > 0;
          at++, left--) {
        text[at] = edges[random.nextInt(edges.length)];
      }
      ByteBuffer valid = ByteBuffer.wrap(text);
      UTF_8.newDecoder().decode(valid, CharBuffer.allocate(text.length), true);
      assertThat(Utf8.validUntil(Swar.padded(text), 0, text.length)).isEqualTo(valid.position());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff})
  void utf8EncodingAgreesWithTheJdk(int codePoint) {
    byte[] out = new byte[4];

    int length = Utf8.encode(codePoint, out, 0);
    assertThat(Arrays.copyOf(out, length)).isEqualTo(Character.toString(codePoint).getBytes(UTF_8));
  }

  @Test
  void dictionaryNumbersStringsAsAMapWould() {
    Dictionary dictionary = new Dictionary();
    for (int round = 0; round < 4; round++) {
      Map<String, Integer> plain = new HashMap<>();
      dictionary.clear();
      for (int i = 0; i < (50_000 >> (4 * round)); i++) {
        byte[] text = new byte[70 + Swar.PADDING];
        for (int at = 0; at < text.length; at++) {
          text[at] = (byte) (random.nextInt(19) == 0 ? -1 : 0);
        }
        int length = random.nextInt(66);
        String key = new String(text, 3, length, ISO_8859_1);
        plain.putIfAbsent(key, plain.size());
        assertThat(dictionary.intern(text, 3, 3 + length)).isEqualTo(plain.get(key));
      }
    }
  }
}
