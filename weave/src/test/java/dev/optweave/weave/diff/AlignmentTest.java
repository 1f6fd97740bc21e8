package dev.optweave.weave.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class AlignmentTest {
  @Property(seed = "1", tries = 300)
  void withoutGapsItFindsALongestCommonSubsequence(
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 14) String left,
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 14) String right) {
    int[][] longest = new int[left.length() + 1][right.length() + 1];
    for (int i = 0; i < left.length(); i++) {
      for (int j = 0; j < right.length(); j++) {
        longest[i + 1][j + 1] =
            left.charAt(i) == right.charAt(j)
                ? longest[i][j] + 1
                : Math.max(longest[i][j + 1], longest[i + 1][j]);
      }
    }
    int[] partners =
        Alignment.of(
            left.length(), right.length(), 0, (i, j) -> left.charAt(i) == right.charAt(j) ? 1 : 0);
    assertThat(Arrays.stream(partners).filter(it -> it >= 0).boxed().toList())
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSize(longest[left.length()][right.length()]);

    StringBuilder lefts = new StringBuilder();
    StringBuilder rights = new StringBuilder();
    Alignment.walk(
        partners,
        right.length(),
        (i, j) -> {
          lefts.append(i < 0 ? "" : left.charAt(i));
          rights.append(j < 0 ? "" : right.charAt(j));
        });
    assertThat(lefts + " " + rights).isEqualTo(left + " " + right);
  }

  @Test
  void longSequencesAreFollowedPastAnInsertion() {
    int[] partners = Alignment.of(5000, 5100, 2, (i, j) -> j == (i < 2500 ? i : i + 100) ? 5 : 0);
    assertThat(partners)
        .isEqualTo(IntStream.range(0, 5000).map(i -> i < 2500 ? i : i + 100).toArray());
  }
}
