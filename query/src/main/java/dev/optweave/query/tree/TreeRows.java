package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.cost.Spent;
import dev.optweave.query.tree.TreeRow.Kind;
import dev.optweave.query.tree.TreeRow.Share;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes visible rows, given how many of their instructions are selected. */
final class TreeRows {
  private TreeRows() {}

  /** A function or an inlined call. It counts as vectorized if a loop in it is. */
  static TreeRow ofScope(CodeModule code, Flattening.Row row, int selected, @Nullable Spent spent) {
    Function function = row.function();
    int scope = row.node();
    Attribution attribution = code.attribution(function);
    List<MachineLoop> loops =
        code.loops(function).stream()
            .filter(it -> attribution.contains(scope, it.scope()))
            .toList();
    int vectorBits =
        loops.stream()
            .filter(MachineLoop::isVectorized)
            .mapToInt(MachineLoop::vectorBits)
            .findFirst()
            .orElse(0);
    return new TreeRow(
        Long.toString(row.key()),
        row.level(),
        row.expandable(),
        row.expanded(),
        scope == 0 ? Kind.FUNCTION : Kind.INLINED_CALL,
        /* label= */ null,
        Name.of(code.scopeName(function, scope)),
        Place.of(code, scope == 0 ? code.start(function) : attribution.callSite(scope)),
        /* text= */ null,
        attribution.instructions(scope),
        vectorBits != 0,
        vectorBits,
        /* irreducible= */ false,
        loops.size(),
        share(selected, attribution.instructions(scope)),
        spent,
        Foci.scope(code, function, scope));
  }

  static TreeRow ofLoop(CodeModule code, Flattening.Row row, int selected, @Nullable Spent spent) {
    MachineLoop loop = code.loops(row.function()).get(row.node() - 1);
    int innerLoops = row.function().loops().subtreeEnd(loop.index()) - loop.index() - 1;
    return new TreeRow(
        Long.toString(row.key()),
        row.level(),
        row.expandable(),
        row.expanded(),
        Kind.LOOP,
        loop.label(),
        Name.of(code.scopeName(row.function(), loop.scope())),
        Place.of(code, loop.position()),
        Place.textOf(code, loop.position()),
        loop.instructions(),
        loop.isVectorized(),
        loop.vectorBits(),
        loop.isIrreducible(),
        innerLoops,
        share(selected, loop.instructions()),
        spent,
        Foci.loop(code, loop));
  }

  private static Share share(int selected, int instructions) {
    if (selected == 0) {
      return Share.NONE;
    }
    return selected >= instructions ? Share.WHOLE : Share.PART;
  }
}
