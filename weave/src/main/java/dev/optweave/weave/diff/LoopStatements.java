package dev.optweave.weave.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Dissection;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gathers the source loops of one of two builds. */
record LoopStatements(
    CodeModule module, Identities identities, UnaryOperator<Position> inNewBuild) {
  private record Found(Position position, LoopCopy copy, Set<Integer> lines) {}

  /** Those that have a line, in the order of the source. */
  List<LoopStatement> all() {
    List<Function> functions = module.functions();
    Map<Position, LoopStatement> byPlace =
        new TreeMap<>(
            Comparator.comparing((Position it) -> module.sources().name(it.file()))
                .thenComparingInt(Position::line)
                .thenComparingInt(Position::column));
    for (List<Found> inFunction : Parallel.map(functions.size(), i -> in(functions.get(i)))) {
      for (Found found : inFunction) {
        LoopStatement loop =
            byPlace.computeIfAbsent(
                found.position, at -> new LoopStatement(at, new ArrayList<>(), new TreeSet<>()));
        loop.copies().add(found.copy);
        loop.lines().addAll(found.lines);
      }
    }
    // The call that starts an OpenMP regionhas the line of its loop, but is no copy of it.
    byPlace.values().stream()
        .filter(LoopStatement::loops)
        .forEach(
            it ->
                it.copies()
                    .removeIf(
                        copy ->
                            copy.anatomy().verdict() == Anatomy.Verdict.NO_LOOP
                                && startsRegion(copy, it)));
    return List.copyOf(byPlace.values());
  }

  private static boolean startsRegion(LoopCopy copy, LoopStatement loop) {
    return loop.copies().stream()
        .anyMatch(
            it ->
                it.anatomy().main() != null
                    && OutlinedRegions.isOutlined(it.anatomy().function())
                    && it.chain().getLast().equals(copy.chain().getFirst()));
  }

  private List<Found> in(Function function) {
    if (module.attribution(function).unit() == null) {
      return List.of();
    }
    List<Found> found = new ArrayList<>();
    List<Found> untied = new ArrayList<>();
    for (Anatomy anatomy : Dissection.of(module, function)) {
      if (anatomy.position().isKnown()) {
        Found one = describe(anatomy);
        if (anatomy.main() == null
            || anatomy.main().shape().loop().basis() == MachineLoop.Basis.SOURCE) {
          found.add(one);
        } else {
          gather(untied, one);
        }
      }
    }
    found.addAll(untied);
    return found;
  }

  /**
   * Without a loop statement, a vector body and its remainder are known by the lines they share.
   */
  private static void gather(List<Found> untied, Found one) {
    Position line = new Position(one.position.file(), one.position.line(), 0);
    for (int i = 0; i < untied.size(); i++) {
      Found other = untied.get(i);
      if (isSameLoop(one, other)) {
        Anatomy main =
            Stream.of(other, one)
                .map(it -> it.copy.anatomy())
                .max(Comparator.comparingLong(LoopStatements::weight))
                .orElseThrow();
        Set<Integer> lines = new TreeSet<>(other.lines);
        lines.addAll(one.lines);
        List<MachineLoop> loops =
            Stream.concat(other.copy.machineLoops().stream(), one.copy.machineLoops().stream())
                .toList();
        untied.set(
            i,
            new Found(
                line.line() < other.position.line() ? line : other.position,
                new LoopCopy(main, loops, one.copy.chain()),
                lines));
        return;
      }
    }
    untied.add(new Found(line, one.copy, one.lines));
  }

  private static long weight(Anatomy anatomy) {
    MachineLoop loop = Objects.requireNonNull(anatomy.main()).shape().loop();
    return Integer.toUnsignedLong(loop.vectorBits()) << 24 | loop.instructions();
  }

  private static boolean isSameLoop(Found one, Found other) {
    Anatomy a = one.copy.anatomy();
    Anatomy b = other.copy.anatomy();
    long shared = one.lines.stream().filter(other.lines::contains).count();
    return a.scope() == b.scope()
        && a.position().file() == b.position().file()
        && (a.position().line() == b.position().line()
            || ((a.verdict() == Anatomy.Verdict.OUTER) == (b.verdict() == Anatomy.Verdict.OUTER)
                && one.copy.machineLoops().getFirst().depth()
                    == other.copy.machineLoops().getFirst().depth()
                && 2 * shared > Math.min(one.lines.size(), other.lines.size())));
  }

  private Found describe(Anatomy anatomy) {
    Function function = anatomy.function();
    Attribution attribution = module.attribution(function);
    int scope = anatomy.scope();
    List<Object> chain = new ArrayList<>();
    for (int call = scope; call >= 0; call = attribution.parent(call)) {
      chain.add(identities.of(module, function, call));
      if (call > 0) {
        Position site = inNewBuild.apply(attribution.callSite(call));
        chain.add(site.line());
      }
    }
    List<MachineLoop> loops = anatomy.parts().stream().map(it -> it.shape().loop()).toList();
    Set<Integer> lines = new TreeSet<>(Set.of(anatomy.position().line()));
    loops.stream()
        .flatMapToInt(MachineLoop::rows)
        .filter(row -> attribution.contains(scope, attribution.scopeOf(row)))
        .mapToObj(row -> attribution.positionIn(scope, row))
        // Code of the compiler's own making is given the line of the function.
        .filter(
            at ->
                at.file() == anatomy.position().file()
                    && at.line() > attribution.declared(scope).line())
        .forEach(at -> lines.add(at.line()));
    return new Found(anatomy.position(), new LoopCopy(anatomy, loops, chain), lines);
  }
}
