package dev.optweave.query.city;

import dev.optweave.source.program.Program;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A metric, and the way to its values in some lanes and time. */
record Gauge(CityMetric metric, Function<Scope, Gauge.Reading> reader) {
  /** By function, NaN where unknown. */
  static final class Reading {
    final double[] values;

    /** What the values are parts of, if anything. */
    final @Nullable Double whole;

    /** The runs that they are the sum of. */
    final int repeats;

    /** What a function would have that the program lacks: 0 of an amount, and no ratio. */
    final double absent;

    /** For one of the program's own metrics, what it was read from. */
    final Program.@Nullable Basis basis;

    private Reading(
        double[] values,
        @Nullable Double whole,
        int repeats,
        double absent,
        Program.@Nullable Basis basis) {
      this.basis = basis;
      this.values = values;
      this.whole = whole;
      this.repeats = repeats;
      this.absent = absent;
    }

    static Reading amounts(double[] values) {
      return new Reading(values, null, 1, 0, null);
    }

    static Reading ofProgram(Subject subject, ToDoubleBiFunction<Program, Integer> value) {
      Program program = subject.program().program();
      double[] values = byFunction(subject, function -> value.applyAsDouble(program, function));
      return new Reading(values, null, 1, 0, program.basis());
    }

    static Reading parts(double[] values, double whole, int repeats) {
      return new Reading(values, whole, repeats, 0, null);
    }

    static Reading ratios(double[] values) {
      return new Reading(values, null, 1, Double.NaN, null);
    }
  }

  static double[] byFunction(Subject subject, IntToDoubleFunction value) {
    return IntStream.range(0, subject.program().program().functions().size())
        .mapToDouble(value)
        .toArray();
  }
}
