package dev.optweave.binary.isa;

import java.util.List;
import java.util.stream.Collectors;

/**
 * An instruction as people read it.
 *
 * @param mnemonic with its prefixes, such as "lock cmpxchg"
 * @param operands pieces that, joined, give the operands' text
 */
public record InstructionText(String mnemonic, List<Token> operands) {
  public sealed interface Token {
    String text();
  }

  /** Punctuation, numbers and whatever else needs no annotation. */
  public record Plain(String text) implements Token {}

  /** A register that DWARF has a number for, also inside a memory operand. */
  public record Register(String text, int number, boolean read, boolean written) implements Token {}

  /** A whole memory operand at a fixed offset from the stack or frame pointer. */
  public record Slot(String text, int base, long offset) implements Token {}

  /** The target of a direct jump or call. */
  public record Target(String text, long address) implements Token {}

  public String operandText() {
    return operands.stream().map(Token::text).collect(Collectors.joining());
  }
}
