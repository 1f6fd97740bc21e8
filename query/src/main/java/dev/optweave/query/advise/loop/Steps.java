package dev.optweave.query.advise.loop;

import dev.optweave.binary.elf.Machine;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.trial.Edit;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.TargetCpu;
import dev.optweave.query.advise.Unit;
import dev.optweave.query.advise.edit.Edits;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.weave.code.Position;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps that several rules share, as a loop's compiler spells them. Null where one is moot. */
record Steps(HotLoop loop, TargetCpu cpu) {
  static final String ROUNDING = "Floating-point results may change in their last digits.";

  private static final String REORDERED =
      "Sums are done in another order, so floating-point results may change.";
  private static final String OLD_LEVELS =
      "|-march=(x86-64(-v2)?|nocona|core2|nehalem|westmere|corei7|k8|opteron)";
  private static final String AVX_512 =
      "-march=(x86-64-v4|.*avx512|(cascade|cooper|ice|tiger|rocket)lake.*|.*rapids|znver[4-9]|native)";

  /** Switches the vectorizer on. gcc's -O2 takes only loops that need no check and no remainder. */
  @Nullable Step vectorizer() {
    Unit unit = loop.unit();
    String larger = "The code grows a little.";
    if (unit.last("-f(no-)?(tree-)?(loop-)?vectorize").startsWith("-fno-")) {
      String flag = unit.isGcc() ? "-O3 -ftree-vectorize" : "-O3 -fvectorize";
      return Step.flags(
          flag, Risk.NONE, "The build switches vectorizing off, perhaps for a reason.");
    } else if (unit.level().matches("|-O[3-9]|-Ofast")) {
      return null;
    } else if (unit.isGcc() && unit.level().equals("-O2")) {
      return Step.flags(
          "-O3", Risk.NONE, larger, Step.flags("-ftree-vectorize", Risk.NONE, larger));
    }
    return Step.flags("-O3", Risk.NONE, larger);
  }

  /** Whether the unit's options are what keeps simple loops scalar. */
  boolean lacksVectorizer() {
    Unit unit = loop.unit();
    return vectorizer() instanceof Step step
        && (step.flags().size() > 1
            || !unit.level().equals("-O2")
            || (unit.isGcc() && unit.last("-ftree-(loop-)?vectorize").isEmpty()));
  }

  /** Lets the compiler use the CPU's instructions, unless it may already. */
  @Nullable Step instructions() {
    String given = loop.unit().last("-m(arch|cpu)=.*|-mavx.*|-x(?i:host|core.*|avx.*)");
    boolean lacksAvx512 = cpu.vectorBits() == 512 && !given.matches(AVX_512 + "|-mavx512.*|-x.*");
    if (cpu.flag() == null
        || given.equals(cpu.flag())
        || !(given.matches(OLD_LEVELS) || lacksAvx512)) {
      return null;
    }
    boolean fuses =
        loop.main().width().elementType() instanceof String it && it.startsWith("float");
    return Step.flags(
        cpu.flag(),
        Risk.PORTABILITY,
        "The program no longer runs on older CPUs."
            + (fuses ? " Fused multiply-adds may change the last digits of results." : ""));
  }

  @Nullable Step noErrno() {
    return loop.unit().hasFastMath()
            || !loop.unit().last("-fno-math-errno").isEmpty()
            || loop.calls().isEmpty()
        ? null
        : Step.flags(
            "-fno-math-errno", Risk.ERROR_REPORTING, "Math functions no longer set errno.");
  }

  /** clang assumes that by default. */
  @Nullable Step noTraps() {
    return loop.unit().hasFastMath() || !loop.unit().isGcc()
        ? null
        : Step.flags(
            "-fno-trapping-math",
            Risk.ERROR_REPORTING,
            "Floating-point exceptions may be raised that the source would not raise.");
  }

  /** Allows this loop alone to reorder its sums. */
  @Nullable Step reorderedSums() {
    LoopSyntax syntax = loop.syntax();
    if (syntax == null || syntax.sums().isEmpty() || !loop.computes()) {
      return null;
    }
    // OpenMP's directive also promises that no iterations conflict, and clang's own doesn't.
    if (!syntax.onlySums()) {
      return loop.unit().isClang()
          ? directive("#pragma clang loop vectorize(enable)", "", Risk.FLOATING_POINT, REORDERED)
          : null;
    }
    String clauses =
        syntax.sums().entrySet().stream()
            .map(sum -> " reduction(" + sum.getValue() + ":" + sum.getKey() + ")")
            .collect(Collectors.joining());
    String flag =
        !loop.unit().last("-[fq]i?openmp(-simd|=.*)?").isEmpty()
            ? ""
            : loop.unit().family() == Family.IFX ? "-qopenmp-simd" : "-fopenmp-simd";
    String start = syntax.isFortran() ? "!$omp simd" : "#pragma omp simd";
    return directive(start + clauses, flag, Risk.FLOATING_POINT, REORDERED);
  }

  @Nullable Step associativeMath() {
    return loop.unit().hasFastMath()
        ? null
        : Step.flags(
            "-fassociative-math -fno-signed-zeros -fno-trapping-math",
            Risk.FLOATING_POINT,
            "All arithmetic of the file may be reordered, so floating-point results may change.");
  }

  @Nullable Step finiteMath() {
    return loop.unit().hasFastMath()
        ? null
        : Step.flags(
            "-ffinite-math-only -fno-signed-zeros",
            Risk.FLOATING_POINT,
            "Results change where there are NaNs, infinities or negative zeros, and tests for them stop working.");
  }

  /** With gcc, it also brings the vector versions of libm's functions. */
  @Nullable Step fastMath() {
    String danger =
        "Floating-point results may change in the whole file, and tests for NaN and infinity stop working.";
    return finiteMath() instanceof Step finite
        ? Step.flags("-ffast-math", Risk.FLOATING_POINT, danger, finite)
        : null;
  }

  @Nullable Step vectorLibrary() {
    boolean applies =
        (loop.unit().family() == Family.CLANG || loop.unit().family() == Family.FLANG)
            && loop.code().binary().elf().machine() == Machine.X86_64
            && loop.unit().last("-fveclib=.*").isEmpty()
            && !loop.calls().stream().allMatch(call -> call.is("sqrt"));
    return applies ? Step.flags("-fveclib=libmvec", Risk.FLOATING_POINT, ROUNDING) : null;
  }

  /** Promises that the function's pointers don't overlap. */
  @Nullable Step restrict() {
    return restrict(false) instanceof Step all
        ? new Step(
            all.text(),
            all.flags(),
            all.edit(),
            all.risk(),
            all.danger(),
            Change.of(restrict(true)).steps().stream().filter(it -> !it.equals(all)).toList())
        : null;
  }

  /** Promises that no iteration reads what another writes. */
  @Nullable Step independent() {
    LoopSyntax syntax = loop.syntax();
    if (syntax == null || !syntax.isIndependent() || !syntax.sums().isEmpty()) {
      return null;
    }
    String text =
        switch (loop.unit().family()) {
          case GCC -> syntax.isFortran() ? "!GCC$ ivdep" : "#pragma GCC ivdep";
          case CLANG, ICX -> "#pragma clang loop vectorize(assume_safety)";
          case FLANG, IFX, NVIDIA -> syntax.isFortran() ? "!dir$ ivdep" : "#pragma ivdep";
        };
    String danger = "Results are wrong if one iteration writes what another uses.";
    return directive(text, "", Risk.CORRECTNESS, danger);
  }

  @Nullable Step directive(String text, String flag, Risk risk, String danger) {
    return loop.syntax() instanceof LoopSyntax syntax
            && Edits.directive(syntax, text) instanceof Edit edit
        ? new Step(
            "put `" + text + "` above the loop",
            flag.isEmpty() ? List.of() : List.of(flag),
            edit,
            risk,
            danger,
            List.of())
        : null;
  }

  private @Nullable Step restrict(boolean onlyWritten) {
    LoopSyntax syntax = loop.syntax();
    Position declared =
        loop.code().attribution(loop.anatomy().function()).declared(loop.anatomy().scope());
    if (syntax == null
        || syntax.readsOtherElements()
        || declared.file() != loop.anatomy().position().file()) {
      return null;
    }
    List<String> names = Edits.pointers(syntax, declared.line(), onlyWritten);
    boolean isC99 =
        loop.code().sources().name(declared.file()).endsWith(".c")
            && loop.unit().last("-std=(c|gnu)(89|90)|-ansi|-std=.*\\+\\+.*").isEmpty();
    String keyword = isC99 ? "restrict" : "__restrict";
    String list = String.join(", ", names);
    return Edits.restrict(syntax, declared.line(), names, keyword) instanceof Edit edit
        ? Step.edit(
            "declare " + list + " `" + keyword + "`",
            edit,
            Risk.CORRECTNESS,
            "Results are wrong if any caller passes an array that overlaps " + list + ".")
        : null;
  }
}
