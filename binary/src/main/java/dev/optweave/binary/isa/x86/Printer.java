package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.fmt.Formatter;
import com.github.icedland.iced.x86.fmt.FormatterOptions;
import com.github.icedland.iced.x86.fmt.FormatterOutput;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.gas.GasFormatter;
import com.github.icedland.iced.x86.fmt.masm.MasmFormatter;
import com.github.icedland.iced.x86.info.InstructionInfo;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import com.github.icedland.iced.x86.info.InstructionInfoOptions;
import com.github.icedland.iced.x86.info.OpAccess;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.InstructionText.Slot;
import dev.optweave.binary.isa.InstructionText.Target;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.binary.isa.Tokens;
import java.util.List;

/** Writes instructions in objdump's manner, as tokens. For use by one thread. */
final class Printer {
  private final Formatter formatter;
  private final InstructionInfoFactory usage = new InstructionInfoFactory();

  Printer(Syntax syntax) {
    formatter = syntax == Syntax.ATT ? new GasFormatter() : new MasmFormatter();
    FormatterOptions options = formatter.getOptions();
    options.setHexPrefix("0x");
    options.setHexSuffix("");
    options.setUppercaseHex(false);
    options.setSmallHexNumbersInDecimal(false);
    options.setBranchLeadingZeros(false);
    options.setShowBranchSize(false);
    options.setRipRelativeAddresses(true);
    options.setShowZeroDisplacements(true);
    if (syntax == Syntax.INTEL) {
      options.setMemorySizeOptions(MemorySizeOptions.ALWAYS);
      options.setUppercaseKeywords(true);
    }
  }

  InstructionText print(Instruction instruction) {
    if (instruction.isInvalid()) {
      return new InstructionText("(bad)", List.of());
    }
    // Asked for always, iced writes a stray comma where there is no index.
    formatter.getOptions().setAlwaysShowScale(instruction.getMemoryIndex() != Register.NONE);
    StringOutput mnemonic = new StringOutput();
    formatter.formatMnemonic(instruction, mnemonic);
    InstructionInfo info =
        usage.getInfo(
            instruction,
            InstructionInfoOptions.NO_MEMORY_USAGE | InstructionInfoOptions.NO_REGISTER_USAGE);
    Tokens tokens = new Tokens();
    for (int shown = 0; shown < formatter.getOperandCount(instruction); shown++) {
      if (shown > 0) {
        tokens.plain(",");
      }
      int operand = formatter.getInstructionOperand(instruction, shown);
      int kind = operand < 0 ? -1 : instruction.getOpKind(operand);
      if (kind == OpKind.NEAR_BRANCH64) {
        tokens.add(new Target(text(instruction, shown), instruction.getNearBranch64()));
      } else if (kind == OpKind.MEMORY && isSlot(instruction)) {
        slot(instruction, text(instruction, shown), tokens);
      } else {
        int access = kind == OpKind.REGISTER ? info.getOpAccess(operand) : OpAccess.READ;
        formatter.formatOperand(instruction, new Output(tokens, access), shown);
      }
    }
    return new InstructionText(withoutImpliedSize(mnemonic.toString()), tokens.toList());
  }

  /** In 64-bit code these four work on 8 bytes unless told otherwise. */
  private static String withoutImpliedSize(String mnemonic) {
    return switch (mnemonic.substring(mnemonic.lastIndexOf(' ') + 1)) {
      case "callq", "jmpq", "pushq", "popq" -> mnemonic.substring(0, mnemonic.length() - 1);
      default -> mnemonic;
    };
  }

  private String text(Instruction instruction, int shown) {
    StringOutput output = new StringOutput();
    formatter.formatOperand(instruction, output, shown);
    return output.toString();
  }

  private static boolean isSlot(Instruction instruction) {
    int base = instruction.getMemoryBase();
    return (base == Register.RSP || base == Register.RBP)
        && instruction.getMemoryIndex() == Register.NONE
        && !Effects.isThreadLocal(instruction);
  }

  /** A mask or broadcast in braces follows the operand but is no part of the slot. */
  private static void slot(Instruction instruction, String text, Tokens tokens) {
    int end = text.contains("{") ? text.indexOf('{') : text.length();
    int base = Registers.dwarf(instruction.getMemoryBase());
    tokens.add(new Slot(text.substring(0, end), base, instruction.getMemoryDisplacement64()));
    tokens.plain(text.substring(end));
  }

  /** Receives one operand. */
  private static final class Output extends FormatterOutput {
    private final Tokens tokens;
    private int access;

    Output(Tokens tokens, int access) {
      this.tokens = tokens;
      this.access = access;
    }

    @Override
    public void write(String text, int kind) {
      tokens.plain(text);
    }

    @Override
    public void writeRegister(
        Instruction instruction, int shown, int operand, String text, int register) {
      int number = Registers.dwarf(register);
      if (number < 0) {
        tokens.plain(text);
      } else {
        tokens.add(
            new InstructionText.Register(
                text, number, Effects.reads(access), Effects.writes(access)));
      }
      access = OpAccess.READ; // What follows the operand's own register is its mask.
    }
  }
}
