package dev.optweave.trace.column;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Some rows of a column, as unsigned distances from the least of them. */
abstract sealed class Block {
  static final Block ZEROS = new Constant(0);

  abstract long get(int row);

  /** The bytes that a row takes where values lie this far apart, taken as unsigned. */
  static int width(long spread) {
    if (spread >>> Integer.SIZE != 0) {
      return Long.BYTES;
    }
    return spread == 0 ? 0 : spread >>> Character.SIZE == 0 ? Character.BYTES : Integer.BYTES;
  }

  static Block inHeap(Cells cells, long least, int width) {
    return switch (width) {
      case 0 -> new Constant(least);
      case Character.BYTES -> new Narrow(cells, least);
      case Integer.BYTES -> new Medium(cells, least);
      default -> new Wide(cells);
    };
  }

  private static final class Constant extends Block {
    private final long value;

    Constant(long value) {
      this.value = value;
    }

    @Override
    long get(int row) {
      return value;
    }
  }

  private static final class Narrow extends Block {
    private final long least;
    private final char[] distances;

    Narrow(Cells cells, long least) {
      char[] packed = new char[cells.count()];
      for (int row = 0; row < packed.length; row++) {
        packed[row] = (char) (cells.get(row) - least);
      }
      this.least = least;
      this.distances = packed;
    }

    @Override
    long get(int row) {
      return least + distances[row];
    }
  }

  private static final class Medium extends Block {
    private final long least;
    private final int[] distances;

    Medium(Cells cells, long least) {
      int[] packed = new int[cells.count()];
      for (int row = 0; row < packed.length; row++) {
        packed[row] = (int) (cells.get(row) - least);
      }
      this.least = least;
      this.distances = packed;
    }

    @Override
    long get(int row) {
      return least + Integer.toUnsignedLong(distances[row]);
    }
  }

  private static final class Wide extends Block {
    private final long[] values;

    Wide(Cells cells) {
      values = new long[cells.count()];
      Arrays.setAll(values, cells::get);
    }

    @Override
    long get(int row) {
      return values[row];
    }
  }

  /** Rows in a mapped file, in the machine's byte order. */
  static final class Mapped extends Block {
    private final MemorySegment bytes;
    private final long least;
    private final int width;

    Mapped(MemorySegment bytes, long least, int width) {
      this.bytes = bytes;
      this.least = least;
      this.width = width;
    }

    /** The bytes that such a block reads. */
    static ByteBuffer encode(Cells cells, long least, int width) {
      ByteBuffer bytes = ByteBuffer.allocate(cells.count() * width).order(ByteOrder.nativeOrder());
      for (int row = 0; row < cells.count(); row++) {
        long distance = cells.get(row) - least;
        switch (width) {
          case Character.BYTES -> bytes.putChar((char) distance);
          case Integer.BYTES -> bytes.putInt((int) distance);
          default -> bytes.putLong(distance);
        }
      }
      return bytes.flip();
    }

    @Override
    long get(int row) {
      return least
          + switch (width) {
            case Character.BYTES -> bytes.getAtIndex(ValueLayout.JAVA_CHAR_UNALIGNED, row);
            case Integer.BYTES ->
                Integer.toUnsignedLong(bytes.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row));
            default -> bytes.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row);
          };
    }
  }
}
