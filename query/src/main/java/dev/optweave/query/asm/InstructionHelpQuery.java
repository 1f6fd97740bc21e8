package dev.optweave.query.asm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.binary.elf.Section;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;

/** What the instruction in a row of the disassembly does. */
public record InstructionHelpQuery(String module, int row, Syntax syntax)
    implements Query<InstructionHelpQuery.InstructionHelpAnswer> {

  public record InstructionHelpAnswer(
      String mnemonic,
      String summary,
      String width,
      InstructionHelp.Packing packing,
      String extension,
      String bytes) {}

  @Override
  public InstructionHelpAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    if (row < 0 || row >= code.instructions().size()) {
      throw new InputException(module + ": has no instruction in row " + row);
    }
    Section section = code.binary().sectionOf(row);
    MemorySegment bytes = code.binary().elf().bytes(section);
    long address = code.instructions().address(row);
    InstructionHelp help = code.binary().isa().help(bytes, section.address(), address);
    MemorySegment own = bytes.asSlice(address - section.address(), code.instructions().length(row));
    return new InstructionHelpAnswer(
        code.print(new int[] {row}, syntax).getFirst().mnemonic(),
        help.summary(),
        help.width(),
        help.packing(),
        help.extension(),
        HexFormat.ofDelimiter(" ").formatHex(own.toArray(JAVA_BYTE)));
  }
}
