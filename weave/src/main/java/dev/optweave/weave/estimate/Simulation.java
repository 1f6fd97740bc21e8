package dev.optweave.weave.estimate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  /** llvm-mca's input for one numbered list. */
  static String regions(int number, List<String> instructions) {
    String body = String.join("\n", instructions) + "\n";
    return region("once" + number, body) + region("twice" + number, body + body);
  }

  private static String region(String name, String body) {
    return "# LLVM-MCA-BEGIN " + name + "\n" + body + "# LLVM-MCA-END " + name + "\n";
  }

  /**
   * The lists from {@code first} to before {@code end} that have sound figures in llvm-mca's
   * output. Null if that is no report at all.
   */
  static @Nullable Map<Integer, Simulation> read(String output, int first, int end) {
    JsonNode report;
    try {
      report = new ObjectMapper().readTree(output);
    } catch (JacksonException _) {
      return null;
    }
    if (!report.has("CodeRegions")) {
      return null;
    }
    Map<String, JsonNode> regions = new HashMap<>();
    report.path("CodeRegions").forEach(region -> regions.put(region.path("Name").asText(), region));
    Map<Integer, Simulation> runs = new HashMap<>();
    for (int i = first; i < end; i++) {
      if (regions.get("once" + i) instanceof JsonNode once
          && regions.get("twice" + i) instanceof JsonNode twice) {
        runs.put(i, of(once, twice, report.path("TargetInfo").path("Resources")));
      }
    }
    runs.values().removeIf(run -> !run.isSound());
    return runs;
  }

  private boolean isSound() {
    return Double.isFinite(cycles + microOps) && throughput > 0 && dispatchWidth > 0;
  }

  /** The difference between two runs leaves out the cycles that fill the pipeline. */
  private static Simulation of(JsonNode once, JsonNode twice, JsonNode units) {
    JsonNode summary = once.path("SummaryView");
    double iterations = summary.path("Iterations").asDouble();
    double extra =
        twice.path("SummaryView").path("TotalCycles").asDouble()
            - summary.path("TotalCycles").asDouble();
    int instructions = once.path("Instructions").size();
    List<Use> uses = new ArrayList<>();
    for (JsonNode use : once.path("ResourcePressureView").path("ResourcePressureInfo")) {
      int instruction = use.path("InstructionIndex").asInt();
      if (instruction >= 0 && instruction < instructions) { // The last row holds the sums.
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
