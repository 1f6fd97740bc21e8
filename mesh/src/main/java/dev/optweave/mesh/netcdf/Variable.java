package dev.optweave.mesh.netcdf;

import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.List;

/** An array in a NetCDF file. Its values are read when they are asked for, a line at a time. */
public record Variable(
    Path file,
    String name,
    List<Dimension> dimensions,
    Attributes attributes,
    boolean isText,
    Storage storage) {
  /** The library's default fill for floats lies above this, as does MPAS-Ocean's -1e34. */
  private static final double HUGE = 9e33;

  private static final double DEFAULT_INT_FILL = -2147483647;

  /** Where the values are. */
  public interface Storage {
    /** All values along an axis, at given indexes of the others. That of the axis itself is 0. */
    double[] line(int axis, int[] at);
  }

  /** The place of a dimension among its own, or -1. */
  public int axisOf(String dimension) {
    return dimensions.stream().map(Dimension::name).toList().indexOf(dimension);
  }

  public boolean isEmpty() {
    return dimensions.stream().anyMatch(dimension -> dimension.length() == 0);
  }

  /** The values along its last dimension, at the start of any others. */
  public double[] values() {
    if (dimensions.isEmpty()) {
      throw error("is a single value, not an array");
    }
    return line(dimensions.size() - 1, new int[dimensions.size()]);
  }

  /** As {@link Storage#line}, unpacked, and with NaN for what is missing (CF 2.5.1 and 8.1). */
  public double[] line(int axis, int[] at) {
    if (isEmpty()) {
      throw error("holds no values");
    }
    double fill = attributes.number("_FillValue", DEFAULT_INT_FILL);
    double missing = attributes.number("missing_value", Double.NaN);
    double scale = attributes.number("scale_factor", 1);
    double offset = attributes.number("add_offset", 0);
    double[] values = storage.line(axis, at);
    for (int i = 0; i < values.length; i++) {
      boolean absent = values[i] == fill || values[i] == missing || Math.abs(values[i]) > HUGE;
      values[i] = absent ? Double.NaN : values[i] * scale + offset;
    }
    return values;
  }

  /** The columns of a table with a row for each index of a dimension, transposed or not. */
  public double[][] columns(String rows, int mostColumns) {
    int axis = axisOf(rows);
    int across = dimensions.size() - (axis == dimensions.size() - 1 ? 2 : 1);
    if (axis < 0 || across < 0) {
      throw error("is no table over the dimension " + rows);
    } else if (dimensions.get(across).length() > mostColumns || isEmpty()) {
      throw error(
          "has %d rows of %d entries"
              .formatted(dimensions.get(axis).length(), dimensions.get(across).length()));
    }
    double[][] columns = new double[dimensions.get(across).length()][];
    for (int column = 0; column < columns.length; column++) {
      int[] at = new int[dimensions.size()];
      at[across] = column;
      columns[column] = line(axis, at);
    }
    return columns;
  }

  /** One row of a table of characters. */
  public String text(int row) {
    StringBuilder text = new StringBuilder();
    for (double code : storage.line(1, new int[] {row, 0})) {
      text.append((char) ((int) code & 0xff));
    }
    return text.toString().trim();
  }

  /** For the caller to throw. */
  public InputException error(String problem) {
    return new InputException(file + ": " + name + " " + problem);
  }
}
