package dev.optweave.mesh;

import dev.optweave.mesh.netcdf.Variable;
import java.util.Arrays;

/** Places on a mesh's surface. */
final class Points {
  private final double[] x;
  private final double[] y;

  Points(double[] x, double[] y) {
    this.x = x;
    this.y = y;
  }

  static Points onPlane(Variable x, Variable y) {
    double[] across = x.values();
    return new Points(across, matching(y, x, across.length));
  }

  /** The unit is in degrees. */
  static Points onSphere(Variable longitude, Variable latitude, double unit) {
    Points read = onPlane(longitude, latitude);
    Arrays.setAll(read.x, i -> Math.IEEEremainder(read.x[i] * unit, 360));
    Arrays.setAll(read.y, i -> Math.clamp(read.y[i] * unit, -90, 90));
    return read;
  }

  /** From coordinates in space, around the sphere's centre. */
  static Points onSphere(Variable x, Variable y, Variable z) {
    Points flat = onPlane(x, y);
    double[] heights = matching(z, x, flat.size());
    Points points = new Points(new double[flat.size()], new double[flat.size()]);
    for (int i = 0; i < heights.length; i++) {
      points.x[i] = Math.toDegrees(Math.atan2(flat.y[i], flat.x[i]));
      points.y[i] = Math.toDegrees(Math.atan2(heights[i], Math.hypot(flat.x[i], flat.y[i])));
    }
    return points;
  }

  private static double[] matching(Variable variable, Variable other, int length) {
    double[] values = variable.values();
    if (values.length != length) {
      throw variable.error(
          "has %d values, but %s has %d".formatted(values.length, other.name(), length));
    }
    return values;
  }

  int size() {
    return x.length;
  }

  double x(int point) {
    return x[point];
  }

  double y(int point) {
    return y[point];
  }
}
