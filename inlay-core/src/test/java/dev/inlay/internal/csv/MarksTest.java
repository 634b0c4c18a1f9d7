package dev.inlay.internal.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.bytes.Swar;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarksTest {
  @ParameterizedTest
  @ValueSource(chars = {',', '\t', '|', Dialect.NO_DELIMITER})
  void findsWhatAPlainLoopFinds(char delimiter) {
    Random random = new Random(delimiter);
    Marks marks = new Marks(new Dialect(delimiter, '"', Dialect.Escapes.DOUBLED));
    for (int length = 0; length < 600; length++) {
      byte[] text = new byte[length + 5 + Swar.PADDING];
      random.nextBytes(text);
      for (int i = random.nextInt(length + 1); i > 0; i--) {
        text[random.nextInt(text.length)] = (byte) delimiter;
      }
      int[] expected =
          IntStream.range(5, 5 + length)
              .filter(
                  at ->
                      text[at] == delimiter
                          || text[at] == '"'
                          || (text[at] >= 0 && text[at] <= '\r'))
              .toArray();
      int[] found = new int[length + Marks.SLACK];
      int count = marks.find(text, 5, 5 + length, found);
      assertThat(Arrays.copyOf(found, count)).isEqualTo(expected);
    }
  }
}
