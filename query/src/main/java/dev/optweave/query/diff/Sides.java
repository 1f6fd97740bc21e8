package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A selection with its counterpart: in the other build, or the selection that is pinned.
 *
 * @param entry the row of the diff that they lie in; null for a pinned selection
 */
record Sides(Pair<Excerpt> excerpts, @Nullable Comparison comparison, @Nullable Entry entry) {
  private static final Sides NONE = new Sides(new Pair<>(null, null), null, null);

  private record Key(Compared compared, Selection selection) {}

  private record Modules(String old, String now) {}

  static Sides of(Workspace workspace, Compared compared, Selection selection) {
    return workspace
        .recentOfSelections()
        .get(
            new Key(compared, selection),
            Sides.class,
            () ->
                compared.pinned() instanceof Selection pinned
                    ? ofPinned(workspace, pinned, selection)
                    : ofSubjects(workspace, compared, selection));
  }

  private static Sides ofPinned(Workspace workspace, Selection pinned, Selection selection) {
    Selected old = workspace.resolve(pinned);
    Selected now = workspace.resolve(selection);
    Comparison comparison =
        workspace
            .recentOfSelections()
            .get(
                new Modules(pinned.module(), selection.module()),
                Comparison.class,
                () -> new Comparison(old.module(), now.module()));
    return new Sides(
        new Pair<>(
            Excerpt.ofSelection(old, comparison.old()), Excerpt.ofSelection(now, comparison.now())),
        comparison,
        null);
  }

  /** With nothing selected, the first change is shown. */
  private static Sides ofSubjects(Workspace workspace, Compared compared, Selection selection) {
    if (workspace.subjects().size() < 2) {
      return NONE;
    }
    Differences differences = compared.differences(workspace);
    if (selection.focus() == null) {
      List<Entry> shown =
          compared.query(null, false).shown(differences, differences.entries).stream()
              .filter(it -> it.comparison != null)
              .toList();
      return shown.stream()
          .filter(it -> it.kind == DiffRow.Kind.LOOP)
          .findFirst()
          .or(() -> shown.stream().findFirst())
          .map(it -> ofEntry(workspace, it, it.copies))
          .orElse(NONE);
    }
    boolean isOld = differences.builds.comparisonOf(selection.module(), false) == null;
    Comparison comparison = differences.builds.comparisonOf(selection.module(), isOld);
    Selected selected = workspace.resolve(selection);
    if (comparison == null || selected.size() == 0) {
      return NONE;
    }
    List<Entry> entries =
        differences.entries.stream().filter(it -> comparison.equals(it.comparison)).toList();
    for (Entry entry : entries) {
      if (selection.focus() instanceof Focus.Lines lines
          && entry.statements.side(isOld) instanceof LoopStatement loop
          && loop.position().line() == lines.first()
          && loop.position().file() == selected.module().sources().id(lines.file())) {
        return ofEntry(workspace, entry, entry.copies);
      }
    }
    Function function = selected.module().code().functionOf(selected.mainRow());
    for (int loop = loopAround(selected, function, selection.focus());
        loop >= 0;
        loop = function.loops().parent(loop)) {
      for (Entry entry : entries) {
        if (copiesAt(entry, function, loop, isOld) instanceof Pair<LoopCopy> copies) {
          return ofEntry(workspace, entry, copies);
        }
      }
    }
    return entries.stream()
        .filter(
            it ->
                it.families.side(isOld) instanceof Family family
                    && family.members().stream()
                        .anyMatch(member -> member.index() == function.index()))
        .findFirst()
        .map(it -> ofEntry(workspace, it, it.copies))
        .orElse(NONE);
  }

  /** The innermost that holds all of the selection, or for lines any of it. -1 if none does. */
  private static int loopAround(Selected selected, Function function, Focus focus) {
    int[] counts = selected.countByLoop(function);
    int needed =
        focus instanceof Focus.Lines lines && lines.first() == lines.last()
            ? Arrays.stream(counts).max().orElse(0)
            : (int) selected.rows(function).count();
    boolean isStart =
        focus instanceof Focus.Lines lines
            && selected.module().start(function).line() == lines.first();
    int loop = focus instanceof Focus.Function || isStart || needed == 0 ? -1 : counts.length - 1;
    while (loop >= 0 && counts[loop] < needed) {
      loop--;
    }
    // A line's code is spread over the machine loops of one source loop, and the loops around them.
    for (int inner = loop;
        focus instanceof Focus.Lines && loop >= 0 && inner < function.loops().subtreeEnd(loop);
        inner++) {
      if (function.loops().parent(inner) == loop && 4 * counts[inner] >= needed) {
        loop = inner;
      }
    }
    return loop;
  }

  private static @Nullable Pair<LoopCopy> copiesAt(
      Entry entry, Function function, int loop, boolean isOld) {
    Predicate<LoopCopy> holds =
        copy ->
            copy.anatomy().function().index() == function.index()
                && copy.machineLoops().stream().anyMatch(it -> it.index() == loop);
    if (!(entry.statements.side(isOld) instanceof LoopStatement statement
        && statement.copies().stream().filter(holds).findFirst().orElse(null)
            instanceof LoopCopy own)) {
      return null;
    } else if (entry.copies.side(isOld) instanceof LoopCopy shown && holds.test(shown)) {
      return entry.copies;
    }
    return entry.matches.stream()
        .filter(it -> holds.test(isOld ? it.old() : it.now()))
        .findFirst()
        .map(it -> new Pair<>(it.old(), it.now()))
        .orElse(isOld ? new Pair<>(own, null) : new Pair<>(null, own));
  }

  private static Sides ofEntry(Workspace workspace, Entry entry, Pair<LoopCopy> copies) {
    return new Sides(
        new Pair<>(
            excerpt(workspace, entry, copies, true), excerpt(workspace, entry, copies, false)),
        entry.comparison,
        entry);
  }

  private static @Nullable Excerpt excerpt(
      Workspace workspace, Entry entry, Pair<LoopCopy> copies, boolean isOld) {
    CodeModule fitted = Objects.requireNonNull(entry.comparison).side(isOld);
    if (entry.statements.side(isOld) instanceof LoopStatement statement
        && copies.side(isOld) instanceof LoopCopy copy) {
      return Excerpt.ofLoop(workspace, fitted, statement, copy);
    }
    return entry.families.side(isOld) instanceof Family family
        ? Excerpt.ofFunction(workspace, fitted, family)
        : null;
  }
}
