package dev.inlay.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WHOLE  | 1          | 3          | 1, 2, 3, 4
          WHOLE  | -7         | 100        | -50, 0, 50, 100, 150
          REAL   | 0.1        | 0.5        | 0.1, 0.2, 0.3, 0.4, 0.5
          REAL   | 2.5        | 2.5        | 2.5, 2.5
          DATE   | 1704067200 | 1704153600 | 2024-01-01, 2024-01-02, 2024-01-03
          DATE   | 1704153600 | 1705881600 | 2024-01-01, 2024-01-08, 2024-01-15, 2024-01-22, 2024-01-29
          MOMENT | 1704153600 | 1713000000 | 2024-01-01, 2024-02-01, 2024-03-01, 2024-04-01, 2024-05-01
          MOMENT | -1000      | 1000       | 1969-12-31 23:40:00, 1969-12-31 23:50:00, 1970-01-01, 1970-01-01 00:10:00, 1970-01-01 00:20:00
          TIME   | 100        | 86000      | 00:00:00, 06:00:00, 12:00:00, 18:00:00, 24:00:00
          """)
  void edgesAreRound(Scale scale, double min, double max, String edges) {
    assertThat(DoubleStream.of(scale.edges(min, max, 4)).mapToObj(scale::spell))
        .containsExactly(edges.split(", "));
  }

  @Test
  void edgesEncloseAnyRange() {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      Scale scale = List.of(Scale.WHOLE, Scale.REAL, Scale.MOMENT).get(i % 3);
      int largest = scale == Scale.REAL ? 300 : scale == Scale.WHOLE ? 19 : 12;
      double first = random.nextGaussian() * Math.pow(10, random.nextInt(-largest, largest));
      double second =
          random.nextBoolean()
              ? Math.nextUp(first)
              : first + Math.pow(10, random.nextInt(-largest, largest));
      double min = scale == Scale.WHOLE ? Math.rint(first) : first;
      double max = scale == Scale.WHOLE ? Math.rint(second) : second;
      double[] edges = scale.edges(min, max, 20);
      assertThat(edges).as("%s %s %s", scale, min, max).isSorted().hasSizeBetween(2, 24);
      assertThat(edges[0]).isLessThanOrEqualTo(min);
      assertThat(edges[edges.length - 1]).isGreaterThanOrEqualTo(max);
    }
  }
}
