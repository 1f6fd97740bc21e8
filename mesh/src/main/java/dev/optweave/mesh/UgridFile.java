package dev.optweave.mesh;

import dev.optweave.core.Warnings;
import dev.optweave.mesh.netcdf.Attributes;
import dev.optweave.mesh.netcdf.NetCdf;
import dev.optweave.mesh.netcdf.Variable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a two-dimensional mesh that follows the UGRID conventions. Its faces are the cells. */
final class UgridFile {
  private static final String CORNERS = "face_node_connectivity";

  private UgridFile() {}

  /** The variables that describe a mesh with faces. */
  static List<Variable> topologies(NetCdf file) {
    return file.variables().stream()
        .filter(it -> it.attributes().text("cf_role").equals("mesh_topology"))
        .filter(it -> file.find(it.attributes().text(CORNERS)) != null)
        .toList();
  }

  static Mesh read(NetCdf file, Warnings warnings) {
    Variable topology = topologies(file).getFirst();
    if (topologies(file).size() > 1) {
      warnings.add(
          "files with several meshes",
          file.path() + ": holds several meshes; only " + topology.name() + " is read");
    }
    Variable corners = file.require(topology.attributes().text(CORNERS));
    String faces = topology.attributes().text("face_dimension");
    if (faces.isEmpty() && !corners.dimensions().isEmpty()) {
      faces = corners.dimensions().getFirst().name();
    }
    String[] names = topology.attributes().text("node_coordinates").split("\\s+", -1);
    if (names.length < 2) {
      throw topology.error("doesn't name two node_coordinates");
    }
    boolean swapped = isAxis(file.require(names[0]), "latitude", "north", "projection_y");
    Variable x = file.require(names[swapped ? 1 : 0]);
    Variable y = file.require(names[swapped ? 0 : 1]);
    boolean onSphere = isAxis(x, "longitude", "degree", "radian");
    Points nodes =
        onSphere
            ? Points.onSphere(x, y, isAxis(x, "radian") ? Math.toDegrees(1) : 1)
            : Points.onPlane(x, y);
    CornerTable table = new CornerTable(corners, faces);
    Polygons polygons =
        table.polygons(
            onSphere ? new Polygons.Sphere(1) : new Polygons.Plane(0, 0),
            nodes,
            null,
            firstNode(corners, table, nodes.size(), warnings),
            null,
            warnings);
    return new Mesh(
        file,
        "UGRID",
        faces,
        x.dimensions().getLast(),
        polygons,
        polygons::sharedSides,
        depths(file, faces));
  }

  private static boolean isAxis(Variable variable, String... words) {
    Attributes attributes = variable.attributes();
    String said = attributes.text("standard_name") + " " + attributes.text("units");
    return List.of(words).stream().anyMatch(said.toLowerCase(Locale.ROOT)::contains);
  }

  private static int firstNode(Variable corners, CornerTable table, int nodes, Warnings warnings) {
    double declared = corners.attributes().number("start_index", Double.NaN);
    if (Double.isNaN(declared) && table.contains(nodes) && !table.contains(0)) {
      warnings.add(
          "meshes without a start index",
          "%s: %s has no start_index; it is taken to count from 1, as it ends at %d"
              .formatted(corners.file(), corners.name(), nodes));
      return 1;
    }
    return (int) declared;
  }

  /** The conventions have no name for the levels of a column. This is FESOM's. */
  private static double @Nullable [] depths(NetCdf file, String faces) {
    return file.find("nlevels") instanceof Variable levels
            && levels.dimensions().size() == 1
            && levels.axisOf(faces) == 0
        ? levels.values()
        : null;
  }
}
