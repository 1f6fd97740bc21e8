package dev.optweave.mesh.netcdf;

import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import io.jhdf.filter.DeflatePipelineFilter;
import io.jhdf.filter.FilterManager;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Takes the place of the library's deflate filter, which unpacks a chunk to any size. */
final class BoundedChunks extends DeflatePipelineFilter {
  private static final int MOST_MEBIBYTES = 1024;

  /** For what other filters add before this one, such as a checksum. */
  private static final int SPARE_BYTES = 4096;

  private static final BoundedChunks FILTER = new BoundedChunks();

  static {
    FilterManager.addFilter(FILTER);
  }

  /** A filter is global, and is not told whose chunk it gets. So one dataset is read at a time. */
  private volatile int mostBytes = MOST_MEBIBYTES << 20;

  private BoundedChunks() {}

  /** Reads from a dataset, none of whose chunks may unpack to more than the size it declares. */
  static synchronized <T> T read(Dataset dataset, Supplier<T> reading) {
    int[] shape = dataset instanceof ChunkedDataset it ? it.getChunkDimensions() : new int[0];
    double bytes =
        Arrays.stream(shape)
            .asDoubleStream()
            .reduce(dataset.getDataType().getSize(), (a, b) -> a * b);
    if (bytes < 0 || bytes > MOST_MEBIBYTES << 20) {
      throw new HdfException(
          "%s has chunks of more than %d MiB; make smaller ones with nccopy -c"
              .formatted(dataset.getName(), MOST_MEBIBYTES));
    }
    FILTER.mostBytes = (int) bytes + SPARE_BYTES;
    try {
      return reading.get();
    } finally {
      FILTER.mostBytes = MOST_MEBIBYTES << 20;
    }
  }

  @Override
  public byte[] decode(byte[] packed, int[] settings) {
    try (Inflater inflater = new Inflater();
        InputStream in =
            new InflaterInputStream(new ByteArrayInputStream(packed), inflater, 1 << 16)) {
      byte[] bytes = in.readNBytes(mostBytes);
      if (in.read() >= 0) {
        throw new HdfException("a chunk decompresses to more than its size");
      }
      return bytes;
    } catch (IOException e) {
      throw new HdfException("a chunk can't be decompressed", e);
    }
  }
}
