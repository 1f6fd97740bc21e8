package dev.optweave.binary.isa.x86;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** x86-64 with the System V calling convention, from the base set to AVX-512 and AMX. */
public final class X86 implements InstructionSet {
  @Override
  public Decoder decoder(MemorySegment code, long codeAddress) {
    return new X86Decoder(code, codeAddress);
  }

  @Override
  public List<InstructionText> print(
      MemorySegment code, long codeAddress, long[] at, Syntax syntax) {
    X86Decoder decoder = new X86Decoder(code, codeAddress);
    Printer printer = new Printer(syntax);
    List<InstructionText> texts = new ArrayList<>(at.length);
    for (long address : at) {
      decoder.decode(address);
      texts.add(printer.print(decoder.instruction()));
    }
    return texts;
  }

  @Override
  public @Nullable String textProblem() {
    return null;
  }

  @Override
  public InstructionHelp help(MemorySegment code, long codeAddress, long address) {
    X86Decoder decoder = new X86Decoder(code, codeAddress);
    decoder.decode(address);
    return Help.of(decoder);
  }

  @Override
  public String registerName(int register) {
    return Registers.name(register);
  }

  @Override
  public int registerNumber(String name) {
    return Registers.number(name);
  }

  @Override
  public int stackPointer() {
    return Registers.RSP;
  }

  @Override
  public int framePointer() {
    return Registers.RBP;
  }
}
