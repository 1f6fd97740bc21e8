package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settles what only several remarks together tell, and merges those that files repeat. */
final class Reconciliation {
  private record Key(Remark remark, int function, int scope) {}

  private record Loop(int function, int scope, @Nullable Position statement) {
    Loop(Placed placed) {
      this(index(placed), placed.scope(), placed.loop());
    }
  }

  private static final Pattern SQUARE_ROOT = Pattern.compile("(^|[ _])sqrtf?($|\\()");
  private static final Pattern WITHOUT_ERRNO =
      Pattern.compile("Fortran|-fno-math-errno|-ffast-math|-Ofast");

  private Reconciliation() {}

  static List<Placed> of(CodeModule module, List<Placed> all) {
    Set<Loop> settingErrno = new HashSet<>();
    Set<Loop> vectorized = new HashSet<>();
    for (Placed placed : all) {
      Remark remark = placed.remark();
      if (placed.loop() == null) {
        continue;
      }
      if (remark.topic() == Topic.VECTORIZATION && remark.outcome() == Outcome.DONE) {
        vectorized.add(new Loop(placed));
      } else if (isRootWithErrno(module, placed)) {
        settingErrno.add(new Loop(placed));
      }
    }
    Map<Key, Placed> merged = new LinkedHashMap<>();
    for (Placed placed : all) {
      Remark remark = placed.remark();
      if (remark.topic() == Topic.VECTORIZATION && remark.outcome() == Outcome.REFUSED) {
        // The link's vectorizer meets the loops that the compiler's has done.
        if (remark.text().contains("already been vectorized")
            && vectorized.contains(new Loop(placed))) {
          continue;
        }
        // The branch that gcc complains of is its own, around a call that may set errno.
        if (remark.cause() == Cause.CONTROL_FLOW && settingErrno.contains(new Loop(placed))) {
          remark = remark.withCause(Cause.CALL);
        }
      }
      merged.merge(
          new Key(remark.withRepeats(1), index(placed), placed.scope()),
          with(placed, remark),
          (one, other) ->
              with(
                  one,
                  one.remark().withRepeats(one.remark().repeats() + other.remark().repeats())));
    }
    return List.copyOf(merged.values());
  }

  private static boolean isRootWithErrno(CodeModule module, Placed placed) {
    return placed.remark().compiler().equals("gcc")
        && placed.remark().callee() instanceof String callee
        && placed.remark().outcome() == Outcome.REFUSED
        && SQUARE_ROOT.matcher(callee).find()
        && placed.function() instanceof Function function
        && module.attribution(function).unit() instanceof CompilationUnit unit
        && !WITHOUT_ERRNO.matcher(unit.producer()).find();
  }

  private static Placed with(Placed placed, Remark remark) {
    return remark.equals(placed.remark())
        ? placed
        : new Placed(
            remark,
            placed.position(),
            placed.function(),
            placed.scope(),
            placed.loop(),
            placed.isSystemNoise());
  }

  private static int index(Placed placed) {
    return placed.function() instanceof Function function ? function.index() : -1;
  }
}
