package dev.optweave.weave.selection;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** The source lines of a selection's instructions, by the id of their file. */
public final class SelectedLines {
  /** A damaged line table can name any line, and a set of lines is as large as its last. */
  private static final int LAST_LINE = 1 << 24;

  private final Map<Integer, BitSet> lines = new TreeMap<>();
  private final Map<Integer, BitSet> calls = new TreeMap<>();

  SelectedLines(Selected selected) {
    for (Function function : selected.functions()) {
      Attribution attribution = selected.module().attribution(function);
      BitSet seen = new BitSet();
      selected
          .rows(function)
          .forEach(
              row -> {
                add(lines, attribution.position(row));
                for (int call = attribution.scopeOf(row);
                    call > 0 && !seen.get(call);
                    call = attribution.parent(call)) {
                  seen.set(call);
                  add(calls, attribution.callSite(call));
                }
              });
    }
    if (selected.caption() instanceof Selected.Caption caption && caption.position().isKnown()) {
      int first = Math.min(caption.position().line(), LAST_LINE);
      int end = Math.clamp(caption.lastLine() + 1L, first, LAST_LINE);
      lines.computeIfAbsent(caption.position().file(), _ -> new BitSet()).set(first, end);
    }
  }

  public Map<Integer, BitSet> byFile() {
    return lines;
  }

  /** The lines of the calls through which selected code was inlined. */
  public Map<Integer, BitSet> callsByFile() {
    return calls;
  }

  private static void add(Map<Integer, BitSet> byFile, Position at) {
    if (at.isKnown() && at.line() < LAST_LINE) {
      byFile.computeIfAbsent(at.file(), _ -> new BitSet()).set(at.line());
    }
  }
}
