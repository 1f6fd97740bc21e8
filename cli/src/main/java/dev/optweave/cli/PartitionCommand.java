package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Programs;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.index.MeshIndex;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.query.partition.Balance;
import dev.optweave.query.partition.Repartition;
import dev.optweave.query.partition.Repartition.Method;
import dev.optweave.query.partition.Weighting;
import dev.optweave.server.wire.Page;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Ensemble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

final class PartitionCommand implements Subcommand {
  private static final int MOST_LAYERS = 10;
  private static final int MOST_EFFORT = 100_000;

  @Override
  public Usage usage() {
    return new Usage(
            "partition",
            "MESH BLOCKS",
            Set.of(
                Option.OUTPUT,
                Option.METHOD,
                Option.LAYERS,
                Option.SEED,
                Option.EFFORT,
                Option.WEIGHTS,
                Option.NEIGHBOUR_COST,
                Option.FIT,
                Option.RANKS_PER_HOST,
                Option.BEFORE,
                Option.STEPS,
                Option.JSON,
                Option.CSV),
            """
        Divide a mesh into blocks that are balanced with their halos.
        MESH is a METIS graph, an MPAS or UGRID mesh, or an .mpas index. The part file has
        the form that gpmetis writes and MPAS reads.

        optweave partition graph.info 256 -o graph.info.part.256
        optweave partition mesh.nc 256 -o part --weights depth --ranks-per-host 64
        optweave partition mesh.nc 256 -o part --method hindsight --steps steps
        """)
        .choosing(Option.WEIGHTS, Weighting.Kind.values())
        .choosing(Option.METHOD, Method.values());
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Format format = Format.of(arguments);
    Path input = Path.of(arguments.operands().getFirst());
    Path output = Outputs.file(arguments, "partition");
    Workspace workspace = Inputs.open(List.of(input), arguments, null);
    Ensemble ensemble = workspace.subject(null).requireMesh();
    Outputs.requireOther(output, input, ensemble.mesh().path());
    Repartition request = request(arguments, ensemble);
    if (arguments.has(Option.FIT)
        && (arguments.has(Option.WEIGHTS) || arguments.has(Option.NEIGHBOUR_COST))) {
      throw arguments.error("--fit chooses the weights and the cost of a neighbour itself");
    }
    Weighting.Chosen weights =
        arguments.has(Option.FIT)
            ? Weighting.fitted(ensemble)
            : Weighting.given(
                ensemble.mesh(),
                arguments.choice(Option.WEIGHTS, Weighting.Kind.class),
                arguments.number(Option.NEIGHBOUR_COST, Integer.MAX_VALUE, 0));
    Repartition.Result result = request.run(ensemble, weights);
    write(result.partition(), output);
    if (arguments.value(Option.STEPS) instanceof String folder) {
      writeSteps(result.steps(), ensemble.mesh(), request.layers(), Path.of(folder));
    }
    format.print(
        terminal,
        result.report(),
        Page.ALL,
        workspace.warnings(),
        () -> show(result.report(), output, terminal));
  }

  private static Repartition request(Arguments arguments, Ensemble ensemble) {
    String blocks = arguments.operands().getLast();
    if (!blocks.matches("0*[1-9][0-9]{0,8}")) {
      throw arguments.error("BLOCKS is a number from 1, not '" + blocks + "'");
    }
    Method method =
        Objects.requireNonNullElse(arguments.choice(Option.METHOD, Method.class), Method.ANNEAL);
    if (arguments.has(Option.STEPS) && method != Method.HINDSIGHT) {
      throw arguments.error("only --method hindsight has steps");
    }
    return new Repartition(
        Integer.parseInt(blocks),
        method,
        arguments.number(Option.LAYERS, MOST_LAYERS, ensemble.haloLayers()),
        arguments.number(Option.SEED, Integer.MAX_VALUE, 0),
        Math.max(1, arguments.number(Option.EFFORT, MOST_EFFORT, 100)) / 100.0,
        arguments.number(Option.RANKS_PER_HOST, Integer.MAX_VALUE, 0),
        arguments.has(Option.BEFORE) ? arguments.paths(Option.BEFORE).getLast() : null,
        Programs.find(List.of("gpmetis"), System.getenv()).orElse(null));
  }

  private static void write(Partition partition, Path file) {
    AtomicFile.write(file, out -> out.write(PartFile.format(partition).getBytes(US_ASCII)));
  }

  private static void writeSteps(List<Partition> steps, Mesh mesh, int layers, Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new InputException(folder + ": can't be made a folder for the steps", e);
    }
    List<MeshIndex.Member> members = new ArrayList<>();
    for (Partition step : steps) {
      Path file = folder.resolve("step" + members.size() + ".part." + step.blocks());
      write(step, file);
      members.add(new MeshIndex.Member("step " + members.size(), file, null, List.of()));
    }
    new MeshIndex(mesh.path(), layers, members).write(folder.resolve("steps.mpas"));
  }

  private static void show(Repartition.Report report, Path output, Terminal terminal) {
    Weighting weights = report.weights();
    boolean weighted =
        weights.cellsBy() != Weighting.Kind.EQUAL
            || weights.haloShare() != 1
            || weights.perNeighbour() > 0;
    terminal.print(
        "%s cells in %s blocks, each counted with %d layers of halo"
            .formatted(
                Table.grouped(report.cells()), Table.grouped(report.blocks()), report.layers()));
    if (weights.explained() instanceof Double explained) {
      terminal.print(
          String.format(
              Locale.ROOT,
              "Fitted: cells weigh %s, a halo's %.2f times as much, and a neighbour %.1f cells. That explains %.0f%% of the variance between ranks.",
              weights.cellsBy() == Weighting.Kind.DEPTH ? "by depth" : "the same",
              weights.haloShare(),
              weights.perNeighbour(),
              100 * explained));
    }
    new Table<Balance>()
        .fixed("", Balance::stage)
        .elastic("FROM", Balance::origin)
        .amount("COSTLIEST", row -> weighted ? Table.grouped(Math.round(row.costliest())) : null)
        .number("LARGEST", Balance::largest)
        .number("MEAN", row -> Math.round(row.mean()))
        .number("SMALLEST", Balance::smallest)
        .number("HALO", Balance::halo)
        .amount(
            "BETWEEN HOSTS",
            row -> row.haloBetweenHosts() instanceof Long cells ? Table.grouped(cells) : null)
        .number("NEIGHBOURS", Balance::mostNeighbours)
        .number("SPLIT", Balance::splitBlocks)
        .amount("EMPTY", row -> row.emptyBlocks() > 0 ? Table.grouped(row.emptyBlocks()) : null)
        .lines(report.rows(), terminal.width())
        .forEach(terminal::print);
    double change = report.rows().getLast().costliest() / report.rows().getFirst().costliest() - 1;
    terminal.print(
        String.format(
            Locale.ROOT,
            "Wrote %s. Its %s block is %.1f%% %s than before.",
            output,
            weighted ? "costliest" : "largest",
            Math.abs(100 * change),
            change > 0 ? "larger" : "smaller"));
  }
}
