package dev.optweave.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Programs;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.index.MeshIndex;
import dev.optweave.mesh.metis.GraphFile;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.mesh.partition.Annealing;
import dev.optweave.mesh.partition.CostModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An example with coasts: its two variants run on one mesh, plainly partitioned and balanced. */
public final class OceanDemo {
  private static final String COASTS = "coasts.properties";
  private static final int BLOCKS = 16;
  private static final long SEED = 1;
  private static final double EFFORT = 0.5;

  private final Demo demo;
  private final Map<String, String> environment;
  private final Path folder;
  private final Path mesh;

  public OceanDemo(Demo demo, Map<String, String> environment) {
    this.demo = demo;
    this.environment = environment;
    folder = DemoFolders.of(demo, environment);
    mesh = folder.resolve("mesh.nc");
  }

  public static boolean recognises(Demo demo) {
    return Files.exists(demo.folder().resolve(COASTS));
  }

  /** Makes the mesh and its partitions, and lists them with a run of each variant, or with none. */
  public Path index(Supplier<List<Path>> recorder, Consumer<String> progress) {
    long changed = demo.folder().resolve(COASTS).toFile().lastModified();
    if (Stream.of(mesh, folder.resolve("graph.info"), partFile(0), partFile(1))
        .anyMatch(file -> file.toFile().lastModified() < Math.max(1, changed))) {
      progress.accept("generating an ocean mesh, and two partitions into " + BLOCKS + " blocks");
      generate();
    }
    List<Path> runs = List.of();
    if (Stream.of("mpicc", "mpirun")
        .allMatch(name -> Programs.find(List.of(name), environment).isPresent())) {
      runs = recorder.get();
    } else {
      progress.accept(
          "found no MPI, so the partitions are shown without times; to measure them, load an MPI"
              + " module, or run sudo apt-get install libopenmpi-dev");
    }
    List<MeshIndex.Member> members = new ArrayList<>();
    for (int i = 0; i < demo.variants().size(); i++) {
      List<Path> values = runs.isEmpty() ? List.of() : List.of(runs.get(i));
      members.add(new MeshIndex.Member(demo.variants().get(i).name(), partFile(i), BLOCKS, values));
    }
    Path index = folder.resolve(demo.name() + ".mpas");
    new MeshIndex(mesh, Halos.USUAL_LAYERS, members).write(index);
    return index;
  }

  private void generate() {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new InputException(
          folder + ": can't be made; set $XDG_CACHE_HOME to a writable folder", e);
    }
    OceanMesh.write(new Coasts(demo.folder().resolve(COASTS)), mesh);
    CellGraph graph = Mesh.read(mesh, new Warnings()).graph();
    CostModel model = CostModel.ofCells(graph.cells());
    Partition plain = Annealing.start(graph, BLOCKS, model, SEED);
    Partition balanced = Annealing.improve(graph, plain, model, Halos.USUAL_LAYERS, SEED, EFFORT);
    write(folder.resolve("graph.info"), GraphFile.format(graph, null));
    write(partFile(0), PartFile.format(plain));
    write(partFile(1), PartFile.format(balanced));
  }

  private Path partFile(int variant) {
    return folder.resolve(demo.variants().get(variant).name() + ".part." + BLOCKS);
  }

  private static void write(Path path, String text) {
    AtomicFile.write(path, out -> out.write(text.getBytes(UTF_8)));
  }
}
