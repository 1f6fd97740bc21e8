package dev.optweave.query.share;

import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.report.Badge;
import dev.optweave.query.report.LoopSheet;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of a report. A cost is a share of the whole profile, and 0 without one.
 *
 * @param size its instructions, of which some may be left out
 * @param excerpts its own file first
 * @param loopParents by the number of a machine loop, that of the one around it, or -1
 */
public record SharedFunction(
    Name name,
    String module,
    double self,
    double total,
    int size,
    List<Excerpt> excerpts,
    List<Line> lines,
    List<Instruction> instructions,
    List<Integer> loopParents,
    List<LoopSheet> loops,
    boolean hasRecords,
    List<Remark> remarks) {

  /** Lines to show, of one of the report's files. */
  public record Excerpt(int file, int first, int last) {}

  /** A line that has code. Its costs include those of what was inlined there. */
  public record Line(int file, int line, double self, double total, List<Badge> badges) {}

  /**
   * An instruction.
   *
   * @param jump its target among the function's instructions
   * @param callee among the report's functions
   * @param block set on a block's first
   * @param loop the innermost machine loop around it, or -1
   * @param lines among the function's: its own, then the calls that it was inlined through
   */
  public record Instruction(
      String address,
      String mnemonic,
      List<Operand> operands,
      @Nullable String comment,
      boolean packed,
      boolean transfers,
      @Nullable Integer jump,
      @Nullable Integer callee,
      @Nullable String block,
      int loop,
      List<Integer> lines,
      @Nullable String inlinedFrom,
      double self,
      double total) {}

  /** A piece of the operands, and the variable that it holds. */
  public record Operand(String text, @Nullable String variable) {}

  public record Remark(
      @Nullable Place place, Topic topic, Outcome outcome, @Nullable String why, String text) {}
}
