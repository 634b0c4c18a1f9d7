package dev.inlay.internal.typing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DoublesTest {
  @Test
  void agreesWithTheJdkOrAbstains() {
    Random random = new Random(1);
    int abstained = 0;
    for (int round = 0; round < 500_000; round++) {
      long digits = random.nextLong(1_000_000_000_000_000_000L) >> random.nextInt(12);
      int exponent = random.nextInt(23);
      double found = Doubles.divideByPowerOfTen(digits, exponent);
      abstained += Double.isNaN(found) ? 1 : 0;
      assertThat(Double.isNaN(found) || found == Double.parseDouble(digits + "e-" + exponent))
          .as("%de-%d", digits, exponent)
          .isTrue();
    }
    assertThat(abstained).isLessThan(10_000);
  }

  @Test
  void abstainsExactlyBetweenTwoDoubles() {
    assertThat(Doubles.divideByPowerOfTen(45_035_996_273_704_965L, 1)).isNaN();
  }
}
