package dev.optweave.weave.estimate;

import dev.optweave.binary.isa.Operation;
import dev.optweave.weave.estimate.Simulation.Use;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Says in plain words what holds a simulated loop back. */
final class Limit {
  /** A loop that is this much slower than its busiest unit explains is waiting for results. */
  private static final double WAITING = 1.2;

  private Limit() {}

  static String of(Simulation run, Body body, Cpu cpu) {
    Map.Entry<String, Double> busiest = heaviest(run.uses(), Use::unit);
    if (run.cycles() > WAITING * Math.max(run.throughput(), busiest.getValue())) {
      return cpu.isInOrder()
          ? "waiting for results, as this CPU runs instructions in order"
          : "a loop-carried dependence chain";
    }
    if (run.microOps() / run.dispatchWidth() > busiest.getValue()) {
      return "the dispatch width (%d micro-operations a cycle)".formatted(run.dispatchWidth());
    }
    String unit = busiest.getKey();
    // The units of a group are told apart by a dot and a control character.
    String name = unit.replaceFirst("(?s)\\..*", "");
    if (run.instructions() != body.operations.size()) {
      return "the unit " + name; // Which instruction is which has been lost.
    }
    List<Use> uses = run.uses().stream().filter(use -> use.unit().equals(unit)).toList();
    boolean isMemoryUnit = cpu.isMemoryUnit(unit);
    String work =
        heaviest(uses, use -> work(body.operations.get(use.instruction()), isMemoryUnit)).getKey();
    return "%s (%s)".formatted(work, name);
  }

  private static Map.Entry<String, Double> heaviest(List<Use> uses, Function<Use, String> key) {
    Map<String, Double> cycles = new TreeMap<>();
    uses.forEach(use -> cycles.merge(key.apply(use), use.cycles(), Double::sum));
    return cycles.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry("", 0.0));
  }

  private static String work(Operation operation, boolean isMemoryUnit) {
    Operation.Access memory = operation.memory();
    if (memory != null
        && operation.category() != Operation.Category.GATHER
        && (isMemoryUnit || operation.category() == Operation.Category.MOVE)) {
      return memory.writes() ? "stores" : "loads";
    }
    return switch (operation.category()) {
      case DIVIDE -> "the divider";
      case GATHER -> "gathers and scatters";
      case SHUFFLE -> "shuffles";
      case CONVERT -> "conversions";
      case BRANCH -> "branches";
      case PREFETCH -> "prefetches";
      default ->
          operation.floatingPoint()
              ? "the floating-point pipes"
              : operation.packed() ? "the vector pipes" : "the integer pipes";
    };
  }
}
