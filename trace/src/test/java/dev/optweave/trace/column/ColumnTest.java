package dev.optweave.trace.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnTest {
  private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

  @Property(seed = "1", tries = 60)
  void valuesOfAnySpreadComeBackFromTheHeapAndFromTheFile(@ForAll long seed) {
    Random random = new Random(seed);
    int shift = List.of(0, 31, 32, 47, 48, 63).get(random.nextInt(6));
    long base = random.nextLong();
    long[] values = random.longs(random.nextInt(10_000)).map(it -> base + (it >>> shift)).toArray();
    Store store = new Store(random.nextInt(20_000), TEMPORARY);
    Column.Builder single = store.column();
    Rows rows = new Rows(store, 2);
    for (long value : values) {
      single.add(value);
      int at = rows.add();
      rows.cells[at] = base;
      rows.cells[at + 1] = value;
    }

    for (Column column : List.of(single.build(), rows.build().get(1))) {
      assertThat(LongStream.range(0, column.size()).map(column::get).toArray()).isEqualTo(values);
    }
  }

  @Property(seed = "1", tries = 20)
  void sortingIsStableAndSearchesFindTheEdgesOfARun(@ForAll long seed) {
    long[] keys = new Random(seed).longs(1500, -20, 20).toArray();
    Scratch scratch = new Store(seed % 2 == 0 ? 0 : 1 << 20, TEMPORARY).scratch();
    Longs rows = Order.by(scratch, keys.length, row -> keys[(int) row]);
    int[] order = LongStream.range(0, rows.size()).mapToInt(at -> (int) rows.get(at)).toArray();
    Column.Builder sorted = Store.standard().column();
    Arrays.stream(order).forEach(row -> sorted.add(keys[row]));
    Column column = sorted.build();

    assertThat(order)
        .isEqualTo(
            IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(it -> keys[it]))
                .mapToInt(it -> it)
                .toArray());
    assertThat(column.firstAtLeast(3)).isEqualTo(Arrays.stream(keys).filter(it -> it < 3).count());
    assertThat(column.firstAbove(3)).isEqualTo(Arrays.stream(keys).filter(it -> it <= 3).count());
  }

  @Test
  void aFolderThatTakesNoFileIsNamed(@TempDir Path folder) {
    Column.Builder column = new Store(0, folder.resolve("absent")).column();
    LongStream.range(0, 100).forEach(column::add);

    assertThatThrownBy(column::build)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("absent", "TMPDIR");
  }
}
