package dev.optweave.weave.mesh;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A partition of a mesh, with its halos and the rank that has each block. */
public final class Decomposition {
  /** A number that each block has, whatever runs on it. */
  public static final class Property {
    private final String name;
    private final String meaning;
    private final double[] values;

    private Property(String name, String meaning, double[] values) {
      this.name = name;
      this.meaning = meaning;
      this.values = values;
    }

    public String name() {
      return name;
    }

    public String meaning() {
      return meaning;
    }

    /** By block. */
    public double[] values() {
      return values.clone();
    }
  }

  private final Path path;
  private final Partition partition;
  private final int ranks;
  private final Lazy<Halos> halos;
  private final Lazy<List<Property>> properties;

  /** Without a number of ranks, each block has its own. */
  Decomposition(Mesh mesh, Path path, Partition partition, @Nullable Integer ranks, int layers) {
    partition.requireCells(path.toString(), mesh.cells(), mesh.path().toString());
    if (ranks != null && ranks > partition.blocks()) {
      throw new InputException(
          "%s: has %d blocks, which are too few for %d ranks"
              .formatted(path, partition.blocks(), ranks));
    }
    this.path = path;
    this.partition = partition;
    this.ranks = ranks == null ? partition.blocks() : ranks;
    halos = new Lazy<>(() -> new Halos(mesh.graph(), partition, layers));
    properties = new Lazy<>(() -> measure(mesh, layers));
  }

  /** The part file. */
  public Path path() {
    return path;
  }

  public Partition partition() {
    return partition;
  }

  public int ranks() {
    return ranks;
  }

  public int rankOf(int block) {
    return partition.rankOf(block, ranks);
  }

  /** Each block's rank's value. Ranks past the end of the array are missing, which is NaN. */
  public double[] byBlock(double[] byRank) {
    return IntStream.range(0, partition.blocks())
        .map(this::rankOf)
        .mapToDouble(rank -> rank < byRank.length ? byRank[rank] : Double.NaN)
        .toArray();
  }

  public Halos halos() {
    return halos.get();
  }

  /** Those of depth are there only if the mesh has it. */
  public List<Property> properties() {
    return properties.get();
  }

  private List<Property> measure(Mesh mesh, int layers) {
    List<Halos.Block> blocks = halos().blocks();
    List<Property> all = new ArrayList<>();
    all.add(of("total", "cells, with the halo", b -> blocks.get(b).total()));
    all.add(of("owned", "cells that it owns", b -> blocks.get(b).owned()));
    all.add(of("halo", "cells in its halo", b -> blocks.get(b).halo()));
    for (int i = 0; i < layers; i++) {
      int layer = i;
      String meaning = "cells in layer " + (i + 1) + " of its halo";
      all.add(of("halo" + (i + 1), meaning, b -> blocks.get(b).layers().get(layer)));
    }
    all.add(of("neighbours", "blocks that own its halo", b -> blocks.get(b).neighbours().size()));
    all.add(of("pieces", "connected parts of its own cells", b -> blocks.get(b).pieces()));
    if (mesh.depths() instanceof double[] depths) {
      all.add(of("depth", "mean levels of its own cells", b -> mean(depths, b)));
      all.add(
          new Property(
              "levels", "levels of all its cells, with the halo", halos().sumsWithHalo(depths)));
    }
    return List.copyOf(all);
  }

  private double mean(double[] byCell, int block) {
    return Arrays.stream(partition.cellsOf(block))
        .mapToDouble(cell -> byCell[cell])
        .average()
        .orElse(Double.NaN);
  }

  private Property of(String name, String meaning, IntToDoubleFunction value) {
    return new Property(
        name, meaning, IntStream.range(0, partition.blocks()).mapToDouble(value).toArray());
  }
}
