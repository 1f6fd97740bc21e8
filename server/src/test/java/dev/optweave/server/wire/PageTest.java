package dev.optweave.server.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PageTest {
  record Row(String address, @Nullable String file, int line, long bytes, List<String> aliases) {}

  private static final Row A = new Row("0x1000", "b.c", 2, 5, List.of());
  private static final Row B = new Row("0xff0", null, 0, 70, List.of());
  private static final Row C = new Row("0x1a00", "b.c", 1, 9, List.of());

  private static List<Row> page(int offset, int limit, @Nullable String sort) {
    return new Page(offset, limit, sort).of(List.of(A, B, C), Row.class);
  }

  @Test
  void amountsDescendAndPlacesAscend() {
    assertThat(page(0, 9, "bytes")).containsExactly(B, C, A);
    assertThat(page(0, 9, "bytes:asc")).containsExactly(A, C, B);
    assertThat(page(0, 9, "address")).containsExactly(B, A, C);
    assertThat(page(0, 9, "file,line")).containsExactly(C, A, B);
  }

  @Test
  void nullsAreLastEitherWayAndTiesKeepTheirOrder() {
    assertThat(page(0, 9, "file:desc")).containsExactly(A, C, B);
  }

  @Test
  void rowsAreCutAfterSorting() {
    assertThat(page(1, 1, "bytes")).containsExactly(C);
    assertThat(page(2, Integer.MAX_VALUE, null)).containsExactly(C);
    assertThat(page(7, 1, null)).isEmpty();
  }

  @Test
  void anUnknownFieldIsAnsweredWithTheKnownOnes() {
    assertThatThrownBy(() -> page(0, 1, "aliases"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("address, file, line, bytes, optionally");
  }
}
