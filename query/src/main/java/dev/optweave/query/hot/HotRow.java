package dev.optweave.query.hot;

import dev.optweave.query.Tuple;
import dev.optweave.query.loops.LoopsQuery.InlinedCall;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.cost.Cost;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some code and its cost. A field that doesn't apply to the grouping, or is unknown, is null.
 *
 * @param symbol of a line that several functions hold, that of its costliest instruction
 * @param inlined by function: whether the row is all inlined copies of the function
 * @param source the text of the line, if the file was found
 * @param lane as --lanes takes it
 * @param selfPercent of the first event, as is totalPercent
 * @param samples by event, as are the weights. These are self, and those named so total.
 * @param calls how often the function was called, where the recorder counted that
 */
public record HotRow(
    @Nullable String module,
    @Nullable String symbol,
    @Nullable String name,
    boolean inlined,
    @Nullable String file,
    @Nullable Integer line,
    @Nullable String source,
    @Nullable String address,
    @Nullable String instruction,
    @Nullable String lane,
    double selfPercent,
    double totalPercent,
    Map<String, Long> samples,
    Map<String, Long> weights,
    Map<String, Long> totalSamples,
    Map<String, Long> totalWeights,
    Map<String, Double> ratios,
    @Nullable Long calls,
    @Nullable HotLoop loop)
    implements Tuple {
  @Override
  public @Nullable Object[] components() {
    return new @Nullable Object[] {
      module,
      symbol,
      name,
      inlined,
      file,
      line,
      source,
      address,
      instruction,
      lane,
      selfPercent,
      totalPercent,
      samples,
      weights,
      totalSamples,
      totalWeights,
      ratios,
      calls,
      loop
    };
  }

  /** One inlined, cloned or template copy of a source loop. */
  public record HotLoop(
      String label,
      List<InlinedCall> inlinedThrough,
      Anatomy.Verdict verdict,
      String summary,
      List<Variant> variants) {}

  /** One of a copy's machine loops, with its part of the profile's cost. */
  public record Variant(
      String label, String address, Anatomy.Role role, double selfPercent, double totalPercent) {}

  /** A row whose fields are being gathered. */
  static final class Draft {
    final Cost cost;
    @Nullable String module;
    @Nullable String symbol;
    @Nullable String name;
    boolean inlined;
    @Nullable String file;
    @Nullable Integer line;
    @Nullable String source;
    @Nullable String address;
    @Nullable String instruction;
    @Nullable String lane;
    @Nullable Long calls;
    @Nullable HotLoop loop;

    Draft(Cost cost) {
      this.cost = cost;
    }

    HotRow row(Measure measure) {
      return new HotRow(
          module,
          symbol,
          name,
          inlined,
          file,
          line,
          source,
          address,
          instruction,
          lane,
          measure.selfPercent(cost),
          measure.totalPercent(cost),
          measure.byEvent(cost::selfSamples),
          measure.byEvent(cost::self),
          measure.byEvent(cost::totalSamples),
          measure.byEvent(cost::total),
          measure.ratios(cost),
          calls,
          loop);
    }
  }
}
