package dev.optweave.binary;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.flow.Code;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionSet;
import org.jspecify.annotations.Nullable;

/** Decodes instructions by row, in whichever section they lie. For use by one thread. */
public final class RowDecoder {
  private final ElfFile elf;
  private final InstructionSet isa;
  private final Code code;
  private @Nullable Decoder decoder;
  private long start;
  private long end;

  RowDecoder(ElfFile elf, InstructionSet isa, Code code) {
    this.elf = elf;
    this.isa = isa;
    this.code = code;
  }

  /** The decoder, set to a row. It describes that row until the next call. */
  public Decoder at(int row) {
    long address = code.instructions().address(row);
    if (decoder == null || address < start || address >= end) {
      Section section = code.sectionOf(row);
      start = section.address();
      end = start + section.size();
      decoder = isa.decoder(elf.bytes(section), start);
    }
    decoder.decode(address);
    return decoder;
  }
}
