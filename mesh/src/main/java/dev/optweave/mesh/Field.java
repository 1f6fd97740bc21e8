package dev.optweave.mesh;

import dev.optweave.core.InputException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A quantity of the simulation with a value for each cell. It is read when it is asked for. */
public final class Field {
  interface Source {
    double[] read(int step, int level);
  }

  private final String name;
  private final String units;
  private final List<String> steps;
  private final int levels;
  private final Source source;

  Field(String name, String units, List<String> steps, int levels, Source source) {
    this.name = name;
    this.units = units;
    this.steps = steps;
    this.levels = levels;
    this.source = source;
  }

  /** Fields of one name become one, with the time steps of each in turn. */
  public static List<Field> joined(List<Field> fields) {
    Map<String, Field> byName = new LinkedHashMap<>();
    fields.forEach(field -> byName.merge(field.name, field, Field::followedBy));
    return List.copyOf(byName.values());
  }

  public String name() {
    return name;
  }

  /** Empty if the file doesn't say. */
  public String units() {
    return units;
  }

  /** A label for each time step. A field that doesn't change has one, which is empty. */
  public List<String> steps() {
    return steps;
  }

  /** The number of its vertical levels, at least 1. */
  public int levels() {
    return levels;
  }

  /** By cell, with NaN where it has none. Both count from 0. */
  public double[] values(int step, int level) {
    if (step < 0 || step >= steps.size() || level < 0 || level >= levels) {
      throw new InputException(
          "%s: has %d time steps and %d levels, so no step %d at level %d"
              .formatted(name, steps.size(), levels, step, level));
    }
    return source.read(step, level);
  }

  /** Of a field that is given by vertex: each cell gets the mean of those corners that have one. */
  Field averagedOver(Polygons polygons) {
    return new Field(
        name + ", mean of corners",
        units,
        steps,
        levels,
        (step, level) -> {
          double[] byVertex = values(step, level);
          double[] means = new double[polygons.cells()];
          Arrays.setAll(
              means,
              cell ->
                  IntStream.range(polygons.firstCorner(cell), polygons.endCorner(cell))
                      .mapToDouble(corner -> byVertex[polygons.vertex(corner)])
                      .filter(value -> !Double.isNaN(value))
                      .average()
                      .orElse(Double.NaN));
          return means;
        });
  }

  private Field followedBy(Field later) {
    if (later.levels != levels || steps.getFirst().isEmpty() || later.steps.getFirst().isEmpty()) {
      return later;
    }
    return new Field(
        name,
        units,
        Stream.concat(steps.stream(), later.steps.stream()).toList(),
        levels,
        (step, level) ->
            step < steps.size() ? values(step, level) : later.values(step - steps.size(), level));
  }
}
