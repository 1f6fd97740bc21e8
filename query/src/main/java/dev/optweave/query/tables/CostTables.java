package dev.optweave.query.tables;

import dev.optweave.query.hot.Measure;
import dev.optweave.query.tables.Shared.Host;
import dev.optweave.query.words.Address;
import dev.optweave.tables.Columns;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Routine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A profile's costs, added up. Each piece of code has a row for each event that it cost. */
final class CostTables {
  record Named(Facts facts, Routine routine, @Nullable String name) {}

  private record Part(Host host, int index) {}

  private record Row<K>(K key, Measure measure, Cost cost, int event) {
    double percent(long weight) {
      return 100 * measure.costs().share(weight, event);
    }
  }

  static final Columns<Named> ROUTINE =
      new Columns<Named>()
          .text(
              "module",
              Shared.MODULE + ", or `[kernel]` or `[unknown]`",
              it -> it.routine.image().name())
          .bigint("function_id", "Null if the module is not here", CostTables::functionId)
          .text("symbol", "The function's linkage name", it -> it.routine.symbol())
          .text("name", "Demangled; for code without a symbol, the module's", Named::name);

  static final FactTable<?> FUNCTIONS =
      table(
          "function_costs",
          "A function's cost. Self includes what was inlined into it",
          ROUTINE,
          CostTables::functions);

  static final FactTable<?> LOOPS =
      table(
          "loop_costs",
          "A machine loop's cost. Self leaves out the loops inside it",
          new Columns<Part>()
              .bigint(
                  "loop_id",
                  "The loop",
                  it -> it.host.module().loopId(it.host.function(), it.index)),
          CostTables::loops);

  static final FactTable<?> LINES =
      table(
          "line_costs",
          "A source line's cost. Self leaves out what was inlined there",
          new Columns<Line>()
              .text("module", Shared.MODULE, it -> it.image().name())
              .text("file", Shared.FILE, Line::file)
              .integer("line", "Its number", Line::line),
          (_, costs) -> {
            costs.sites().resolveLines();
            return costs.tally(costs.sites()::lines);
          });

  static final FactTable<?> INSTRUCTIONS =
      table(
          "instruction_costs",
          "An instruction's cost. A sample can land a few instructions after its cause",
          new Columns<Part>()
              .with(Shared.HOST, Part::host)
              .with(Shared.ADDRESS, it -> Address.ofRow(it.host.code(), it.index)),
          CostTables::instructions);

  private CostTables() {}

  private static <K> FactTable<Row<K>> table(
      String name, String meaning, Columns<K> key, BiFunction<Facts, Costs, Map<K, Cost>> costs) {
    return new FactTable<>(
        name,
        meaning,
        (facts, sink) -> facts.ifProfiled(it -> rows(it, costs.apply(facts, it.costs()), sink)),
        new Columns<Row<K>>()
            .with(key, Row::key)
            .text(
                "event", "What is counted", it -> it.measure.costs().events().get(it.event).name())
            .flag("main_event", SampleTables.MAIN_EVENT, it -> it.event == it.measure.event())
            .real(
                "self_percent",
                "Of the event's weight, in this code itself",
                it -> it.percent(it.cost.self(it.event)))
            .real(
                "total_percent",
                "With all that it holds and calls",
                it -> it.percent(it.cost.total(it.event)))
            .bigint("self_samples", "The same in samples", it -> it.cost.selfSamples(it.event))
            .bigint("total_samples", "The same in samples", it -> it.cost.totalSamples(it.event))
            .bigint("self_weight", "The same in the event's unit", it -> it.cost.self(it.event))
            .bigint("total_weight", "The same in the event's unit", it -> it.cost.total(it.event)));
  }

  private static <K> void rows(Measure measure, Map<K, Cost> costs, Consumer<Row<K>> sink) {
    for (var entry :
        costs.entrySet().stream().sorted(Map.Entry.comparingByValue(measure.bySelf())).toList()) {
      for (int event : measure.events()) {
        if (entry.getValue().totalSamples(event) != 0) {
          sink.accept(new Row<>(entry.getKey(), measure, entry.getValue(), event));
        }
      }
    }
  }

  private static Map<Named, Cost> functions(Facts facts, Costs costs) {
    Map<Routine, String> names = costs.sites().routineNames();
    Map<Named, Cost> found = new LinkedHashMap<>();
    costs.routines().forEach((it, cost) -> found.put(new Named(facts, it, names.get(it)), cost));
    return found;
  }

  private static Map<Part, Cost> loops(Facts facts, Costs costs) {
    Map<Part, Cost> found = new LinkedHashMap<>();
    for (Numbered module : facts.modules()) {
      costs
          .in(module.code)
          .loops()
          .forEach(
              (it, cost) -> found.put(new Part(new Host(module, it.function()), it.index()), cost));
    }
    return found;
  }

  private static Map<Part, Cost> instructions(Facts facts, Costs costs) {
    Map<Part, Cost> found = new LinkedHashMap<>();
    for (Numbered module : facts.modules()) {
      costs
          .in(module.code)
          .rows()
          .forEach(
              (row, cost) ->
                  found.put(
                      new Part(new Host(module, module.code.code().functionOf(row)), row), cost));
    }
    return found;
  }

  private static @Nullable Long functionId(Named it) {
    return it.facts.functionId(it.routine.image().module(), it.routine.address());
  }
}
