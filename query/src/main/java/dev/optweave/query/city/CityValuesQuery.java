package dev.optweave.query.city;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.diff.Compared;
import dev.optweave.query.words.Packed;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import org.jspecify.annotations.Nullable;

/** One metric of every building, in the scope's lanes and time. */
public record CityValuesQuery(Scope scope, String metric, Compared compared)
    implements Query<CityValuesQuery.CityValues> {

  /**
   * The values are {@link Packed}, with NaN where unknown.
   *
   * @param whole what they are parts of, with what lies outside the program; or null
   */
  public record CityValues(CityMetric metric, String values, @Nullable Double whole) {}

  @Override
  public CityValues answer(Workspace workspace) {
    Subject subject = workspace.subject(scope.subject());
    Gauge gauge =
        Gauges.of(workspace, subject, compared).stream()
            .filter(it -> it.metric().key().equals(metric))
            .findFirst()
            .orElseThrow(() -> new InputException(subject.id() + ": has no metric " + metric));
    Gauge.Reading reading = gauge.reader().apply(scope);
    double[] values = reading.values;
    return new CityValues(
        gauge.metric(), Packed.floats(values.length, i -> values[i]), reading.whole);
  }
}
