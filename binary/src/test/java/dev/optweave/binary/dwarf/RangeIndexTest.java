package dev.optweave.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RangeIndexTest {
  @Property(seed = "1", tries = 200)
  void ownersAreThoseThatASearchOfAllRangesFinds(@ForAll long seed) {
    Random random = new Random(seed);
    LongList bounds = new LongList();
    IntList owners = new IntList();
    for (int i = random.nextInt(30); i > 0; i--) {
      long start = random.nextInt(50);
      bounds.add(start);
      bounds.add(start + 1 + random.nextInt(20));
      owners.add(random.nextInt(10));
    }
    RangeIndex index = new RangeIndex(bounds, owners);

    for (int address = 0; address < 75; address++) {
      long at = address;
      assertThat(index.ownersAt(at))
          .isEqualTo(
              IntStream.range(0, owners.size())
                  .filter(i -> bounds.get(2 * i) <= at && at < bounds.get(2 * i + 1))
                  .map(owners::get)
                  .sorted()
                  .distinct()
                  .toArray());
    }
  }
}
