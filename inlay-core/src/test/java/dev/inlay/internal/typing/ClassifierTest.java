package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.ReadSettings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ClassifierTest {
  private static final List<String> SAMPLES =
      List.of(
          "0",
          "-12",
          "123456789012345",
          "1234567890123456789",
          "3.10",
          "-0.5",
          "1.234",
          "12.3456789",
          "-121.12345678901234",
          "0.30000000000000004",
          "2024-02-29",
          "1999-12-31 23:59:59",
          "2024-01-15T08:00:00.312Z",
          "2024-01-15T08:00:00+02:00",
          "1677-01-01",
          "Nan",
          "true",
          "NA",
          "March 3, 2024",
          "word",
          "12 Mar 2024",
          "1 234,5",
          "12e45",
          "0a1f",
          "Sun, 30 Jul 2017",
          "9223372036854775807",
          "-9223372036854775808",
          "0.00012345678901234567",
          "1234567890.123456",
          "N/A",
          "None",
          "Infinity",
          "false",
          "Sept 3 2024");

  /// Spellings near those that the quick ways take are classified just as the full rules do.
  @Test
  void quickWaysAgreeWithTheFullRules() {
    Random random = new Random(1);
    ValueRules rules =
        new ValueRules(
            new ReadSettings.Typing(
                Map.of(), List.of(), false, false, List.of(), null, Map.of(), false));
    Classifier quick = new Classifier(rules);
    Classifier full = new Classifier(rules);
    for (int round = 0; round < 1_000_000; round++) {
      byte[] text = Swar.padded((SAMPLES.get(round % SAMPLES.size()) + "77").getBytes(UTF_8));
      int length = text.length - Swar.PADDING - random.nextInt(4);
      for (int i = random.nextInt(3); i > 0; i--) {
        text[random.nextInt(length + 1)] =
            (byte) "01234567890123456789.-+: TZe,".charAt(random.nextInt(29));
      }
      NumberExtent quickExtent = new NumberExtent();
      NumberExtent fullExtent = new NumberExtent();
      quick.startColumn(quickExtent);
      full.startColumn(fullExtent);
      assertThat(describe(quick.classify(text, 0, length), quick, quickExtent))
          .as(() -> new String(text, 0, length, UTF_8))
          .isEqualTo(describe(full.classifyAnyForm(text, 0, length), full, fullExtent));
    }
  }

  private static long[] describe(long traits, Classifier classifier, NumberExtent extent) {
    boolean hasValue = classifier.kind > Kinds.NULL_WORD;
    return new long[] {
      traits,
      classifier.kind,
      hasValue ? classifier.value : 0,
      extent.min,
      extent.max,
      extent.integerDigits,
      extent.scale
    };
  }
}
