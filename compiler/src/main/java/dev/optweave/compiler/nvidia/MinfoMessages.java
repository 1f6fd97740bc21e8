package dev.optweave.compiler.nvidia;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Topic;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What each of -Minfo's messages means. */
final class MinfoMessages {
  private static final CauseTable CAUSES =
      new CauseTable()
          .add(Cause.CALL, "call|i/o")
          .add(Cause.ALIASING, "alias|complex loop carried dependence")
          .add(Cause.DEPENDENCE, "dependen|recurrence|live-out|last value")
          .add(Cause.TRIP_COUNT, "countable|loop count|trip count")
          .add(
              Cause.CONTROL_FLOW, "exit|multiple blocks|too deeply nested|control flow|conditional")
          .add(Cause.COST_MODEL, "benefi|profitable|too large")
          .add(Cause.ACCESS_PATTERN, "stride|indirect|subscript|alignment");

  private MinfoMessages() {}

  /** One message can refuse two things. */
  static List<Draft> remarks(Origin origin, String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    List<Topic> refused = refused(lower);
    return refused.isEmpty()
        ? List.of(other(origin, text, lower))
        : refused.stream()
            .map(topic -> new Draft(origin, topic, Outcome.REFUSED, text).because(CAUSES.of(text)))
            .toList();
  }

  private static List<Topic> refused(String text) {
    boolean isSerial =
        text.contains("not parallelized")
            || text.contains("prevents parallelization")
            || text.startsWith("accelerator restriction");
    if (text.contains("not vectorized/parallelized")) {
      return List.of(Topic.VECTORIZATION, Topic.PARALLELIZATION);
    } else if (text.contains("not vectorized") || text.contains("prevents vectorization")) {
      return List.of(Topic.VECTORIZATION);
    } else if (text.contains("not fused") || text.contains("not interchanged")) {
      return List.of(Topic.LOOP_NEST);
    } else if (text.contains("not inline")) {
      return List.of(Topic.INLINING);
    }
    return isSerial ? List.of(Topic.PARALLELIZATION) : List.of();
  }

  private static Draft other(Origin origin, String text, String lower) {
    if (lower.startsWith("generated vector")) {
      return new Draft(origin, Topic.VECTORIZATION, Outcome.DONE, text);
    } else if (lower.contains("versioned for possible aliasing")) {
      return new Draft(origin, Topic.VECTORIZATION, Outcome.NOTE, text)
          .with(Detail.ALIAS_VERSIONED);
    } else if (lower.contains("loop unrolled")) {
      return new Draft(origin, Topic.UNROLLING, Outcome.DONE, text)
          .with(Detail.UNROLL, Draft.numberAfter("unrolled ", lower))
          .withIf(lower.contains("completely"), Detail.FULLY_UNROLLED)
          .withIf(lower.startsWith("residual"), Detail.REMAINDER);
    } else if (lower.startsWith("generated") && lower.contains("prefetch")) {
      return new Draft(origin, Topic.PREFETCHING, Outcome.DONE, text);
    } else if (lower.contains("idiom")) {
      return new Draft(origin, Topic.IDIOM, Outcome.DONE, text)
          .withIf(lower.contains("memory set") || lower.contains("memory zero"), Detail.MEMSET)
          .withIf(lower.contains("memory copy"), Detail.MEMCPY);
    } else if (mentions(
        lower, "loops fused", "loop interchange", "loop distributed", "loop tiled")) {
      return new Draft(origin, Topic.LOOP_NEST, Outcome.DONE, text)
          .withIf(lower.contains("fused"), Detail.FUSION)
          .withIf(lower.contains("interchange"), Detail.INTERCHANGE)
          .withIf(lower.contains("distributed"), Detail.FISSION);
    } else if (mentions(lower, "invariant if", "invariant assignments hoisted")) {
      return new Draft(origin, Topic.HOISTING, Outcome.DONE, text);
    } else if (mentions(
        lower,
        "loop parallelized",
        "gpu kernel",
        "parallel code generated",
        "parallel loop activated",
        "generating multicore code",
        "gpu code",
        "tesla code")) {
      return new Draft(origin, Topic.PARALLELIZATION, Outcome.DONE, text);
    }
    boolean isParallel = mentions(lower, "parallel", "omp ", "acc ", "generating ");
    return new Draft(origin, isParallel ? Topic.PARALLELIZATION : Topic.OTHER, Outcome.NOTE, text);
  }

  private static boolean mentions(String text, String... phrases) {
    return Arrays.stream(phrases).anyMatch(text::contains);
  }
}
