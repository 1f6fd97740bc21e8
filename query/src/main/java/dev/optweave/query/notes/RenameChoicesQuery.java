package dev.optweave.query.notes;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.notes.RegisterNames;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ranges around an instruction that a register can be renamed over, the likeliest first.
 *
 * @param row the instruction; null for the main one of the selection
 */
public record RenameChoicesQuery(Selection selection, @Nullable Integer row)
    implements Query<RenameChoicesQuery.RenameChoicesAnswer> {

  /**
   * The choices.
   *
   * @param register the one that the instruction writes or else reads, if there is one
   */
  public record RenameChoicesAnswer(@Nullable String register, List<RenameRange> ranges) {}

  /** Some instructions, with the registers that they name, the most used first. */
  public record RenameRange(
      String label, int instructions, Focus focus, List<RegisterUse> registers) {}

  /** A register, how many operands name it, and the name that a user gave it at the first. */
  public record RegisterUse(String register, int uses, @Nullable String name) {}

  @Override
  public RenameChoicesAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    int at = row == null ? selected.mainRow() : row;
    if (at < 0 || at >= code.instructions().size()) {
      throw new InputException("select the instructions to rename a register in");
    }
    Function function = code.code().functionOf(at);
    Map<String, IntStream> choices = new LinkedHashMap<>();
    boolean isRange = selected.has(at) && selected.rows(function).count() > 1;
    if (isRange) {
      choices.put("Selection", selected.rows(function));
    }
    if (function.loopOf(at) >= 0) {
      MachineLoop loop = code.loops(function).get(function.loopOf(at));
      choices.put("Loop " + loop.label(), loop.rows());
    }
    int block = function.blocks().blockOf(at);
    if (block >= 0) {
      choices.put("Block " + Blocks.label(block), function.blocks().rows(block));
    }
    choices.put("Function", function.body().rows());
    if (!isRange) {
      choices.put("Instruction", IntStream.of(at));
    }
    RegisterNames names = workspace.notebook().registerNames(code);
    return new RenameChoicesAnswer(
        registers(code.print(new int[] {at}, Syntax.ATT).getFirst())
            .max(Comparator.comparing(InstructionText.Register::written))
            .map(it -> code.binary().isa().registerName(it.number()))
            .orElse(null),
        choices.entrySet().stream()
            .map(it -> range(code, names, it.getKey(), it.getValue().sorted().toArray()))
            .toList());
  }

  private static RenameRange range(CodeModule code, RegisterNames names, String label, int[] rows) {
    List<InstructionText> texts = code.print(rows, Syntax.ATT);
    Map<String, RegisterUse> uses = new TreeMap<>();
    for (int i = 0; i < rows.length; i++) {
      for (InstructionText.Register operand : registers(texts.get(i)).toList()) {
        String register = code.binary().isa().registerName(operand.number());
        RegisterUse known = uses.get(register);
        uses.put(
            register,
            known == null
                ? new RegisterUse(register, 1, names.at(rows[i], register))
                : new RegisterUse(register, known.uses + 1, known.name));
      }
    }
    return new RenameRange(
        label,
        rows.length,
        new Focus.Code(CodeRange.of(code, rows)),
        uses.values().stream().sorted(Comparator.comparingInt(it -> -it.uses)).toList());
  }

  private static Stream<InstructionText.Register> registers(InstructionText text) {
    return text.operands().stream()
        .filter(InstructionText.Register.class::isInstance)
        .map(InstructionText.Register.class::cast);
  }
}
