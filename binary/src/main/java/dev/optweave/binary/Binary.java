package dev.optweave.binary;

import dev.optweave.binary.dwarf.DebugInfo;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.flow.Code;
import dev.optweave.binary.flow.Outline;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.binary.isa.aarch64.AArch64;
import dev.optweave.binary.isa.x86.X86;
import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One ELF file with its debug information. Each analysis runs when it is first asked for. */
public final class Binary {
  private final ElfFile elf;
  private final ElfFile debugFile;
  private final InstructionSet isa;
  private final Lazy<DebugInfo> debugInfo;
  private final Lazy<CallFrames> frames;
  private final Lazy<SymbolIndex> symbols;
  private final Lazy<Outline> outline;
  private final Lazy<Code> code;

  public Binary(ElfFile elf, DebugFiles finder, Warnings warnings) {
    this.elf = elf;
    debugFile = finder.find(elf, warnings);
    isa =
        switch (elf.machine()) {
          case X86_64 -> new X86();
          case AARCH64 -> new AArch64();
        };
    debugInfo = new Lazy<>(() -> readDebugInfo(finder, warnings));
    frames = new Lazy<>(() -> CallFrames.read(elf, debugFile, warnings));
    symbols = new Lazy<>(() -> new SymbolIndex(elf, debugFile));
    Lazy<List<Symbol>> entries = new Lazy<>(() -> SymbolIndex.inCode(elf, debugFile));
    outline = new Lazy<>(() -> new Outline(elf, entries.get(), frames, isa, this::declarationAt));
    code = new Lazy<>(() -> new Code(elf, entries.get(), frames.get(), isa, this::declarationAt));
  }

  public ElfFile elf() {
    return elf;
  }

  /** The file that holds the debug information, which may be the binary itself. */
  public ElfFile debugFile() {
    return debugFile;
  }

  public InstructionSet isa() {
    return isa;
  }

  public DebugInfo debugInfo() {
    return debugInfo.get();
  }

  public CallFrames frames() {
    return frames.get();
  }

  public SymbolIndex symbols() {
    return symbols.get();
  }

  public Outline outline() {
    return outline.get();
  }

  public Code code() {
    return code.get();
  }

  /** The text of the instructions in ascending rows. */
  public List<InstructionText> print(int[] rows, Syntax syntax) {
    long[] addresses = Arrays.stream(rows).mapToLong(code().instructions()::address).toArray();
    List<InstructionText> texts = new ArrayList<>(rows.length);
    for (int first = 0, end = 0; first < rows.length; first = end) {
      Section section = sectionOf(rows[first]);
      while (end < rows.length && addresses[end] - section.address() < section.size()) {
        end++;
      }
      long[] run = Arrays.copyOfRange(addresses, first, end);
      texts.addAll(isa.print(elf.bytes(section), section.address(), run, syntax));
    }
    return texts;
  }

  public Section sectionOf(int row) {
    return code().sectionOf(row);
  }

  /** A decoder of any row, for use by one thread. */
  public RowDecoder decoder() {
    return new RowDecoder(elf, isa, code());
  }

  /** The function whose lines an address has. Of folded functions, that is only one. */
  public @Nullable Declaration declarationAt(long address) {
    return debugInfo().declarationAt(address);
  }

  private DebugInfo readDebugInfo(DebugFiles finder, Warnings warnings) {
    if (debugFile.section(".debug_info") == null) {
      warnings.add(
          "files without debug information",
          elf.name() + ": no debug information; compile with -g, or install its debug package");
    }
    return DebugInfo.open(elf, debugFile, finder, warnings);
  }
}
