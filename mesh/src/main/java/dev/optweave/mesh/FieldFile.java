package dev.optweave.mesh;

import dev.optweave.mesh.netcdf.Dimension;
import dev.optweave.mesh.netcdf.NetCdf;
import dev.optweave.mesh.netcdf.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the variables of a NetCDF file that have a value for each cell. */
final class FieldFile {
  private static final Pattern GEOMETRY = Pattern.compile(".*OnCell|[xyz]Cell|indexToCellID");
  private static final int MOST_STEPS = 100_000;

  private FieldFile() {}

  static List<Field> read(NetCdf file, String cells, int count) {
    List<Field> fields = new ArrayList<>();
    Map<Dimension, List<String>> labels = new HashMap<>();
    for (Variable variable : file.variables()) {
      List<Dimension> dimensions = variable.dimensions();
      int cellAxis = variable.axisOf(cells);
      if (cellAxis < 0 || variable.isText() || variable.isEmpty() || isGeometry(variable)) {
        continue;
      }
      if (dimensions.get(cellAxis).length() != count) {
        throw variable.error(
            "has %d %s, but the mesh has %d"
                .formatted(dimensions.get(cellAxis).length(), cells, count));
      }
      boolean changes = cellAxis > 0 && isTime(dimensions.getFirst());
      int[] others =
          IntStream.range(changes ? 1 : 0, dimensions.size()).filter(i -> i != cellAxis).toArray();
      if (others.length <= 1) {
        fields.add(
            new Field(
                variable.name(),
                variable.attributes().text("units"),
                changes
                    ? labels.computeIfAbsent(dimensions.getFirst(), time -> stepLabels(file, time))
                    : List.of(""),
                others.length == 0 ? 1 : dimensions.get(others[0]).length(),
                (step, level) -> {
                  int[] at = new int[dimensions.size()];
                  at[0] = step;
                  for (int axis : others) {
                    at[axis] = level;
                  }
                  return variable.line(cellAxis, at);
                }));
      }
    }
    fields.sort(Comparator.comparing(Field::name));
    return fields;
  }

  private static boolean isGeometry(Variable variable) {
    return GEOMETRY.matcher(variable.name()).matches()
        || variable.attributes().text("cf_role").endsWith("_connectivity")
        || variable.attributes().text("standard_name").matches("longitude|latitude");
  }

  private static boolean isTime(Dimension dimension) {
    return dimension.isUnlimited() || dimension.name().equalsIgnoreCase("time");
  }

  /** MPAS writes each step's date as text. Elsewhere the steps go by their file and number. */
  private static List<String> stepLabels(NetCdf file, Dimension time) {
    Variable dates =
        file.variables().stream()
            .filter(it -> it.isText() && it.name().startsWith("xtime") && !it.isEmpty())
            .filter(it -> it.dimensions().size() == 2 && it.dimensions().getFirst().equals(time))
            .min(Comparator.comparing(it -> it.name().startsWith("xtime_end")))
            .orElse(null);
    return IntStream.range(0, Math.min(time.length(), MOST_STEPS))
        .mapToObj(
            step -> {
              String date = dates == null ? "" : dates.text(step);
              return date.isEmpty() ? file.path().getFileName() + " step " + (step + 1) : date;
            })
        .toList();
  }
}
