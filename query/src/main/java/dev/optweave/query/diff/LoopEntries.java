package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.query.explain.Report;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.CopyPairs;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.Identities;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.diff.Pair;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a row of each source loop of two builds. */
record LoopEntries(Comparison comparison) {
  List<Entry> all() {
    List<Pair<LoopStatement>> loops =
        comparison.loops().stream().filter(it -> loops(it.old()) || loops(it.now())).toList();
    return Parallel.map(loops.size(), i -> entry(loops.get(i)));
  }

  /** Whether two copies lie in one function whose code is the same, so that nothing can differ. */
  static boolean isUnchanged(Comparison comparison, CopyPairs.Match match) {
    int newHost = match.now().anatomy().function().index();
    return comparison.pairOf(match.old().anatomy().function(), true) instanceof Pair<Family> host
        && Comparison.isUnchanged(host)
        && host.either().members().stream().anyMatch(it -> it.index() == newHost);
  }

  private static boolean loops(@Nullable LoopStatement statement) {
    return statement != null && statement.loops();
  }

  private Entry entry(Pair<LoopStatement> pair) {
    boolean isOld = pair.now() == null;
    LoopCopy first = main(pair.either());
    CodeModule module = comparison.side(isOld);
    Entry entry = new Entry(DiffRow.Kind.LOOP, holder(module, first.anatomy(), isOld), comparison);
    entry.statements = pair;
    entry.copies =
        new Pair<>(
            pair.old() == null ? null : main(pair.old()),
            pair.now() == null ? null : main(pair.now()));
    if (pair.old() != null && pair.now() != null) {
      compare(entry, CopyPairs.of(pair.old(), pair.now()));
    }
    if (entry.details.isEmpty() && loops(pair.old()) != loops(pair.now())) {
      addOneSided(entry, loops(pair.old()));
    }
    entry.sites = new Pair<>(site(entry, true), site(entry, false));
    entry.isSystemCode = isSystemCode(entry, true) && isSystemCode(entry, false);
    Anatomy shown = entry.copies.either().anatomy();
    entry.weight =
        shown.main() == null
            ? 0
            : (shown.verdict() == Anatomy.Verdict.OUTER ? 0 : 1000)
                + 10L * shown.main().shape().loop().depth()
                + shown.arrays().size();
    return entry;
  }

  private void compare(Entry entry, List<CopyPairs.Match> matches) {
    entry.matches = matches;
    int best = Integer.MAX_VALUE;
    for (CopyPairs.Match match : matches) {
      List<Detail> details =
          isUnchanged(comparison, match)
              ? List.of()
              : DecisionChanges.of(
                  new Decisions(comparison, match.old(), true),
                  new Decisions(comparison, match.now(), false));
      boolean areLoops =
          match.old().anatomy().main() != null && match.now().anatomy().main() != null;
      int rank =
          details.stream()
              .mapToInt(it -> it.change().ordinal())
              .min()
              .orElse(areLoops ? Integer.MAX_VALUE - 1 : Integer.MAX_VALUE);
      if (rank < best) {
        best = rank;
        entry.copies = new Pair<>(match.old(), match.now());
      }
      details.forEach(entry::add);
    }
  }

  private void addOneSided(Entry entry, boolean isOld) {
    LoopStatement statement = Objects.requireNonNull(entry.statements.side(isOld));
    boolean isNews =
        statement.copies().stream()
            .map(it -> it.anatomy().function())
            .anyMatch(it -> !comparison.isUnchanged(it, isOld) && hasLinesOnBothSides(it, isOld));
    if (isNews) {
      String state = new Decisions(comparison, main(statement), isOld).state();
      entry.add(
          Detail.of(
              isOld ? Change.LOOP_REMOVED : Change.LOOP_ADDED,
              (isOld ? "was " : "") + state,
              null));
    }
  }

  private boolean hasLinesOnBothSides(Function function, boolean isOld) {
    return !(comparison.pairOf(function, isOld) instanceof Pair<Family> pair
            && pair.side(!isOld) instanceof Family other)
        || comparison.side(!isOld).attribution(other.lead()).unit() != null;
  }

  private static LoopCopy main(LoopStatement statement) {
    return statement.copies().stream()
        .filter(it -> it.anatomy().main() != null)
        .findFirst()
        .orElse(statement.copies().getFirst());
  }

  /** A lambda or an outlined region goes by the function that it is written in. */
  private String holder(CodeModule module, Anatomy anatomy, boolean isOld) {
    String name = Identities.plain(module.scopeName(anatomy.function(), anatomy.scope()));
    boolean isInside =
        name.endsWith("operator()")
            ? name.contains("lambda") || name.contains("$_") || name.equals("operator()")
            : OutlinedRegions.isOutlined(anatomy.function()) && anatomy.scope() == 0;
    return isInside
            && comparison.sources().functionAround(anatomy.position(), isOld)
                instanceof Map.Entry<Integer, String> around
        ? around.getValue()
        : name;
  }

  private boolean isSystemCode(Entry entry, boolean isOld) {
    CodeModule module = comparison.side(isOld);
    return !(entry.copies.side(isOld) instanceof LoopCopy copy)
        || (module.sources().isSystemHeader(copy.anatomy().position().file())
            && Report.of(module, copy.anatomy()).isSystemCode());
  }

  private DiffRow.@Nullable Site site(Entry entry, boolean isOld) {
    if (!(entry.copies.side(isOld) instanceof LoopCopy copy
        && entry.statements.side(isOld) instanceof LoopStatement statement)) {
      return null;
    }
    CodeModule module = comparison.side(isOld);
    Anatomy anatomy = copy.anatomy();
    Position at = statement.position();
    return Entry.site(
        module,
        at,
        comparison.sources().isBorrowed(at.file(), isOld) ? null : Place.textOf(module, at),
        anatomy.function(),
        anatomy.main() == null ? -1 : anatomy.main().shape().loop().headerRow(),
        new Decisions(comparison, copy, isOld).state());
  }
}
