package dev.optweave.compiler.llvm;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;

/** The causes behind LLVM's records. Their names change less than their texts, so both are used. */
final class LlvmCauses {
  private static final CauseTable LOOPS =
      new CauseTable()
          .add(
              Cause.REDUCTION_ORDER,
              "cantreorderfpops|reorder floating-point|unsafefp|fp op with unsafe algebra")
          .add(
              Cause.ALIASING,
              """
              cantreordermemops|cantidentifyarraybounds|cantcheckmemdepsatruntime|addressinvalidated|unknown data dependence
              toomanymemoryruntimechecks|memory operations are independent|may alias|loopmayaccess""")
          .add(
              Cause.ACCESS_PATTERN,
              """
              unsafe indirect dependence|nonsimple|nontemporal|volatile|atomic|non-simple|non-unit stride""")
          .add(
              Cause.CALL,
              "libcall|cantvectorizecall|cantvectorizeintrinsic|call instruction|callinst|contains a call|convergent")
          .add(Cause.CONTROL_FLOW, "earlyexit|early exit")
          .add(
              Cause.DEPENDENCE,
              """
              unsafedep|dependen|nonreductionvalue|valueusedoutsideloop|storetoloopinvariantaddress|loop invariant address
              unidentified phi|unsupportedphi|recurrence|uniform address""")
          .add(
              Cause.COST_MODEL,
              """
              notbeneficial|not beneficial|profitable|optsize|optimizing for size|-os/-oz|toolarge|too large|too many|threshold
              invalidcost|invalid cost|sizecost""")
          .add(
              Cause.CONTROL_FLOW,
              """
              cfgnotunderstood|control flow|switch|nocfgforselect|ifconversion|if-conversion|exiting|exit block
              multipleexit|condexecuted|conditional|innermost|outer loop|single basic block|branch|tightly nested""")
          .add(
              Cause.TRIP_COUNT,
              """
              numberofiterations|uncountable|loop iterations|tripcount|trip count|induction variable|loopcount|singleiteration""");

  private LlvmCauses() {}

  static Cause ofLoop(Document document) {
    return LOOPS.of(document.name() + " " + document.text());
  }

  static Cause ofCall(Document document) {
    return switch (document.name()) {
      case "TooCostly", "IncreaseCostInOtherContexts" -> Cause.COST_MODEL;
      default -> Cause.OTHER;
    };
  }

  /** 0 for a reason that names its cause, more for one that often follows from another. */
  static int vagueness(Document reason) {
    return ofLoop(reason) == Cause.OTHER ? 2 : reason.name().contains("UsedOutsideLoop") ? 1 : 0;
  }

  /** Some passes put the reason for a refusal in a record of the kind Analysis. */
  static boolean explainsRefusal(Document document) {
    return document.name().equals("canPipelineLoop")
        || document.text().startsWith("loop not ")
        || document.text().startsWith("Unable to find schedule");
  }
}
