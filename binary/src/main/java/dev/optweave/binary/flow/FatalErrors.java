package dev.optweave.binary.flow;

import dev.optweave.binary.elf.Machine;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Value;
import java.util.BitSet;

/** The GNU C library's error and error_at_line exit unless their first argument is 0. */
final class FatalErrors {
  private static final int ROWS_BACK = 16;

  private FatalErrors() {}

  static boolean isReporter(String symbol) {
    return symbol.equals("error") || symbol.equals("error_at_line");
  }

  /** Whether the only way to a call passes it a constant other than 0. */
  static boolean passesStatus(Disassembly code, int call, BitSet targeted) {
    int extent = code.extentOf(call);
    int status = code.isa.registerNumber(code.elf.machine() == Machine.X86_64 ? "rdi" : "x0");
    Decoder decoder = code.decoder(code.extents.get(extent).section());
    int first = Math.max(code.firstRows[extent], call - ROWS_BACK);
    for (int row = call - 1; row >= first && !targeted.get(row + 1); row--) {
      decoder.decode(code.instructions.address(row));
      if (decoder.flow() != Flow.NEXT) {
        return false;
      } else if (decoder.definition(status) instanceof Value value) {
        return value instanceof Value.Constant(long number) && number != 0;
      }
    }
    return false;
  }
}
