package dev.optweave.mesh.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.metis.GraphFile;
import dev.optweave.mesh.metis.PartFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The iteration of Huck and others: gpmetis partitions again and again, each time with every cell
 * weighted by what its last block cost with its halo. The steps don't improve steadily.
 */
public final class Hindsight {
  /** The weights must sum to less than this, since METIS counts in 32 bits. */
  private static final double MOST_WEIGHT = 1 << 30;

  private Hindsight() {}

  /** The first is what gpmetis makes by itself. With the seed 0, it takes its usual one. */
  public static List<Partition> steps(
      Path gpmetis,
      CellGraph graph,
      int blocks,
      CostModel model,
      int layers,
      long seed,
      int count) {
    if (blocks == 1) { // Which gpmetis refuses.
      return List.of(new Partition(new int[graph.cells()]));
    }
    double[] own = model.weightsOf(IntStream.range(0, graph.cells()).toArray());
    double[] weights = own.clone();
    List<Partition> steps = new ArrayList<>();
    while (steps.size() < count) {
      Partition step = run(gpmetis, graph, wholeNumbers(weights), blocks, seed);
      steps.add(step);
      double[] costs = model.costs(new Halos(graph, step, layers));
      Arrays.setAll(weights, cell -> own[cell] * costs[step.blockOf(cell)]);
    }
    return steps;
  }

  /** Whole weights stay as they are, and others are scaled up so that rounding loses little. */
  private static int[] wholeNumbers(double[] weights) {
    boolean whole = Arrays.stream(weights).allMatch(weight -> weight == Math.rint(weight));
    double scale = Math.min(whole ? 1 : 100, MOST_WEIGHT / Arrays.stream(weights).sum());
    return Arrays.stream(weights).mapToInt(weight -> (int) Math.round(weight * scale)).toArray();
  }

  private static Partition run(
      Path gpmetis, CellGraph graph, int[] weights, int blocks, long seed) {
    try {
      Path input = Files.createTempFile("optweave", ".graph");
      Path output = Path.of(input + ".part." + blocks);
      try {
        Files.writeString(input, GraphFile.format(graph, weights));
        Process process =
            new ProcessBuilder(
                    gpmetis.toString(),
                    "-seed=" + (seed == 0 ? -1 : seed),
                    input.toString(),
                    Integer.toString(blocks))
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0 || !Files.exists(output)) {
          throw new InputException(
              gpmetis + ": failed: " + said.substring(said.lastIndexOf('\n') + 1));
        }
        return new Partition(PartFile.read(output).owners(), blocks);
      } finally {
        Files.deleteIfExists(output);
        Files.delete(input);
      }
    } catch (IOException e) {
      throw new InputException(gpmetis + ": can't be run: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for gpmetis", e);
    }
  }
}
