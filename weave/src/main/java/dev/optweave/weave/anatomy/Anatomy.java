package dev.optweave.weave.anatomy;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a source loop, as its machine code shows it.
 *
 * @param parts its machine loops, in the order in which they can run
 * @param main the one that does most of the work, if a loop is left
 */
public record Anatomy(
    Function function,
    int scope,
    Position position,
    Verdict verdict,
    List<Part> parts,
    @Nullable Part main,
    List<ArrayUse> arrays,
    List<Finding> findings) {

  /** What became of the loop. */
  public enum Verdict {
    VECTORIZED,
    SCALAR,
    /** It works on vectors whose lanes are iterations of the vectorized loop around it. */
    IN_VECTOR_LOOP,
    /** It is scalar, and holds other machine loops. */
    OUTER,
    /** All its iterations stand one after another. */
    UNROLLED,
    /** It became memset, memcpy or memmove. */
    LIBRARY_CALL,
    /** Its work is done in another loop's machine loop. */
    FUSED,
    /** Code is left but no loop: it runs once at most, or its result is computed directly. */
    NO_LOOP
  }

  /** A machine loop, and what it does for its source loop. */
  public record Part(Shape shape, Role role, Width width) {}

  public enum Role {
    VECTOR_BODY,
    /** A narrower vector loop for what the body leaves. */
    VECTOR_EPILOGUE,
    SCALAR_REMAINDER,
    PEELED_PROLOGUE,
    /** Runs in place of the vector body when a check finds that arrays overlap. */
    ALIAS_FALLBACK,
    /** Runs in place of the vector body under some other condition. */
    FALLBACK,
    SCALAR_BODY
  }
}
