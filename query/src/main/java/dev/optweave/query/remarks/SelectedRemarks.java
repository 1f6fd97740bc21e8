package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.selection.Selected;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells whether a remark is about a selection: about its lines, in a copy that it touches. */
final class SelectedRemarks implements Predicate<Placed> {
  private final Selected selected;
  private final Map<Integer, int[]> countsByFunction = new HashMap<>();
  private final BitSet functions = new BitSet();

  SelectedRemarks(Selected selected) {
    this.selected = selected;
    selected.functions().forEach(function -> functions.set(function.index()));
  }

  @Override
  public boolean test(Placed placed) {
    // Selected lines may have no code left, and remarks that say why.
    if (selected.caption() instanceof Selected.Caption caption
        && (isAmong(caption, placed.position()) || isAmong(caption, placed.loop()))) {
      return true;
    }
    if (!(placed.function() instanceof Function function) || !functions.get(function.index())) {
      return false;
    }
    int[] counts =
        countsByFunction.computeIfAbsent(function.index(), _ -> selected.countByScope(function));
    int scope = Math.max(0, placed.scope());
    if (counts[scope] == 0) {
      return counts[0] == function.body().size();
    }
    Position start =
        selected.caption() instanceof Selected.Caption caption
            ? caption.position()
            : Position.UNKNOWN;
    return counts[scope] == selected.module().attribution(function).instructions(scope)
        || start.equals(placed.loop())
        || has(selected.lines().byFile(), placed.position())
        || has(selected.lines().callsByFile(), placed.position());
  }

  private static boolean isAmong(Selected.Caption caption, @Nullable Position at) {
    return at != null
        && at.isKnown()
        && at.file() == caption.position().file()
        && at.line() >= caption.position().line()
        && at.line() <= caption.lastLine();
  }

  private static boolean has(Map<Integer, BitSet> linesByFile, Position at) {
    return linesByFile.get(at.file()) instanceof BitSet lines && lines.get(at.line());
  }
}
