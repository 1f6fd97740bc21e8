package dev.optweave.weave.estimate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/**
 * What llvm-mca says of one run through a list of instructions that is repeated.
 *
 * @param throughput the cycles that it would take if no instruction waited for another
 * @param instructions how many of the list it understood
 */
record Simulation(
    double cycles,
    double throughput,
    double microOps,
    int dispatchWidth,
    int instructions,
    List<Use> uses) {

  /** An instruction keeps one unit of the CPU busy for some cycles. */
  record Use(int instruction, String unit, double cycles) {}

  /** The difference between two runs leaves out the cycles that fill the pipeline. */
  static Simulation of(JsonNode once, JsonNode twice, JsonNode units) {
    JsonNode summary = once.path("SummaryView");
    double iterations = summary.path("Iterations").asDouble();
    double extra =
        twice.path("SummaryView").path("TotalCycles").asDouble()
            - summary.path("TotalCycles").asDouble();
    int instructions = once.path("Instructions").size();
    List<Use> uses = new ArrayList<>();
    for (JsonNode use : once.path("ResourcePressureView").path("ResourcePressureInfo")) {
      int instruction = use.path("InstructionIndex").asInt();
      if (instruction < instructions) { // The last row holds the sums.
        String unit = units.path(use.path("ResourceIndex").asInt()).asText();
        uses.add(new Use(instruction, unit, use.path("ResourceUsage").asDouble()));
      }
    }
    double throughput = summary.path("BlockRThroughput").asDouble();
    return new Simulation(
        Math.max(extra / iterations, throughput),
        throughput,
        summary.path("TotaluOps").asDouble() / iterations,
        summary.path("DispatchWidth").asInt(),
        instructions,
        uses);
  }
}
