package dev.optweave.mesh.netcdf;

import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads NetCDF-4, which is HDF5 with a dimension scale for each dimension. */
final class Hdf5File {
  private static final String BARE_DIMENSION = "This is a netCDF dimension but not a netCDF var";

  /** A variable up to this size is unpacked whole, which is much faster than line by line. */
  private static final long MOST_VALUES_AT_ONCE = 1 << 25;

  /** Deflate packs about 1,000 to 1 at best. A longer line has a damaged length. */
  private static final long MOST_VALUES_PER_BYTE = 1024;

  private record Unpacked(String name, Object values) {}

  private final Path path;
  private final MemorySegment bytes;
  private SoftReference<@Nullable Unpacked> last = new SoftReference<>(null);

  private Hdf5File(Path path) {
    this.path = path;
    bytes = MappedFile.open(path).bytes();
  }

  static NetCdf read(Path path) {
    Hdf5File reader = new Hdf5File(path);
    return reader.with(reader::header);
  }

  /** Each read opens the file anew, so that a workspace holds no descriptor. */
  private <T> T with(Function<HdfFile, T> reading) {
    try (HdfFile file = open()) {
      return reading.apply(file);
    } catch (InputException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // The library trusts the lengths and links in the file.
      String reason = e.getMessage() == null ? "it is damaged" : e.getMessage();
      throw new InputException(
          path + ": can't be read as NetCDF-4: " + reason.lines().findFirst().orElse(""), e);
    }
  }

  /** From a channel, the library allocates any length that the file claims, up to 2 GiB. */
  private HdfFile open() {
    return bytes.byteSize() < Integer.MAX_VALUE - 8
        ? HdfFile.fromByteBuffer(bytes.asByteBuffer())
        : new HdfFile(path);
  }

  private NetCdf header(HdfFile file) {
    List<Dataset> datasets =
        file.getChildren().values().stream()
            .filter(Dataset.class::isInstance)
            .map(Dataset.class::cast)
            .toList();
    Map<Long, String> names =
        datasets.stream().collect(Collectors.toMap(Node::getAddress, Node::getName, (a, _) -> a));
    List<Variable> variables = new ArrayList<>();
    for (Dataset dataset : datasets) {
      Attributes attributes = attributes(dataset);
      if (!attributes.text("NAME").startsWith(BARE_DIMENSION)) {
        String name = dataset.getName();
        variables.add(
            new Variable(
                path,
                name,
                dimensions(dataset, names),
                attributes,
                dataset.getJavaType() == String.class || dataset.isCompound(),
                (axis, at) -> with(again -> boundedLine(again.getDatasetByPath(name), axis, at))));
      }
    }
    return new NetCdf(path, "NetCDF-4", attributes(file), variables);
  }

  /** A coordinate variable lists no scale, because it is the scale of its own dimension. */
  private static List<Dimension> dimensions(Dataset dataset, Map<Long, String> names) {
    Attribute list = dataset.getAttribute("DIMENSION_LIST");
    int[] lengths = dataset.getDimensions();
    List<Dimension> dimensions = new ArrayList<>();
    for (int axis = 0; axis < lengths.length; axis++) {
      String name = axis == 0 ? dataset.getName() : dataset.getName() + axis;
      if (list != null && first(Array.get(list.getData(), axis)) instanceof Long address) {
        name = names.getOrDefault(address, name);
      }
      dimensions.add(new Dimension(name, lengths[axis], dataset.getMaxSize()[axis] < 0));
    }
    return dimensions;
  }

  private static Attributes attributes(Node node) {
    Map<String, Object> values = new HashMap<>();
    node.getAttributes()
        .forEach(
            (name, attribute) -> {
              if (!name.endsWith("_LIST") && !attribute.isEmpty()) {
                switch (first(attribute.getData())) {
                  case Number number -> values.put(name, number.doubleValue());
                  case String text -> values.put(name, text);
                  case null, default -> {}
                }
              }
            });
    return new Attributes(values);
  }

  private static @Nullable Object first(@Nullable Object data) {
    if (data == null || !data.getClass().isArray()) {
      return data;
    }
    return Array.getLength(data) == 0 ? null : Array.get(data, 0);
  }

  private double[] boundedLine(Dataset dataset, int axis, int[] at) {
    return BoundedChunks.read(dataset, () -> line(dataset, axis, at));
  }

  private synchronized double[] line(Dataset dataset, int axis, int[] at) {
    int[] lengths = dataset.getDimensions();
    long mostValues = dataset.getHdfFile().size() * MOST_VALUES_PER_BYTE;
    if (lengths[axis] > mostValues) {
      throw new InputException(
          "%s: is damaged: %s can't hold %d values"
              .formatted(path, dataset.getName(), lengths[axis]));
    }
    double[] values = new double[lengths[axis]];
    if (dataset.isEmpty() || dataset.getStorageInBytes() == 0) { // It was never written.
      Arrays.fill(values, Double.NaN);
    } else if (dataset.getSize() > Math.min(MOST_VALUES_AT_ONCE, mostValues)) {
      int[] shape = new int[at.length];
      Arrays.setAll(shape, i -> i == axis ? lengths[i] : 1);
      Object slice = dataset.getData(Arrays.stream(at).asLongStream().toArray(), shape);
      Arrays.setAll(values, i -> nested(slice, at.length, axis, i));
    } else {
      Object flat = unpack(dataset);
      int start = 0;
      int stride = 1;
      for (int i = 0; i < at.length; i++) {
        start = start * lengths[i] + at[i];
        stride *= i > axis ? lengths[i] : 1;
      }
      for (int i = 0; i < values.length; i++) {
        values[i] = number(flat, start + i * stride);
      }
    }
    if (dataset instanceof ChunkedDataset chunked && dataset.getStorageInBytes() > 0) {
      markUnwritten(chunked, axis, at, values);
    }
    return values;
  }

  /** The library reads zeros from a chunk that was never written, as after a crashed run. */
  private static void markUnwritten(ChunkedDataset dataset, int axis, int[] at, double[] values) {
    int[] sizes = dataset.getChunkDimensions();
    int[] chunk = new int[at.length];
    Arrays.setAll(chunk, i -> at[i] - at[i] % sizes[i]);
    for (long from = 0; from < values.length; from += Math.max(1, sizes[axis])) {
      chunk[axis] = (int) from;
      try {
        dataset.getRawChunkBuffer(chunk);
      } catch (HdfException _) {
        int to = (int) Math.min(from + sizes[axis], values.length);
        Arrays.fill(values, chunk[axis], to, Double.NaN);
      }
    }
  }

  private Object unpack(Dataset dataset) {
    Unpacked known = last.get();
    if (known == null || !known.name.equals(dataset.getName())) {
      known = new Unpacked(dataset.getName(), dataset.getDataFlat());
      last = new SoftReference<>(known);
    }
    return known.values;
  }

  private static double nested(Object slice, int rank, int axis, int index) {
    Object inner = slice;
    for (int i = 0; i < rank - 1; i++) {
      inner = Array.get(inner, i == axis ? index : 0);
    }
    return number(inner, axis == rank - 1 ? index : 0);
  }

  private static double number(Object array, int index) {
    return switch (array) {
      case int[] values -> values[index];
      case double[] values -> values[index];
      case float[] values -> values[index];
      case String[] characters -> characters[index].isEmpty() ? 0 : characters[index].charAt(0);
      default -> ((Number) Array.get(array, index)).doubleValue();
    };
  }
}
