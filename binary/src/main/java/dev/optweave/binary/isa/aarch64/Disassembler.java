package dev.optweave.binary.isa.aarch64;

import java.util.Map;
import java.util.Optional;

/** An outside source of instruction text. Any thread may use it. */
interface Disassembler {
  /** Extensions that LLVM 11 already knows, for versions before 15, which lack "+all". */
  String LLVM_FEATURES =
      "+v8.6a,+fullfp16,+fp16fml,+crypto,+sha3,+sm4,+mte,+rand,+f32mm,+f64mm"
          + ",+sve2,+sve2-aes,+sve2-sha3,+sve2-sm4,+sve2-bitperm";

  /** The text of each word that it knows. An operand relative to the pc may have any value. */
  Map<Integer, String> disassemble(int[] words);

  /** The first that works on this machine. The library needs no process for each page of text. */
  static Optional<Disassembler> find() {
    return LlvmLibrary.find().or(DisassemblerProgram::find);
  }
}
