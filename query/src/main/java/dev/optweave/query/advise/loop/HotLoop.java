package dev.optweave.query.advise.loop;

import dev.optweave.binary.induction.Stream.Pattern;
import dev.optweave.binary.induction.TripCount;
import dev.optweave.binary.isa.Operation;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Heat;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Unit;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.query.advise.trial.Experiment;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An inner loop that may be worth advice: the copy of it that costs most, or is likeliest to.
 *
 * @param share of the measured cost, over all copies that fared alike, with calls only to libm;
 *     null without a profile
 * @param rank its place among the loops
 * @param syntax null if its text is missing, or isn't the user's to edit
 * @param balance null unless the machine was measured and the time goes to a main loop of known
 *     traffic
 */
public record HotLoop(
    Report report,
    Anatomy.Part main,
    Unit unit,
    @Nullable Double share,
    int rank,
    @Nullable LoopSyntax syntax,
    List<Call> calls,
    @Nullable Balance balance) {

  /** A call in the loop's body. The symbol is empty if it goes through a pointer. */
  public record Call(int row, String symbol) {
    private static final String MATH =
        "(__)?(sqrt|exp2?|log(2|10)?|pow|a?(sin|cos|tan)h?|atan2|cbrt|erfc?|hypot|sincos"
            + "|floor|ceil|trunc|rint|nearbyint|round|fmin|fmax|fma)f?(_finite)?";

    boolean isMath() {
      return symbol.matches(MATH);
    }

    /** Whether it is one of these functions of libm, in either precision. */
    boolean is(String names) {
      return symbol.matches("(" + names + ")f?");
    }
  }

  /** Fewer iterations than this gain nothing from any change. */
  private static final int SHORT = 16;

  public CodeModule code() {
    return report.code();
  }

  public Anatomy anatomy() {
    return report.anatomy();
  }

  public Site site() {
    return Site.of(code(), anatomy().function(), anatomy().position());
  }

  public boolean isVectorized() {
    return anatomy().verdict() == Anatomy.Verdict.VECTORIZED;
  }

  boolean waitsForMemory() {
    return balance != null && balance.waitsForMemory();
  }

  /** A library has seen to its main loops, and without a profile its others are likely tails. */
  public boolean matters() {
    return looksHot()
        && (share != null || !code().sources().isSystemHeader(anatomy().position().file()));
  }

  /** Whether it was measured to be hot, or looks like a program's real work. */
  boolean looksHot() {
    MachineLoop loop = main.shape().loop();
    // Integer loops among calls mostly keep the books.
    boolean isWork =
        (main.width().elementType() instanceof String type && type.startsWith("float"))
            || loop.function().body().rows().noneMatch(code().instructions()::isCall);
    boolean runsOnce = loop.depth() == 1 && anatomy().function().symbol().matches("main|MAIN__");
    return share != null
        ? share >= Heat.WORTHWHILE
        : (isWork && !runsOnce && !isShort() && walksArray() && !leavesEarly() && onlyCallsMath());
  }

  boolean onlyCallsMath() {
    return calls.stream().allMatch(Call::isMath);
  }

  boolean isShort() {
    return main.shape().tripCount() instanceof TripCount count
        && count.trips() * Math.max(1, main.width().iterations()) < SHORT;
  }

  boolean computes() {
    return main.width().elementType() != null;
  }

  boolean walksArray() {
    return !arrays(Pattern.UNIT).isEmpty() || !arrays(Pattern.STRIDED).isEmpty();
  }

  boolean leavesEarly() {
    return syntax != null && syntax.leavesEarly();
  }

  boolean branches() {
    MachineLoop loop = main.shape().loop();
    return loop.function().loops().ownNodes(loop.index()).length > 1;
  }

  List<ArrayUse> arrays(Pattern pattern) {
    return anatomy().arrays().stream().filter(it -> it.pattern() == pattern).toList();
  }

  static Optional<Finding> finding(Report report, Finding.Kind kind) {
    return report.anatomy().findings().stream().filter(it -> it.kind() == kind).findFirst();
  }

  /** The instructions of a finding, for each iteration of the source loop. */
  static double perIteration(Report report, Finding.Kind kind) {
    Anatomy.Part part = report.anatomy().main();
    return finding(report, kind).map(it -> it.rows().size()).orElse(0)
        / (double) Math.max(1, part == null ? 1 : part.width().iterations());
  }

  Operation operation(int row) {
    return code().binary().decoder().at(row).operation();
  }

  /** Starts advice on this loop, with its measured cost as the first evidence. */
  Proposal propose(Situation situation, String kind, String gain, String summary) {
    Proposal proposal = new Proposal(kind, gain, site(), summary).costing(share).ranked(rank);
    return share != null && share > 0 && situation.heat() instanceof Heat heat
        ? proposal.because(Evidence.Basis.MEASURED, "The loop takes " + heat.words(share))
        : proposal;
  }

  /** Adds to advice on vectors what may keep them from helping. */
  void qualify(Proposal proposal) {
    if (balance != null && balance.caveat() instanceof String caveat) {
      proposal.because(Evidence.Basis.ESTIMATED, caveat);
    }
  }

  Experiment experiment(List<Change> candidates, Goal goal) {
    return new Experiment(
        code(), anatomy().function(), anatomy(), unit, List.of(), candidates, goal, false);
  }
}
