package dev.optweave.query.explain;

import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.induction.TripCount;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.words.Address;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.anatomy.Width;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One inlined, cloned or template copy of a source loop. The measures are inferred from its main
 * machine loop, and null where they don't apply or are unknown.
 *
 * @param lanes the elements of the widest type in one vector
 * @param interleave the vectors of that type that one trip handles
 * @param unroll the copies of the body in a scalar loop
 * @param machineLoops in the order in which they can run
 * @param hasRecords whether the compiler's records of its unit were found; if not, no reasons are
 *     known
 * @param selfPercent of a profile's first event; null without one, or if no machine loop is left
 */
public record InstanceRow(
    String module,
    String symbol,
    String name,
    List<LoopsQuery.InlinedCall> inlinedThrough,
    Anatomy.Verdict verdict,
    String summary,
    @Nullable Integer vectorBits,
    @Nullable Integer lanes,
    @Nullable String elementType,
    @Nullable Integer interleave,
    @Nullable Integer unroll,
    List<MachineLoopRow> machineLoops,
    List<ArrayRow> arrays,
    List<FindingRow> findings,
    boolean hasRecords,
    List<Reason> reasons,
    List<Disagreement> disagreements,
    @Nullable Double selfPercent,
    @Nullable Double totalPercent) {

  /**
   * A machine loop.
   *
   * @param iterationsPerTrip of the source loop
   * @param trips where constants decide it
   * @param estimate from llvm-mca, assuming cache hits
   */
  public record MachineLoopRow(
      String label,
      String address,
      @Nullable String section,
      Anatomy.Role role,
      boolean main,
      int instructions,
      @Nullable Integer vectorBits,
      @Nullable Integer iterationsPerTrip,
      @Nullable Long trips,
      @Nullable EstimateRow estimate,
      @Nullable Double selfPercent,
      @Nullable Double totalPercent) {}

  /**
   * An array that the main machine loop goes through.
   *
   * @param strideBytes from one source iteration to the next
   * @param prefetch the cache that it is prefetched into
   * @param instructions their addresses
   */
  public record ArrayRow(
      @Nullable String name,
      Stream.Pattern access,
      @Nullable Long strideBytes,
      boolean reads,
      boolean writes,
      @Nullable String prefetch,
      List<String> instructions) {}

  /** A claim, with the addresses of the instructions that prove it. A recorded one has none. */
  public record FindingRow(
      Finding.Kind kind, Basis basis, String text, List<String> instructions) {}

  public enum Basis {
    /** From the binary and its sources. */
    INFERRED,
    /** By the compiler. */
    RECORDED
  }

  static InstanceRow of(Report report, LoopEstimates estimates, LoopCosts costs) {
    CodeModule code = report.code();
    Anatomy anatomy = report.anatomy();
    Width width = anatomy.main() == null ? new Width(0, 0, 0, null) : anatomy.main().width();
    boolean isVector = width.bits() != 0;
    return new InstanceRow(
        code.id(),
        anatomy.function().symbol(),
        code.names().of(anatomy.function()),
        LoopsQuery.inlinedThrough(code, anatomy.function(), anatomy.scope()),
        anatomy.verdict(),
        report.summary(),
        positive(width.bits()),
        isVector ? positive(width.lanes()) : null,
        width.elementType(),
        isVector ? positive(width.factor()) : null,
        isVector ? null : positive(width.factor()),
        anatomy.parts().stream()
            .map(part -> row(code, part, part.equals(anatomy.main()), estimates.of(part), costs))
            .toList(),
        anatomy.arrays().stream().map(use -> row(code, use)).toList(),
        findings(report),
        report.testimony().exists(),
        report.testimony().reasons(),
        report.testimony().disagreements(),
        costs.selfPercent(costs.of(report)),
        costs.totalPercent(costs.of(report)));
  }

  private static List<FindingRow> findings(Report report) {
    List<FindingRow> rows = new ArrayList<>();
    for (Finding it : report.anatomy().findings()) {
      rows.add(
          new FindingRow(
              it.kind(), Basis.INFERRED, it.text(), addresses(report.code(), it.rows())));
    }
    for (Finding it : report.testimony().findings()) {
      rows.add(new FindingRow(it.kind(), Basis.RECORDED, it.text(), List.of()));
    }
    return rows;
  }

  private static MachineLoopRow row(
      CodeModule code,
      Anatomy.Part part,
      boolean isMain,
      @Nullable EstimateRow estimate,
      LoopCosts costs) {
    MachineLoop loop = part.shape().loop();
    Address address = Address.ofRow(code, loop.headerRow());
    return new MachineLoopRow(
        loop.label(),
        address.text(),
        address.section(),
        part.role(),
        isMain,
        loop.instructions(),
        positive(part.width().bits()),
        positive(part.width().iterations()),
        part.shape().tripCount() instanceof TripCount count ? count.trips() : null,
        estimate,
        costs.selfPercent(costs.of(code, loop)),
        costs.totalPercent(costs.of(code, loop)));
  }

  private static ArrayRow row(CodeModule code, ArrayUse use) {
    return new ArrayRow(
        use.name(),
        use.pattern(),
        use.strideBytes() == 0 ? null : use.strideBytes(),
        use.reads(),
        use.writes(),
        use.prefetch(),
        addresses(code, use.rows()));
  }

  private static List<String> addresses(CodeModule code, List<Integer> rows) {
    return rows.stream().map(row -> Address.ofRow(code, row).text()).toList();
  }

  private static @Nullable Integer positive(int measure) {
    return measure > 0 ? measure : null;
  }
}
