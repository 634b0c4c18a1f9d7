package dev.inlay.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.bytes.Swar;
import org.junit.jupiter.api.Test;

class LexerTest {
  @Test
  void plainRunEndsWhereAPlainLoopStops() {
    for (int length = 0; length < 20; length++) {
      for (int value = 0; value < 256; value++) {
        byte[] text = Swar.padded(("a".repeat(length) + "?bc").getBytes(UTF_8));
        text[length] = (byte) value;
        boolean special = value == '"' || value == '\\' || value < ' ' || value > 0x7f;
        assertThat(Lexer.plainRunEnd(text, 0)).isEqualTo(special ? length : length + 3);
      }
    }
  }
}
