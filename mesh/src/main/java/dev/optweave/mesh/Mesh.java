package dev.optweave.mesh;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.metis.GraphFile;
import dev.optweave.mesh.netcdf.Dimension;
import dev.optweave.mesh.netcdf.NetCdf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The cells of a simulation: an MPAS or UGRID mesh, or a bare METIS graph. */
public final class Mesh {
  private final Path path;
  private final String format;
  private final String cellDimension;
  private final @Nullable Dimension nodes;
  private final @Nullable Polygons polygons;
  private final Lazy<CellGraph> graph;
  private final double @Nullable [] depths;
  private final double @Nullable [] weights;
  private final Lazy<List<Field>> fields;

  /** The nodes are the dimension of the vertices, if fields on them are wanted. */
  Mesh(
      NetCdf file,
      String convention,
      String cellDimension,
      @Nullable Dimension nodes,
      Polygons polygons,
      Supplier<CellGraph> graph,
      double @Nullable [] depths) {
    path = file.path();
    format = convention + ", " + file.flavour();
    this.cellDimension = cellDimension;
    this.nodes = nodes;
    this.polygons = polygons;
    this.graph = new Lazy<>(graph);
    this.depths = depths == null ? null : Arrays.stream(depths).map(d -> d > 0 ? d : 0).toArray();
    weights = null;
    fields = new Lazy<>(() -> fieldsOf(file, cellDimension));
  }

  private Mesh(Path path, GraphFile file) {
    this.path = path;
    format = "METIS graph";
    cellDimension = MpasFile.CELLS;
    nodes = null;
    polygons = null;
    graph = new Lazy<>(file::graph);
    depths = null;
    weights = file.weights();
    fields = new Lazy<>(List::of);
  }

  /** Whether it is NetCDF, with a mesh or not, or looks like a graph. */
  public static boolean recognises(Path path) {
    return NetCdf.recognises(path) || GraphFile.recognises(path);
  }

  public static Mesh read(Path path, Warnings warnings) {
    if (!NetCdf.recognises(path)) {
      if (MappedFile.open(path).bytes().byteSize() == 0 || GraphFile.recognises(path)) {
        return new Mesh(path, GraphFile.read(path, warnings));
      }
      throw new InputException(path + ": is neither a NetCDF mesh nor a METIS graph");
    }
    NetCdf file = NetCdf.open(path);
    if (file.find(MpasFile.CORNERS) != null) {
      return MpasFile.read(file, warnings);
    } else if (!UgridFile.topologies(file).isEmpty()) {
      return UgridFile.read(file, warnings);
    }
    String held =
        file.dimensions().stream()
            .filter(dimension -> dimension.name().equals(MpasFile.CELLS))
            .map(cells -> "values for " + cells.length() + " cells but ")
            .findFirst()
            .orElse("");
    throw new InputException(
        ("%s: holds %sno mesh (no verticesOnCell, and no UGRID topology with faces);"
                + " list it under values in an .mpas index that names its mesh")
            .formatted(path, held));
  }

  public Path path() {
    return path;
  }

  /** In words, such as "MPAS, CDF-5". */
  public String format() {
    return format;
  }

  public int cells() {
    return polygons == null ? graph().cells() : polygons.cells();
  }

  /** Null for a bare graph. */
  public @Nullable Polygons polygons() {
    return polygons;
  }

  public Polygons requirePolygons() {
    if (polygons == null) {
      throw new InputException(path + ": is a graph, whose cells have no shapes; open its mesh");
    }
    return polygons;
  }

  public CellGraph graph() {
    return graph.get();
  }

  /** The number of vertical levels in each cell, if the file says. */
  public double @Nullable [] depths() {
    return depths;
  }

  /** The weight that a graph file gives each cell, if it does. */
  public double @Nullable [] weights() {
    return weights;
  }

  /** Those in the mesh's own file. */
  public List<Field> fields() {
    return fields.get();
  }

  /** Those in another NetCDF file, which must have as many cells. */
  public List<Field> fieldsIn(Path other) {
    NetCdf file = NetCdf.open(other);
    Dimension cells =
        file.dimensions().stream()
            .max(
                Comparator.comparing((Dimension it) -> it.name().equals(cellDimension))
                    .thenComparing(it -> it.length() == cells())
                    .thenComparingInt(Dimension::length))
            .orElseThrow(() -> new InputException(other + ": holds no values"));
    if (cells.length() != cells() && !cells.name().equals(cellDimension) && hasNodes(file)) {
      return fieldsOf(file, cellDimension);
    } else if (cells.length() != cells()) {
      throw new InputException(
          "%s: has %d cells (%s), but %s has %d; it belongs to another mesh"
              .formatted(other, cells.length(), cells.name(), path, cells()));
    }
    return fieldsOf(file, cells.name());
  }

  private List<Field> fieldsOf(NetCdf file, String cells) {
    List<Field> all = new ArrayList<>(FieldFile.read(file, cells, cells()));
    if (nodes != null) {
      FieldFile.read(file, nodes.name(), nodes.length())
          .forEach(field -> all.add(field.averagedOver(requirePolygons())));
    }
    return all;
  }

  private boolean hasNodes(NetCdf file) {
    return nodes != null && file.dimensions().contains(nodes);
  }
}
