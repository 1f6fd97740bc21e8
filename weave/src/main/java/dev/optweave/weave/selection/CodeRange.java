package dev.optweave.weave.selection;

import dev.optweave.weave.code.CodeModule;
import java.util.ArrayList;
import java.util.List;

/** A run of instructions, by the addresses of its first and its last. */
public record CodeRange(String first, String last) {
  /** The runs among ascending rows. */
  public static List<CodeRange> of(CodeModule module, int[] rows) {
    List<CodeRange> ranges = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < rows.length; i++) {
      if (i + 1 == rows.length || rows[i + 1] != rows[i] + 1) {
        ranges.add(new CodeRange(module.address(rows[start]), module.address(rows[i])));
        start = i + 1;
      }
    }
    return ranges;
  }
}
