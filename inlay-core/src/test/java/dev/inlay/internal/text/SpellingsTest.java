package dev.inlay.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.bytes.Swar;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpellingsTest {
  /// Values repeat for a while and then stop, so the dictionary is given up at any point of a
  /// batch.
  @Test
  void valuesComeBackInOrderWhereverTheDictionaryEnds() {
    Spellings spellings = new Spellings();
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      int repeating = random.nextInt(3) * random.nextInt(9000);
      List<String> values = new ArrayList<>();
      spellings.clear();
      for (int i = 0, size = random.nextInt(seed % 4 == 0 ? 90_000 : 9000); i < size; i++) {
        values.add("x".repeat(seed % 20) + random.nextInt(i < repeating ? 50 : 1 << 30));
        byte[] bytes = values.getLast().getBytes(UTF_8);
        if (seed % 3 == 0) {
          spellings.addInRun(Swar.padded(bytes), 0, bytes.length);
        } else {
          spellings.add(Swar.padded(bytes), 0, bytes.length);
        }
      }
      assertThat(
              IntStream.range(0, spellings.size())
                  .mapToObj(i -> spellings.entries().string(spellings.entryOf(i)))
                  .toList())
          .isEqualTo(values);
    }
  }
}
