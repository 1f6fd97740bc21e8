package dev.optweave.query.diff;

import dev.optweave.core.InputException;
import dev.optweave.core.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of change, those that matter most first. */
public enum Change {
  SLOWER(Effect.WORSE, "Takes measurably longer"),
  FASTER(Effect.BETTER, "Takes measurably less time"),
  VECTORIZATION_LOST(Effect.WORSE, "No longer vectorized"),
  PARALLELIZATION_LOST(Effect.WORSE, "No longer runs in parallel"),
  VECTORIZATION_NARROWED(Effect.WORSE, "Narrower vectors"),
  VECTOR_REDUCTION_LOST(Effect.WORSE, "The lanes are now summed one at a time"),
  FUSION_LOST(Effect.WORSE, "No longer fused with its neighbour"),
  INTERCHANGE_LOST(Effect.WORSE, "No longer interchanged"),
  TILING_LOST(Effect.WORSE, "No longer tiled"),
  UNROLL_AND_JAM_LOST(Effect.WORSE, "No longer unrolled and jammed"),
  LIBRARY_CALL_LOST(Effect.WORSE, "No longer turned into memset, memcpy or memmove"),
  VECTORIZATION_GAINED(Effect.BETTER, "Now vectorized"),
  PARALLELIZATION_GAINED(Effect.BETTER, "Now runs in parallel"),
  VECTORIZATION_WIDENED(Effect.BETTER, "Wider vectors"),
  VECTOR_REDUCTION_GAINED(Effect.BETTER, "The lanes are now summed together"),
  FUSION_GAINED(Effect.BETTER, "Now fused with its neighbour"),
  INTERCHANGE_GAINED(Effect.BETTER, "Now interchanged"),
  TILING_GAINED(Effect.BETTER, "Now tiled"),
  UNROLL_AND_JAM_GAINED(Effect.BETTER, "Now unrolled and jammed"),
  LIBRARY_CALL_GAINED(Effect.BETTER, "Now turned into memset, memcpy or memmove"),
  INLINING_LOST(Effect.WORSE, "Calls what it used to inline"),
  CALLS_ADDED(Effect.WORSE, "New calls in a loop"),
  SPILLS_ADDED(Effect.WORSE, "More stack traffic in a loop"),
  DIVIDES_ADDED(Effect.WORSE, "More divisions or square roots in a loop"),
  CYCLES_INCREASED(Effect.WORSE, "More estimated cycles an iteration"),
  INLINING_GAINED(Effect.BETTER, "Inlines what it used to call"),
  CALLS_REMOVED(Effect.BETTER, "Fewer calls in a loop"),
  SPILLS_REMOVED(Effect.BETTER, "Less stack traffic in a loop"),
  DIVIDES_REMOVED(Effect.BETTER, "Fewer divisions or square roots in a loop"),
  CYCLES_DECREASED(Effect.BETTER, "Fewer estimated cycles an iteration"),
  UNROLLING_DECREASED(Effect.NEUTRAL, "Unrolled or interleaved less"),
  UNROLLING_INCREASED(Effect.NEUTRAL, "Unrolled or interleaved more"),
  FISSION_LOST(Effect.NEUTRAL, "No longer split into several loops"),
  FISSION_GAINED(Effect.NEUTRAL, "Now split into several loops"),
  ALIAS_CHECK_ADDED(Effect.NEUTRAL, "Now checks at run time that arrays don't overlap"),
  ALIAS_CHECK_REMOVED(Effect.NEUTRAL, "No longer checks that arrays don't overlap"),
  LOOP_ADDED(Effect.NEUTRAL, "A loop that the old build has not"),
  LOOP_REMOVED(Effect.NEUTRAL, "A loop that the new build has not"),
  SIZE_INCREASED(Effect.NEUTRAL, "More code"),
  SIZE_DECREASED(Effect.NEUTRAL, "Less code"),
  FUNCTION_ADDED(Effect.NEUTRAL, "A function that the old build has not"),
  FUNCTION_REMOVED(Effect.NEUTRAL, "A function that the new build has not");

  /** What a change mostly does to speed. */
  public enum Effect {
    WORSE,
    BETTER,
    NEUTRAL
  }

  private final Effect effect;
  private final String meaning;

  Change(Effect effect, String meaning) {
    this.effect = effect;
    this.meaning = meaning;
  }

  public Effect effect() {
    return effect;
  }

  public String meaning() {
    return meaning;
  }

  /** As it is typed, and as JSON has it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean isMeasured() {
    return this == SLOWER || this == FASTER;
  }

  boolean isEstimated() {
    return this == CYCLES_INCREASED || this == CYCLES_DECREASED;
  }

  boolean needsLines() {
    return !isMeasured() && compareTo(SIZE_INCREASED) < 0;
  }

  /**
   * The change that a word names. The others are words that the user may have meant.
   *
   * @param remedy what follows the complaint about an unknown word
   */
  static Change named(String word, List<String> others, String remedy) {
    List<String> words = Arrays.stream(values()).map(Change::word).toList();
    if (!words.contains(word)) {
      List<String> known = Stream.concat(words.stream(), others.stream()).toList();
      String hint = Spelling.nearest(word, known).map(" (did you mean %s?)"::formatted).orElse("");
      throw new InputException("there is no change '%s'%s; %s".formatted(word, hint, remedy));
    }
    return values()[words.indexOf(word)];
  }
}
