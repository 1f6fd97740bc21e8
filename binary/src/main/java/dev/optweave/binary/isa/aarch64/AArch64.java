package dev.optweave.binary.isa.aarch64;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.Lazy;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Little-endian AArch64. Analysis needs nothing from the system; text needs a disassembler. */
public final class AArch64 implements InstructionSet {
  private static final Lazy<Optional<Disassembler>> INSTALLED = new Lazy<>(Disassembler::find);

  private final Supplier<Optional<Disassembler>> disassembler;

  public AArch64() {
    this(INSTALLED);
  }

  AArch64(Supplier<Optional<Disassembler>> disassembler) {
    this.disassembler = disassembler;
  }

  @Override
  public Decoder decoder(MemorySegment code, long codeAddress) {
    return new AArch64Decoder(code, codeAddress);
  }

  @Override
  public List<InstructionText> print(
      MemorySegment code, long codeAddress, long[] at, Syntax syntax) {
    AArch64Decoder decoder = new AArch64Decoder(code, codeAddress);
    int[] words = new int[at.length];
    for (int i = 0; i < at.length; i++) {
      decoder.decode(at[i]);
      words[i] = decoder.word();
    }
    Map<Integer, String> lines =
        disassembler
            .get()
            .map(found -> found.disassemble(Arrays.stream(words).distinct().toArray()))
            .orElse(Map.of());
    List<InstructionText> texts = new ArrayList<>(at.length);
    for (long address : at) {
      decoder.decode(address);
      texts.add(Printer.print(decoder, address, lines.get(decoder.word())));
    }
    return texts;
  }

  @Override
  public @Nullable String textProblem() {
    return disassembler.get().isPresent()
        ? null
        : "no AArch64 disassembler was found, so instructions other than branches are shown as"
            + " numbers; install the package llvm or binutils-aarch64-linux-gnu";
  }

  @Override
  public InstructionHelp help(MemorySegment code, long codeAddress, long address) {
    AArch64Decoder decoder = new AArch64Decoder(code, codeAddress);
    decoder.decode(address);
    InstructionText text = print(code, codeAddress, new long[] {address}, Syntax.ATT).getFirst();
    return Help.of(decoder, text.mnemonic());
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
    return Registers.SP;
  }

  @Override
  public int framePointer() {
    return Registers.FRAME;
  }
}
