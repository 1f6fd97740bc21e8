package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Access;
import dev.optweave.binary.isa.Operation.Category;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells what an instruction does with data from its mnemonic's family and its operands. */
final class Operations {
  private static final ConstantNames MNEMONICS = new ConstantNames(Mnemonic.class);

  /** Filled on demand. A race is harmless: the records are immutable and equal. */
  private static final @Nullable Family[] FAMILIES = new Family[2 * MNEMONICS.size()];

  private Operations() {}

  static String mnemonic(Instruction instruction) {
    return MNEMONICS.name(instruction.getMnemonic()).toLowerCase(Locale.ROOT);
  }

  static Operation of(Instruction instruction, Flow flow, @Nullable Access access) {
    Category control =
        switch (flow) {
          case NEXT -> null;
          case NOP -> Category.NOP;
          case JUMP, CONDITIONAL_JUMP, INDIRECT_JUMP, RETURN -> Category.BRANCH;
          case CALL, INDIRECT_CALL -> Category.CALL;
          case TRAP, INVALID -> Category.OTHER;
        };
    if (control != null) {
      return new Operation(control, false, 0, 0, false, access);
    }
    int vectorBits = vectorBits(instruction);
    Family family = family(instruction, vectorBits > 0);
    Category category = family.category();
    if (vectorBits == 0) {
      int bits = scalarBits(instruction, family, access);
      return new Operation(category, false, bits, bits, family.floatingPoint(), access);
    }
    if (family.scalar()) {
      int bits = family.elementBits();
      return new Operation(category, false, bits, bits, family.floatingPoint(), access);
    }
    int bits = Math.max(vectorBits, access == null ? 0 : 8 * access.bytes());
    if (isConstantIdiom(instruction, family)) {
      return new Operation(Category.LOGIC, false, bits, 0, false, null);
    }
    return new Operation(
        category, true, bits, family.elementBits(), family.floatingPoint(), access);
  }

  /** movsd and cmpsd each name a string instruction and an SSE one. */
  private static Family family(Instruction instruction, boolean vector) {
    int slot = 2 * instruction.getMnemonic() + (vector ? 1 : 0);
    Family family = FAMILIES[slot];
    if (family == null) {
      String name = mnemonic(instruction);
      family = vector ? Family.ofVector(name) : Family.ofGeneral(name);
      FAMILIES[slot] = family;
    }
    return family;
  }

  /** The widest vector register among the operands, or 0. */
  static int vectorBits(Instruction instruction) {
    int bytes = 0;
    for (int i = 0; i < instruction.getOpCount(); i++) {
      int register = instruction.getOpRegister(i);
      if (Register.isVectorRegister(register) || Register.isMM(register)) {
        bytes = Math.max(bytes, Register.getSize(register));
      }
    }
    if (bytes == 0 && instruction.hasOpKind(OpKind.MEMORY)) {
      // vfpclassps can test a vector in memory into a mask register.
      int size = instruction.getMemorySize();
      bytes = MemorySize.isPacked(size) ? MemorySize.getSize(size) : 0;
    }
    return 8 * bytes;
  }

  private static int scalarBits(Instruction instruction, Family family, @Nullable Access access) {
    if (family.elementBits() != 0) {
      return family.elementBits();
    }
    if (instruction.getOpCount() > 0 && instruction.getOp0Kind() == OpKind.REGISTER) {
      return 8 * Register.getSize(instruction.getOp0Register());
    }
    if (access != null) {
      return 8 * access.bytes();
    }
    return family.floatingPoint() ? 80 : 0;
  }

  /** Whether the result is all zeros or all ones, whatever the operands hold. */
  private static boolean isConstantIdiom(Instruction instruction, Family family) {
    int last = instruction.getOpCount() - 1;
    if (instruction.hasOpMask() || instruction.hasOpKind(OpKind.MEMORY)) {
      return false;
    }
    int mnemonic = instruction.getMnemonic();
    if (mnemonic == Mnemonic.VPTERNLOGD || mnemonic == Mnemonic.VPTERNLOGQ) {
      return instruction.getImmediate8() == 0 || instruction.getImmediate8() == -1;
    }
    if (mnemonic == Mnemonic.VCMPPS || mnemonic == Mnemonic.VCMPPD) {
      int predicate = instruction.getImmediate8() & 0xf;
      return predicate == 0xb || predicate == 0xf; // Never and always.
    }
    return family.cancels()
        && instruction.getOpRegister(last) == instruction.getOpRegister(last - 1);
  }
}
