package dev.optweave.query.diff;

import dev.optweave.core.names.Names;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Dissection;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.Identities;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Selected;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The code that one side of a comparison shows.
 *
 * @param module the workspace's, with the source text that fits it in {@code fitted}
 * @param rows ascending
 * @param loop the copy of a loop that stands for it, if any
 * @param lastLine of those from its start that it covers
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Excerpt(
    CodeModule module,
    CodeModule fitted,
    String title,
    int[] rows,
    @Nullable LoopCopy loop,
    Position start,
    int lastLine) {
  private static final int MOST_FUNCTIONS = 20;

  static Excerpt ofLoop(
      Workspace workspace, CodeModule fitted, LoopStatement statement, LoopCopy copy) {
    CodeModule module = workspace.explore(fitted.id());
    Anatomy anatomy = copy.anatomy();
    Position at = statement.position();
    int last =
        Math.max(
            fitted.sources().endOfLoopAt(at.file(), at.line()),
            fitted.sources().text(at.file()) == null ? Collections.max(statement.lines()) : 0);
    Attribution attribution = fitted.attribution(anatomy.function());
    IntStream rows =
        anatomy.main() != null
            ? copy.rows()
            : anatomy
                .function()
                .body()
                .rows()
                .filter(
                    row ->
                        attribution.contains(anatomy.scope(), attribution.scopeOf(row))
                            && isBetween(attribution.positionIn(anatomy.scope(), row), at, last));
    return new Excerpt(
        module,
        fitted,
        "Loop in " + Identities.plain(fitted.names().of(anatomy.function())),
        rows.sorted().distinct().toArray(),
        copy,
        at,
        last);
  }

  static Excerpt ofFunction(Workspace workspace, CodeModule fitted, Family family) {
    Position start = fitted.start(family.lead());
    int[] rows = family.members().stream().flatMapToInt(it -> it.body().rows()).sorted().toArray();
    return new Excerpt(
        workspace.explore(fitted.id()),
        fitted,
        Names.brief(fitted.names().of(family.lead())),
        rows,
        null,
        start,
        lastLine(fitted, start, rows));
  }

  /** Its loop is the one that does most: the deepest, and of those a vector loop. */
  static @Nullable Excerpt ofSelection(Selected selected, CodeModule fitted) {
    if (!(selected.caption() instanceof Selected.Caption caption) || selected.size() == 0) {
      return null;
    }
    int[] rows = selected.rows().toArray();
    Position start =
        caption.position().isKnown()
            ? caption.position()
            : fitted.attribution(fitted.code().functionOf(rows[0])).position(rows[0]);
    Anatomy lead =
        selected.functions().stream()
            .limit(MOST_FUNCTIONS)
            .flatMap(function -> Dissection.of(fitted, function).stream())
            .filter(it -> it.main() != null && main(it).rows().allMatch(selected::has))
            .max(
                Comparator.comparingInt((Anatomy it) -> main(it).depth())
                    .thenComparing(it -> main(it).isVectorized())
                    .thenComparingInt(it -> main(it).instructions()))
            .orElse(null);
    LoopCopy loop =
        lead == null
            ? null
            : new LoopCopy(
                lead, lead.parts().stream().map(it -> it.shape().loop()).toList(), List.of());
    int last =
        caption.lastLine() > 0
            ? Math.max(caption.lastLine(), fitted.sources().endOfLoopAt(start.file(), start.line()))
            : lastLine(fitted, start, rows);
    return new Excerpt(selected.module(), fitted, caption.label(), rows, loop, start, last);
  }

  /** Those of its main machine loop, without remainders and fallbacks; all if it has none. */
  int[] mainRows() {
    return loop == null || loop.anatomy().main() == null
        ? rows
        : main(loop.anatomy()).rows().sorted().toArray();
  }

  private static MachineLoop main(Anatomy anatomy) {
    return Objects.requireNonNull(anatomy.main()).shape().loop();
  }

  private static boolean isBetween(Position at, Position first, int lastLine) {
    return at.file() == first.file() && at.line() >= first.line() && at.line() <= lastLine;
  }

  private static int lastLine(CodeModule module, Position start, int[] rows) {
    int last = start.line();
    for (int row : rows) {
      Position at = module.attribution(module.code().functionOf(row)).positionIn(0, row);
      last = at.file() == start.file() ? Math.max(last, at.line()) : last;
    }
    return start.isKnown()
        ? Math.max(last, module.sources().endOfLoopAt(start.file(), last))
        : last;
  }
}
