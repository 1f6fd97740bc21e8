package dev.optweave.mesh.netcdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a small NetCDF file of the classic flavour, without records. */
public final class ClassicWriter {
  private static final int CHAR = 2;
  private static final int INT = 4;
  private static final int DOUBLE = 6;

  private record Array(String name, int type, List<Dimension> dimensions, ByteBuffer bytes) {}

  private final Map<String, String> attributes;
  private final List<Array> arrays = new ArrayList<>();

  public ClassicWriter(Map<String, String> attributes) {
    this.attributes = new TreeMap<>(attributes);
  }

  public ClassicWriter add(String name, int[] values, Dimension... dimensions) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
    bytes.asIntBuffer().put(values);
    arrays.add(new Array(name, INT, List.of(dimensions), bytes));
    return this;
  }

  public ClassicWriter add(String name, double[] values, Dimension... dimensions) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    arrays.add(new Array(name, DOUBLE, List.of(dimensions), bytes));
    return this;
  }

  public void write(OutputStream out) throws IOException {
    out.write(header(header(0).length));
    for (Array array : arrays) {
      Channels.newChannel(out).write(array.bytes.duplicate());
    }
  }

  private byte[] header(int firstValue) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    List<Dimension> dimensions =
        arrays.stream().flatMap(array -> array.dimensions.stream()).distinct().toList();
    out.writeBytes("CDF\1");
    numbers(out, 0, ClassicFile.DIMENSIONS_TAG, dimensions.size());
    for (Dimension dimension : dimensions) {
      text(out, dimension.name());
      numbers(out, dimension.length());
    }
    numbers(out, ClassicFile.ATTRIBUTES_TAG, attributes.size());
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      text(out, attribute.getKey());
      numbers(out, CHAR);
      text(out, attribute.getValue());
    }
    numbers(out, ClassicFile.VARIABLES_TAG, arrays.size());
    int begin = firstValue;
    for (Array array : arrays) {
      text(out, array.name);
      numbers(out, array.dimensions.size());
      numbers(out, array.dimensions.stream().mapToInt(dimensions::indexOf).toArray());
      numbers(out, 0, 0, array.type, array.bytes.capacity(), begin); // It has no attributes.
      begin += array.bytes.capacity();
    }
    return bytes.toByteArray();
  }

  private static void numbers(DataOutputStream out, int... numbers) throws IOException {
    for (int number : numbers) {
      out.writeInt(number);
    }
  }

  private static void text(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
    out.write(new byte[-bytes.length & 3]);
  }
}
