package dev.optweave.mesh.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import dev.optweave.mesh.Grids;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.metis.GraphFile;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitioningTest {
  @Property(seed = "1", tries = 30)
  void everyBlockIsOnePieceAndTheCostliestIsNoWorseThanAtTheStart(@ForAll long seed) {
    Random random = new Random(seed);
    CellGraph graph = Grids.hexagons(1 + random.nextInt(25), 1 + random.nextInt(25), random);
    int blocks = 1 + random.nextInt(Math.min(graph.cells(), 30));
    int layers = random.nextInt(4);
    CostModel model =
        new CostModel(random.doubles(graph.cells(), 1, 5).toArray(), random.nextDouble(), 0);
    Partition start = Annealing.start(graph, blocks, model, seed);
    Partition end = Annealing.improve(graph, start, model, layers, seed, 0.005);
    Halos halos = new Halos(graph, end, layers);
    assertThat(halos.blocks()).hasSize(blocks).allMatch(block -> block.pieces() == 1);
    assertThat(highest(model, halos))
        .isLessThan(highest(model, new Halos(graph, start, layers)) + 0.1);
    assertThat(Annealing.improve(graph, start, model, layers, seed, 0.005).owners())
        .isEqualTo(end.owners());
  }

  @Test
  void cellsWithoutNeighboursAreStillDealtOut() {
    CellGraph graph = CellGraph.of(12, new IntList());
    CostModel model = CostModel.ofCells(12);
    Partition end = Annealing.improve(graph, Annealing.start(graph, 4, model, 0), model, 3, 0, 1);
    assertThat(new Halos(graph, end, 3).blocks())
        .extracting(Halos.Block::total)
        .containsExactly(3, 3, 3, 3);
  }

  @Test
  void hindsightStartsFromGpmetisAndAnnealingBeatsItsBestStep(@TempDir Path folder) {
    CellGraph graph = Grids.hexagons(70, 70, new Random(1));
    CostModel model = CostModel.ofCells(graph.cells());
    Shell shell = new Shell(folder);
    shell.write(
        "g", GraphFile.format(graph, IntStream.range(0, graph.cells()).map(_ -> 1).toArray()));
    Path gpmetis = Path.of(shell.run("gpmetis g 16 >log; command -v gpmetis").strip());

    List<Partition> steps = Hindsight.steps(gpmetis, graph, 16, model, 3, 0, 8);
    int[] largest = steps.stream().mapToInt(step -> new Halos(graph, step, 3).largest()).toArray();
    int best = Arrays.stream(largest).min().orElseThrow();
    assertThat(steps.getFirst().owners())
        .isEqualTo(PartFile.read(shell.path("g.part.16")).owners());
    assertThat(best).isLessThan(largest[0]);
    Partition ours =
        Annealing.improve(graph, Annealing.start(graph, 16, model, 0), model, 3, 0, 0.3);
    assertThat(new Halos(graph, ours, 3).largest()).isLessThan(best);
  }

  @Test
  void renumberingPutsStripesBesideTheirNeighbours() {
    Partition dealt = new Partition(IntStream.range(0, 80).map(cell -> cell % 8 * 5 % 8).toArray());
    CellGraph graph = Grids.squares(8, 10);
    Hosts hosts = new Hosts(new Halos(graph, dealt, 1), 4);
    assertThat(hosts.haloBetween()).isGreaterThan(60);
    assertThat(new Hosts(new Halos(graph, hosts.renumbered(), 1), 4).haloBetween()).isEqualTo(20);
  }

  @Test
  void aFitFindsTheModelThatMadeTheTimes() {
    Random random = new Random(2);
    CellGraph graph = Grids.hexagons(60, 60, random);
    double[] depths =
        IntStream.range(0, graph.cells()).mapToDouble(cell -> 1 + cell % 60).toArray();
    Halos halos =
        new Halos(graph, Annealing.start(graph, 40, CostModel.ofCells(graph.cells()), 0), 2);
    double[] times =
        Arrays.stream(new CostModel(depths, 0.4, 6).costs(halos))
            .map(cost -> cost * 1e-3 + random.nextGaussian() * 1e-4)
            .toArray();
    times[3] = Double.NaN;
    Fit fit = Fit.of(halos, times, depths).orElseThrow();
    assertThat(fit.byDepth()).isTrue();
    assertThat(fit.model().haloShare()).isBetween(0.38, 0.42);
    assertThat(fit.model().perNeighbour()).isBetween(5.8, 6.2);
    assertThat(fit.explained()).isGreaterThan(0.99);
  }

  private static double highest(CostModel model, Halos halos) {
    return Arrays.stream(model.costs(halos)).max().orElseThrow();
  }
}
