package dev.optweave.query.export;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.mesh.Polygons;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** VTK's XML format for unstructured grids, with compressed arrays in line. */
final class Vtu {
  private static final byte EMPTY_CELL = 0;
  private static final byte POLYGON = 7;

  private record Place(int vertex, double x, double y) {}

  private final Polygons polygons;
  private final Map<String, Supplier<double[]>> arrays;

  /** The arrays have a value for each cell. */
  Vtu(Polygons polygons, Map<String, Supplier<double[]>> arrays) {
    this.polygons = polygons;
    this.arrays = arrays;
  }

  void write(OutputStream out) throws IOException {
    List<Place> places = new ArrayList<>();
    int[] connectivity = connect(places);
    text(
        out,
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian" \
        header_type="UInt64" compressor="vtkZLibDataCompressor">
        <UnstructuredGrid>
        <Piece NumberOfPoints="%s" NumberOfCells="%s">
        <Points>
        """
            .formatted(places.size(), polygons.cells()));
    double[] points = places.stream().flatMapToDouble(it -> Arrays.stream(inSpace(it))).toArray();
    array(out, "type=\"Float64\" Name=\"Points\" NumberOfComponents=\"3\"", bytes(points));
    text(out, "</Points>\n<Cells>\n");
    int[] ends = IntStream.range(0, polygons.cells()).map(polygons::endCorner).toArray();
    byte[] types = new byte[ends.length];
    for (int cell = 0; cell < types.length; cell++) {
      types[cell] = ends[cell] > polygons.firstCorner(cell) ? POLYGON : EMPTY_CELL;
    }
    array(out, "type=\"Int32\" Name=\"connectivity\"", bytes(connectivity));
    array(out, "type=\"Int32\" Name=\"offsets\"", bytes(ends));
    array(out, "type=\"UInt8\" Name=\"types\"", types);
    text(out, "</Cells>\n<CellData>\n");
    for (Map.Entry<String, Supplier<double[]>> array : arrays.entrySet()) {
      String name = escaped(array.getKey());
      array(out, "type=\"Float64\" Name=\"" + name + "\"", bytes(array.getValue().get()));
    }
    text(out, "</CellData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
  }

  /** The point of each corner. A vertex at a period's edge is a point on each side of it. */
  private int[] connect(List<Place> places) {
    Map<Place, Integer> numbers = new HashMap<>();
    int[] points = new int[polygons.corners()];
    for (int cell = 0; cell < polygons.cells(); cell++) {
      for (int corner = polygons.firstCorner(cell); corner < polygons.endCorner(cell); corner++) {
        Place place =
            new Place(
                polygons.vertex(corner),
                polygons.cornerX(cell, corner),
                polygons.cornerY(cell, corner));
        points[corner] = numbers.computeIfAbsent(place, _ -> places.size());
        if (points[corner] == places.size()) {
          places.add(place);
        }
      }
    }
    return points;
  }

  private double[] inSpace(Place place) {
    if (!(polygons.surface() instanceof Polygons.Sphere(double radius))) {
      return new double[] {place.x, place.y, 0};
    }
    double longitude = Math.toRadians(place.x);
    double latitude = Math.toRadians(place.y);
    double fromAxis = radius * Math.cos(latitude);
    return new double[] {
      fromAxis * Math.cos(longitude), fromAxis * Math.sin(longitude), radius * Math.sin(latitude)
    };
  }

  /** One compressed block. Its sizes come first, and are encoded apart from it. */
  private static void array(OutputStream out, String attributes, byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        OutputStream packer = new DeflaterOutputStream(packed, deflater)) {
      packer.write(bytes);
    }
    ByteBuffer sizes = ByteBuffer.allocate(4 * Long.BYTES).order(LITTLE_ENDIAN);
    sizes.putLong(1).putLong(bytes.length).putLong(bytes.length).putLong(packed.size());
    text(out, "<DataArray " + attributes + " format=\"binary\">");
    out.write(Base64.getEncoder().encode(sizes.array()));
    out.write(Base64.getEncoder().encode(packed.toByteArray()));
    text(out, "</DataArray>\n");
  }

  private static byte[] bytes(double[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES).order(LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(values);
    return bytes.array();
  }

  private static byte[] bytes(int[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES).order(LITTLE_ENDIAN);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  /** VTK takes the first > after a tag's start for its end, even within quotes. */
  private static String escaped(String name) {
    return name.replaceAll("[\\p{Cntrl}\\x{fffe}\\x{ffff}]", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  private static void text(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }
}
