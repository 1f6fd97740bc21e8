package dev.optweave.weave.ranks;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.profile.Event;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.RankValuesBuilder;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.cost.Sites;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sampled functions as timers, with a metric for each event. A sample is inferred to be MPI's if
 * its stack has a function of MPI, or a library that MPI is built on.
 */
final class SampledRanks {
  private static final Pattern MPI_LIBRARY =
      Pattern.compile(
          "lib(mpi(ch|fort|cxx)?[._]|open-(pal|rte)|pmix|uc[mpst][._]|fabric|psm)|mca_");

  private record Key(int lane, int event) {}

  private record Function(Timer timer, boolean isMpi) {}

  private final Profile profile;
  private final RankValuesBuilder values;
  private final List<Function> byFrame;

  SampledRanks(Profile profile, Sites sites, RankValuesBuilder values) {
    this.profile = profile;
    this.values = values;
    List<Routine> ofFrames = IntStream.range(0, sites.size()).mapToObj(sites::routine).toList();
    List<Routine> routines = ofFrames.stream().distinct().toList();
    List<String> names = Routine.names(routines);
    Map<Routine, Function> functions = new HashMap<>();
    for (int i = 0; i < routines.size(); i++) {
      Routine routine = routines.get(i);
      String name = names.get(i);
      boolean isMpi =
          name.startsWith("MPI_")
              || name.startsWith("PMPI_")
              || MPI_LIBRARY.matcher(routine.image().name()).lookingAt();
      functions.put(
          routine, new Function(values.timer(Kind.TIMER, name, () -> place(routine)), isMpi));
    }
    byFrame = ofFrames.stream().map(functions::get).toList();
  }

  void add(@Nullable TimeWindow window) {
    Map<Key, Map<Integer, Long>> weights = new LinkedHashMap<>();
    for (int sample = 0; sample < profile.size(); sample++) {
      if (profile.lanes().get(profile.lane(sample)).rank() >= 0
          && profile.events().get(profile.event(sample)).basis() != Event.Basis.SIMULATED) {
        Map<Integer, Long> byStack =
            weights.computeIfAbsent(
                new Key(profile.lane(sample), profile.event(sample)), _ -> new LinkedHashMap<>());
        if (window == null || window.contains(profile.time(sample))) {
          byStack.merge(profile.stack(sample), profile.weight(sample), Long::sum);
        }
      }
    }
    weights.forEach(
        (key, byStack) ->
            add(profile.lanes().get(key.lane), profile.events().get(key.event), byStack));
  }

  private void add(Lane lane, Event event, Map<Integer, Long> byStack) {
    boolean isTime = event.unit() == Event.Unit.NANOSECONDS;
    Metric metric = new Metric(event.name(), isTime ? Metric.MICROSECONDS : "");
    int thread = values.thread(lane.rank(), Long.toString(lane.thread()));
    values.host(lane.rank(), lane.host());
    values.measured(thread, metric);
    Stacks stacks = profile.stacks();
    Map<Timer, double[]> costs = new LinkedHashMap<>();
    double[] outsideAndInMpi = new double[2];
    byStack.forEach(
        (stack, weight) -> {
          double cost = weight / (isTime ? 1000.0 : 1.0);
          Set<Timer> seen = new HashSet<>();
          boolean isMpi = false;
          for (int at = stack; at >= 0; at = stacks.caller(at)) {
            Function function = byFrame.get(stacks.frame(at));
            double[] selfAndTotal = costs.computeIfAbsent(function.timer, _ -> new double[2]);
            selfAndTotal[0] += at == stack ? cost : 0;
            selfAndTotal[1] += seen.add(function.timer) ? cost : 0;
            isMpi |= function.isMpi;
          }
          outsideAndInMpi[isMpi ? 1 : 0] += cost;
        });
    costs.forEach(
        (timer, cost) -> values.cost(timer, thread, metric, Double.NaN, cost[0], cost[1]));
    values.sum(RankValues.COMPUTATION, thread, metric, outsideAndInMpi[0]);
    values.sum(RankValues.MPI, thread, metric, outsideAndInMpi[1]);
    values.sum(RankValues.TOTAL, thread, metric, outsideAndInMpi[0] + outsideAndInMpi[1]);
  }

  private static Timer.@Nullable Place place(Routine routine) {
    return routine.address() >= 0
            && routine.image().module() instanceof CodeModule module
            && module.binary().declarationAt(routine.address()) instanceof Declaration declared
            && declared.file() >= 0
            && declared.line() > 0
        ? new Timer.Place(module.sources().name(declared.file()), declared.line(), module.id())
        : null;
  }
}
