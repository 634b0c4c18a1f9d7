package dev.inlay.internal.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/// Checks each kernel against the JDK.
class PrintersTest {
  private final Random random = new Random(1);

  private static String printed(ToIntFunction<byte[]> printer) {
    byte[] out = new byte[200];
    return new String(out, 0, printer.applyAsInt(out), UTF_8);
  }

  @Test
  void integersAndDecimals() {
    for (int i = 0; i < 200_000; i++) {
      long value = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      int scale = random.nextInt(12);
      assertThat(printed(out -> NumberPrinter.integer(value, out, 0)))
          .isEqualTo(Long.toString(value));
      assertThat(printed(out -> NumberPrinter.decimal(value >> 63, value, scale, out, 0)))
          .isEqualTo(BigDecimal.valueOf(value, scale).toPlainString());
    }
  }

  @Test
  void doublesHaveTheShortestDigitsThatReadBack() {
    for (int i = 0; i < 200_000; i++) {
      double value = (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12));
      String text = printed(out -> NumberPrinter.real(value, out, 0));
      assertThat(new BigDecimal(text)).isEqualByComparingTo(BigDecimal.valueOf(value));
      assertThat(text).matches("-?\\d+\\.(0|\\d*[1-9])(E-?\\d+)?");
    }
    assertThat(printed(out -> NumberPrinter.real(-0.0, out, 0))).isEqualTo("-0.0");
    assertThat(printed(out -> NumberPrinter.real(1e12, out, 0))).isEqualTo("1000000000000.0");
  }

  @Test
  void timestamps() {
    MomentPrinter moments = new MomentPrinter();
    for (int i = 0; i < 100_000; i++) {
      long unit = Math.powExact(1000L, random.nextInt(4));
      long ticks = (random.nextLong() >> random.nextInt(30)) / unit * unit;
      boolean inNanos = random.nextBoolean();
      assertThat(printed(out -> moments.timestamp(ticks, inNanos, 'T', true, out, 0)))
          .isEqualTo(
              Instant.EPOCH.plus(ticks, inNanos ? ChronoUnit.NANOS : ChronoUnit.MICROS).toString());
    }
  }

  @Test
  void quotesAreDoubledAtAnyPlace() {
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(30), 0, 4)
              .mapToObj(n -> "\"#!a".substring(n, n + 1))
              .collect(Collectors.joining());
      ByteBuilder out = new ByteBuilder();
      Quoting.csvQuoted(Swar.padded((text + '"').getBytes(UTF_8)), 0, text.length(), out);
      assertThat(out).hasToString('"' + text.replace("\"", "\"\"") + '"');
    }
  }

  @Test
  void specialBytesAreFoundAtAnyPlace() {
    for (int i = 0; i < 50_000; i++) {
      byte[] text = new byte[40 + Swar.PADDING];
      random.nextBytes(text);
      int expected = random.nextInt(9);
      int from = expected;
      int end = from + random.nextInt(30);
      while (expected < end
          && text[expected] != '"'
          && text[expected] != ','
          && (text[expected] & 0xff) >= ' ') {
        expected++;
      }
      assertThat(Quoting.nextSpecial(text, from, end, ',')).isEqualTo(expected);
    }
  }
}
