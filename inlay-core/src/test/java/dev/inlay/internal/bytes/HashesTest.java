package dev.inlay.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class HashesTest {
  @Test
  void aHashDependsOnEveryByteAndOnNothingAround() {
    Random random = new Random(1);
    Set<Long> seen = new HashSet<>();
    for (int length = 0; length < 70; length++) {
      byte[] text = new byte[length + Swar.PADDING];
      assertThat(seen.add(Hashes.of(text, 0, length))).isTrue();
      for (int bit = 0; bit < 8 * length; bit++) {
        text[bit / 8] = (byte) (1 << (bit % 8));
        assertThat(seen.add(Hashes.of(text, 0, length))).isTrue();
        text[bit / 8] = 0;
      }
      random.nextBytes(text);
      assertThat(Hashes.of(text, 3, 3 + length))
          .isEqualTo(Hashes.of(Swar.padded(Arrays.copyOfRange(text, 3, 3 + length)), 0, length));
    }
  }

  @Test
  void countsCharactersAsStringsDo() {
    Random random = new Random(2);
    for (int length = 0; length < 200; length++) {
      String text =
          random
              .ints(length, 0, 4)
              .mapToObj(List.of("a", "é", "東", "😀")::get)
              .collect(Collectors.joining());
      assertThat(
              Utf8.countCharacters(
                  Swar.padded((text + "東東").getBytes(UTF_8)), 0, text.getBytes(UTF_8).length))
          .isEqualTo(length);
    }
  }
}
