package dev.optweave.query.city;

import dev.optweave.binary.flow.Function;
import dev.optweave.profile.Event;
import dev.optweave.query.city.CityMetric.Basis;
import dev.optweave.query.city.CityMetric.Unit;
import dev.optweave.query.city.Gauge.Reading;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Ratio;
import dev.optweave.weave.cost.Sites;
import dev.optweave.weave.program.CodeLinks;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A profile's events by function. Inlined code counts for the function that it was written in. */
record ProfileGauges(Workspace workspace, Subject subject) {
  /** A ratio of fewer samples than this is mostly chance, and counts as unknown. */
  private static final int ENOUGH_SAMPLES = 20;

  private record Key(String subject, Scope scope) {}

  private record Spent(Map<Integer, Cost> byFunction) {}

  List<Gauge> all() {
    Costs costs = subject.costs(Scope.whole(null));
    int main = costs.event(null);
    List<Gauge> all = new ArrayList<>(ofEvent(costs.events(), main));
    IntStream.range(0, costs.events().size())
        .filter(event -> event != main)
        .forEach(event -> all.addAll(ofEvent(costs.events(), event)));
    for (Ratio ratio : Ratio.of(costs.events())) {
      String meaning = "In its own code; unknown with under " + ENOUGH_SAMPLES + " samples";
      all.add(
          new Gauge(
              CityMetric.count("ratio:" + ratio.name(), ratio.name(), meaning, Basis.MEASURED, ""),
              scope -> ratios(scope, ratio)));
    }
    if (!costs.isByLineOnly()) {
      String meaning =
          "Of its own " + label(costs.events(), main) + ", the part in vectorized loops";
      all.add(
          new Gauge(
              CityMetric.of(
                  "run-vectorized", "run vectorized", meaning, Basis.MEASURED, Unit.SHARE),
              scope -> vectorized(subject.costs(scope), main)));
    }
    return all;
  }

  private List<Gauge> ofEvent(List<Event> events, int index) {
    Event event = events.get(index);
    Unit unit = event.unit() == Event.Unit.NANOSECONDS ? Unit.NANOSECONDS : Unit.COUNT;
    boolean simulated = event.basis() == Event.Basis.SIMULATED;
    String label = label(events, index);
    String how = event.name() + (simulated ? ", simulated," : ", sampled,") + " in its own code";
    String name = plain(events, index);
    int repeats = simulated ? 1 : Math.max(1, subject.repeatProfiles().size());
    return List.of(
        new Gauge(
            new CityMetric("self:" + name, label, how, Basis.MEASURED, unit, name, false),
            scope -> amounts(scope, cost -> cost.self(index), repeats)),
        new Gauge(
            new CityMetric(
                "total:" + name,
                label + " with callees",
                how + " and all that it calls",
                Basis.MEASURED,
                unit,
                name,
                false),
            scope -> amounts(scope, cost -> cost.total(index), repeats)));
  }

  private static String label(List<Event> events, int index) {
    boolean isTheTime =
        events.get(index).unit() == Event.Unit.NANOSECONDS
            && events.stream().filter(it -> it.unit() == Event.Unit.NANOSECONDS).count() == 1;
    return isTheTime ? "time" : plain(events, index);
  }

  /** Without perf's modifiers, unless they alone tell it from another, so that two runs agree. */
  private static String plain(List<Event> events, int index) {
    List<String> names =
        events.stream().map(it -> it.name().replaceFirst(":\\w{1,4}$", "")).toList();
    String name = names.get(index);
    return names.indexOf(name) == names.lastIndexOf(name) ? name : events.get(index).name();
  }

  private Reading amounts(Scope scope, ToLongFunction<Cost> weight, int repeats) {
    Map<Integer, Cost> spent = spent(scope);
    MachineCode code = MachineCode.of(workspace, subject);
    return Reading.parts(
        Gauge.byFunction(
            subject,
            i ->
                spent.get(i) instanceof Cost it ? (double) weight.applyAsLong(it) : code.unseen(i)),
        (double) weight.applyAsLong(subject.costs(scope).whole()),
        repeats);
  }

  private Reading ratios(Scope scope, Ratio ratio) {
    Map<Integer, Cost> spent = spent(scope);
    return Reading.ratios(
        Gauge.byFunction(
            subject,
            i ->
                spent.get(i) instanceof Cost cost
                        && ratio.under().stream().mapToLong(cost::selfSamples).sum()
                            >= ENOUGH_SAMPLES
                        && ratio.of(cost::self) instanceof Double value
                    ? value
                    : Double.NaN));
  }

  private Reading vectorized(Costs costs, int event) {
    double[] all = Gauge.byFunction(subject, _ -> 0);
    double[] inVectors = all.clone();
    for (CodeLinks links : subject.program().links()) {
      CodeModule module = links.module();
      costs
          .in(module)
          .rows()
          .forEach(
              (row, cost) -> {
                int owner = links.ownerOfRow(row);
                if (owner >= 0) {
                  all[owner] += (double) cost.self(event);
                  inVectors[owner] += isInVectorLoop(module, row) ? (double) cost.self(event) : 0;
                }
              });
    }
    return Reading.ratios(Gauge.byFunction(subject, i -> inVectors[i] / all[i]));
  }

  private static boolean isInVectorLoop(CodeModule module, int row) {
    Function function = module.code().functionOf(row);
    int loop = function.loopOf(row);
    while (loop >= 0 && !module.loops(function).get(loop).isVectorized()) {
      loop = function.loops().parent(loop);
    }
    return loop >= 0;
  }

  private Map<Integer, Cost> spent(Scope scope) {
    Costs costs = subject.costs(scope);
    Supplier<Spent> maker = () -> new Spent(costs.tally(frame -> owners(costs.sites(), frame)));
    return workspace.recent().get(new Key(subject.id(), scope), Spent.class, maker).byFunction;
  }

  /** The functions that a frame lies in, innermost first. */
  private List<@Nullable Integer> owners(Sites sites, int frame) {
    WholeProgram whole = subject.program();
    CodeLinks links = whole.links(sites.image(frame).name());
    long address = sites.address(frame);
    int row = links == null || address < 0 ? -1 : links.module().instructions().rowAt(address);
    List<@Nullable Integer> owners = new ArrayList<>(2);
    if (links != null && row >= 0) {
      Function function = links.module().code().functionOf(row);
      Attribution attribution = links.module().attribution(function);
      for (int scope = attribution.scopeOf(row); scope >= 0; scope = attribution.parent(scope)) {
        owners.add(links.original(function, scope));
      }
    } else if (links != null || whole.program().basis() == Program.Basis.SOURCE) {
      // It was recorded by line, or lies in a library that may be built from the same source.
      for (Line line : sites.lines(frame)) {
        owners.add(line == null ? -1 : whole.functionAt(line.file(), line.line()));
      }
    }
    owners.removeIf(owner -> owner == null || owner < 0);
    return owners;
  }
}
