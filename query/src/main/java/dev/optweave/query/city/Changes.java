package dev.optweave.query.city;

import dev.optweave.query.city.Gauge.Reading;
import dev.optweave.query.diff.Compared;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.diff.Pairing;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How each function's metrics change from an old subject to a new one, on the city of either. */
record Changes(Subject own, Subject other, boolean isOwnNew) {
  /** One of a program's functions. */
  private record Member(Program program, int index) {
    ProgramFunction function() {
      return program.functions().get(index);
    }

    String withFile() {
      int file = function().file();
      return function().name() + " " + (file < 0 ? "" : program.files().get(file).name());
    }
  }

  /** Null unless the subject is one of two that are compared, by default the first two. */
  static @Nullable Changes of(Workspace workspace, Subject own, Compared compared) {
    List<Subject> all = workspace.subjects().stream().filter(Subject::hasProgram).toList();
    Subject old = named(all, compared.old(), null);
    Subject now = named(all, compared.now(), old);
    if (old == null || now == null || !(own.equals(old) || own.equals(now))) {
      return null;
    }
    return own.equals(now) ? new Changes(own, old, true) : new Changes(own, now, false);
  }

  private static @Nullable Subject named(
      List<Subject> all, @Nullable String id, @Nullable Subject taken) {
    return all.stream()
        .filter(it -> !it.equals(taken) && (id == null || it.id().equals(id)))
        .findFirst()
        .orElse(null);
  }

  /** One for each metric that both have. */
  List<Gauge> gauges(List<Gauge> owns, List<Gauge> others) {
    List<Gauge> gauges = new ArrayList<>();
    for (Gauge gauge : owns) {
      CityMetric it = gauge.metric();
      CityMetric change =
          new CityMetric(
              "change:" + it.key(),
              "change in " + it.label(),
              "%s. That of %s less that of %s"
                  .formatted(
                      it.meaning(), (isOwnNew ? own : other).id(), (isOwnNew ? other : own).id()),
              it.basis(),
              it.unit(),
              it.noun(),
              true);
      others.stream()
          .filter(counterpart -> counterpart.metric().key().equals(it.key()))
          .findFirst()
          .ifPresent(theirs -> gauges.add(new Gauge(change, _ -> read(gauge, theirs))));
    }
    return gauges;
  }

  /** Lanes and times are those of one run, so whole runs are compared. */
  private Reading read(Gauge ours, Gauge theirs) {
    Reading here = ours.reader().apply(Scope.whole(own.id()));
    Reading there = theirs.reader().apply(Scope.whole(other.id()));
    if (here.basis != there.basis) {
      // Counts from source and from machine code differ though nothing has changed.
      return Reading.amounts(Gauge.byFunction(own, _ -> Double.NaN));
    }
    int[] counterparts = counterparts();
    return Reading.amounts(
        Gauge.byFunction(
            own,
            i -> {
              double before = counterparts[i] < 0 ? there.absent : there.values[counterparts[i]];
              return (isOwnNew ? 1 : -1) * (here.values[i] / here.repeats - before / there.repeats);
            }));
  }

  /** By function, the other program's, or -1. Two builds may lie in different folders. */
  private int[] counterparts() {
    List<Member> ours = members(own);
    int[] counterparts = new int[ours.size()];
    Arrays.fill(counterparts, -1);
    for (Pair<Member> pair :
        new Pairing<>(ours, members(other))
            .unique((it, _) -> it.function().key())
            .inOrder((it, _) -> it.withFile())
            .unique((it, _) -> it.function().name())
            .all()) {
      if (pair.old() instanceof Member it && pair.now() instanceof Member counterpart) {
        counterparts[it.index] = counterpart.index;
      }
    }
    return counterparts;
  }

  private static List<Member> members(Subject subject) {
    Program program = subject.program().program();
    return IntStream.range(0, program.functions().size())
        .mapToObj(index -> new Member(program, index))
        .toList();
  }
}
