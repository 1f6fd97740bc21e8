package dev.optweave.cli.demo;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** Outlines of land, as longitudes and latitudes in turn. None crosses the date line. */
final class Coasts {
  private final List<double[]> outlines;

  Coasts(Path path) {
    Properties lands = new Properties();
    try (Reader reader = Files.newBufferedReader(path)) {
      lands.load(reader);
      outlines = lands.values().stream().map(it -> numbers(it.toString())).toList();
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(path + ": can't be read as outlines of land; restore it", e);
    }
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.split("[\\s,]+")).mapToDouble(Double::parseDouble).toArray();
  }

  boolean isLand(GeodesicGrid.Point point) {
    double x = Math.toDegrees(point.longitude());
    double y = Math.toDegrees(point.latitude());
    return outlines.stream().anyMatch(outline -> encloses(outline, x, y));
  }

  /** A line to the east from a point inside crosses the outline an odd number of times. */
  private static boolean encloses(double[] outline, double x, double y) {
    boolean inside = false;
    for (int to = 0, from = outline.length - 2; to + 1 < outline.length; from = to, to += 2) {
      if ((outline[from + 1] > y) != (outline[to + 1] > y)) {
        double share = (y - outline[from + 1]) / (outline[to + 1] - outline[from + 1]);
        inside ^= x <= outline[from] + share * (outline[to] - outline[from]);
      }
    }
    return inside;
  }
}
