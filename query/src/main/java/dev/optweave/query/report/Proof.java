package dev.optweave.query.report;

import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that show a claim to be true. */
public record Proof(int instructions, Focus focus) {
  /** The focus goes into the page's address, which servers and browsers limit. */
  private static final int MOST_INSTRUCTIONS = 200;

  static @Nullable Proof of(CodeModule code, List<Integer> all) {
    List<Integer> rows = all.stream().distinct().sorted().limit(MOST_INSTRUCTIONS).toList();
    List<CodeRange> ranges = new ArrayList<>();
    for (int first = 0, last = 0; first < rows.size(); first = ++last) {
      while (last + 1 < rows.size() && rows.get(last + 1) == rows.get(last) + 1) {
        last++;
      }
      ranges.add(new CodeRange(code.address(rows.get(first)), code.address(rows.get(last))));
    }
    return rows.isEmpty() ? null : new Proof(rows.size(), new Focus.Code(ranges));
  }
}
