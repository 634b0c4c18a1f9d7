package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TokenizerTest {
  private static final List<String> CELLS =
      List.of("", "a", "12", "\"\"", "\"x\"", "\"x,y\"", "\\N", "\"\\N\"", "é");
  private static final List<String> ODD_CELLS =
      List.of(
          "\"a\"\"b\"",
          "\"a\nb\"",
          " \"a\"",
          "\"a\" ",
          "\"a\"b",
          "2\"",
          "a,b",
          "\n",
          "\r",
          "\t",
          "\"");

  @Test
  void theQuickWayCutsRecordsAsTheGeneralOneDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      StringBuilder text = new StringBuilder();
      for (int cell = 1; cell <= 9000; cell++) {
        List<String> pool = random.nextInt(40) == 0 ? ODD_CELLS : CELLS;
        text.append(pool.get(random.nextInt(pool.size())))
            .append(cell % 3 != 0 ? "," : random.nextBoolean() ? "\n" : "\r\n");
      }
      assertThat(cut(text.toString(), true)).isEqualTo(cut(text.toString(), false));
    }
  }

  private static List<Object> cut(String text, boolean quickly) {
    try (Input input =
        Input.ofStream(new ByteArrayInputStream(text.getBytes(UTF_8)), "in.csv", null)) {
      Tokenizer tokenizer =
          new Tokenizer(new Window(input.open(0)), new Dialect(',', '"', Dialect.Escapes.DOUBLED));
      tokenizer.seek(0, Limits.RECORD_BYTES);
      int quickRecords = 0;
      while (!tokenizer.atEnd()) {
        tokenizer.readRecord();
        quickRecords +=
            tokenizer.readRegularRecords(3, Long.MAX_VALUE, quickly ? 50 : 0, new int[50]);
      }
      assertThat(quickRecords > 0).isEqualTo(quickly);
      return List.of(
          tokenizer.lines,
          Arrays.stream(tokenizer.cells.bounds, 0, tokenizer.cells.size).boxed().toList());
    }
  }
}
