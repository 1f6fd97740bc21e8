package dev.optweave.weave.notes.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an entry is attached to, without an address or an absolute path. The components are the
 * fields in the file, so none may be renamed or change its meaning.
 *
 * @param kind one of the constants here, or a kind that a later release added
 * @param binary the file name of the executable, library or object file
 * @param file the source file of both lines: the end of its path
 * @param line the first line; for a function its declaration, for an inlined call the call
 * @param inlined the callees that lead from the function to the loop or call, outermost first
 * @param through the function's own line at which the first of those was inlined
 * @param ordinal which of the loops or calls that agree in all else, from 0
 */
public record Site(
    String kind,
    String binary,
    @Nullable String file,
    @Nullable Line line,
    @Nullable Line lastLine,
    @Nullable Routine function,
    @Nullable List<String> inlined,
    @Nullable Line through,
    @Nullable Integer ordinal,
    @Nullable List<Run> instructions) {
  public static final String LINES = "lines";
  public static final String FUNCTION = "function";
  public static final String LOOP = "loop";
  public static final String INLINED_CALL = "inlined-call";
  public static final String INSTRUCTIONS = "instructions";

  /**
   * A source line. All but its number is absent if the source was missing.
   *
   * @param text its start, for people to read
   * @param function the last function that is declared at or above it
   * @param above the fingerprints of the nearest lines that aren't blank, nearest first, with
   *     spaces between them
   * @param twins how many other lines of the file read the same; absent for none
   * @param twinsInFunction how many of those are in its function
   */
  public record Line(
      int number,
      @Nullable String text,
      @Nullable String function,
      @Nullable String fingerprint,
      @Nullable String above,
      @Nullable String below,
      @Nullable Integer twins,
      @Nullable Integer twinsInFunction) {}

  /**
   * A function of the binary.
   *
   * @param unit the file name of its compilation unit
   * @param namesake which of the functions with this symbol it is, from 0; absent if it is alone
   * @param code the fingerprint of its instructions
   */
  public record Routine(
      String symbol, @Nullable String unit, @Nullable Integer namesake, String code) {}

  /** Instructions of a function, counted from 0 without padding. */
  public record Run(int first, int last) {}
}
