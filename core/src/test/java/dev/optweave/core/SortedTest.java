package dev.optweave.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SortedTest {
  @Property(seed = "1", tries = 200)
  void theOrderIsThatOfAStableSort(@ForAll long[] some) {
    long[] keys =
        IntStream.range(0, 2 * some.length).mapToLong(i -> some[i % some.length]).toArray();
    assertThat(Sorted.order(keys))
        .containsExactly(
            IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> keys[i]))
                .mapToInt(Integer::intValue)
                .toArray());
  }
}
