package dev.optweave.cli;

import dev.optweave.query.explain.EstimateRow;
import dev.optweave.query.explain.ExplainQuery.SourceLoopRow;
import dev.optweave.query.explain.InstanceRow;
import dev.optweave.query.explain.InstanceRow.MachineLoopRow;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Puts the estimates of a loop into words. */
final class EstimateText {
  private EstimateText() {}

  static boolean isIn(SourceLoopRow loop) {
    return loop.instances().getFirst().machineLoops().stream()
        .anyMatch(it -> it.estimate() != null);
  }

  /** For the main machine loop, or in full for each. */
  static List<String> of(InstanceRow instance, boolean inFull) {
    List<String> texts = new ArrayList<>();
    for (MachineLoopRow loop : instance.machineLoops()) {
      if (loop.estimate() instanceof EstimateRow estimate && (inFull || loop.main())) {
        String text = describe(estimate);
        if (inFull) {
          texts.add(
              "loop %s: %s. %s"
                  .formatted(loop.label(), text, String.join(" ", estimate.caveats())));
        } else {
          texts.add(estimate.caveats().isEmpty() ? text : "roughly " + text + leftOut(instance));
        }
      }
    }
    return texts;
  }

  private static String leftOut(InstanceRow instance) {
    boolean calls = instance.findings().stream().anyMatch(it -> it.kind() == Finding.Kind.CALL);
    if (instance.verdict() == Anatomy.Verdict.OUTER) {
      return calls ? "; inner loops and calls not counted" : "; inner loops not counted";
    }
    return calls ? "; calls not counted" : "";
  }

  private static String describe(EstimateRow estimate) {
    String cycles = figure(estimate.cyclesPerTrip(), 3);
    String text = cycles + (cycles.equals("1") ? " cycle" : " cycles") + " a trip";
    if (estimate.cyclesPerIteration() instanceof Double each && each < estimate.cyclesPerTrip()) {
      text += " (" + figure(each, 3) + " an iteration)";
    }
    text += " on " + estimate.cpu();
    if (estimate.shareOfPeak() instanceof Double share) {
      text += ", " + figure(100 * share, 2) + "% of peak flops";
    }
    return text + ", limited by " + estimate.limit();
  }

  private static String figure(double value, int digits) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }
}
