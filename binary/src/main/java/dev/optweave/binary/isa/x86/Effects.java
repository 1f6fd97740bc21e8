package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import com.github.icedland.iced.x86.info.InstructionInfoOptions;
import com.github.icedland.iced.x86.info.OpAccess;
import com.github.icedland.iced.x86.info.UsedRegister;
import dev.optweave.binary.isa.Decoder.Comparison;
import dev.optweave.binary.isa.Operation.Access;
import dev.optweave.binary.isa.Value;
import org.jspecify.annotations.Nullable;

/** What the instruction decoded last does to general registers and memory, as values. */
final class Effects {
  /** rax, and rcx and r11, in which the processor saves its state. */
  private static final int SYSCALL_CLOBBERS = 1 | 1 << 2 | 1 << 11;

  private final Instruction instruction;
  private @Nullable InstructionInfoFactory usage;

  Effects(Instruction instruction) {
    this.instruction = instruction;
  }

  static boolean isThreadLocal(Instruction instruction) {
    int segment = instruction.getSegmentPrefix();
    return segment == Register.FS || segment == Register.GS;
  }

  static boolean reads(int access) {
    return access == OpAccess.READ
        || access == OpAccess.COND_READ
        || access == OpAccess.READ_WRITE
        || access == OpAccess.READ_COND_WRITE;
  }

  static boolean writes(int access) {
    return access >= OpAccess.WRITE && access <= OpAccess.READ_COND_WRITE;
  }

  @Nullable Value definition(int register) {
    int mnemonic = instruction.getMnemonic();
    if (mnemonic == Mnemonic.CALL) {
      return Registers.isCallerSaved(register) ? Value.UNKNOWN : null;
    }
    if (mnemonic == Mnemonic.SYSCALL || mnemonic == Mnemonic.INT) {
      return (SYSCALL_CLOBBERS >> register & 1) != 0 ? Value.UNKNOWN : null;
    }
    if (!changes(register)) {
      return null;
    }
    Value before = new Value.Register(register);
    if (mnemonic == Mnemonic.LEAVE) {
      Value frame = new Value.Register(Registers.RBP);
      return register == Registers.RSP ? Value.plus(frame, 8) : new Value.Load(frame, 8, false);
    }
    if (mnemonic == Mnemonic.CDQE) {
      return new Value.SignExtended(before, 4);
    }
    if (mnemonic == Mnemonic.CWDE) {
      return new Value.SignExtended(before, 2);
    }
    if (isWhole(0, register)) {
      return result();
    }
    if (mnemonic == Mnemonic.XCHG && isWhole(1, register)) {
      return operand(0);
    }
    int pushed = register == Registers.RSP ? instruction.getStackPointerIncrement() : 0;
    return pushed != 0 ? Value.plus(before, pushed) : Value.UNKNOWN;
  }

  private boolean changes(int register) {
    for (UsedRegister used :
        usage().getInfo(instruction, InstructionInfoOptions.NO_MEMORY_USAGE).getUsedRegisters()) {
      if (writes(used.getAccess()) && Registers.dwarf(used.getRegister()) == register) {
        return true;
      }
    }
    return false;
  }

  /** Whether an operand is 32 or 64 bits of a register: narrower writes keep the other bits. */
  private boolean isWhole(int operand, int register) {
    return operand < instruction.getOpCount()
        && instruction.getOpKind(operand) == OpKind.REGISTER
        && Registers.dwarf(instruction.getOpRegister(operand)) == register
        && bytes(operand) >= 4;
  }

  /** The new value of the first operand. */
  private Value result() {
    return switch (instruction.getMnemonic()) {
      case Mnemonic.MOV ->
          isImmediate(1) ? new Value.Constant(unsigned(immediate(1), bytes(0))) : operand(1);
      case Mnemonic.XCHG -> operand(1);
      case Mnemonic.LEA -> address();
      case Mnemonic.MOVZX -> extended(false);
      case Mnemonic.MOVSX, Mnemonic.MOVSXD -> extended(true);
      case Mnemonic.POP -> new Value.Load(new Value.Register(Registers.RSP), 8, false);
      case Mnemonic.ADD -> Value.sum(operand(0), operand(1));
      case Mnemonic.SUB ->
          hasEqualOperands(instruction)
              ? new Value.Constant(0)
              : Value.sum(operand(0), Value.times(operand(1), -1));
      case Mnemonic.XOR -> hasEqualOperands(instruction) ? new Value.Constant(0) : Value.UNKNOWN;
      case Mnemonic.INC -> Value.plus(operand(0), 1);
      case Mnemonic.DEC -> Value.plus(operand(0), -1);
      case Mnemonic.NEG -> Value.times(operand(0), -1);
      case Mnemonic.NOT -> Value.plus(Value.times(operand(0), -1), -1);
      case Mnemonic.AND ->
          isImmediate(1)
              ? new Value.Masked(operand(0), unsigned(immediate(1), bytes(0)))
              : Value.UNKNOWN;
      case Mnemonic.SHL, Mnemonic.SAL ->
          isImmediate(1) ? Value.times(operand(0), 1L << shiftCount()) : Value.UNKNOWN;
      case Mnemonic.SHR -> // Of a right shift, only the range can be said.
          isImmediate(1)
              ? new Value.Masked(Value.UNKNOWN, unsigned(-1, bytes(0)) >>> shiftCount())
              : Value.UNKNOWN;
      case Mnemonic.IMUL ->
          instruction.getOpCount() == 3 ? Value.times(operand(1), immediate(2)) : Value.UNKNOWN;
      default -> Value.UNKNOWN;
    };
  }

  private int shiftCount() {
    return (int) immediate(1) & (8 * bytes(0) - 1);
  }

  private Value extended(boolean signed) {
    int bytes = bytes(1);
    if (instruction.getOp1Kind() == OpKind.MEMORY) {
      return new Value.Load(address(), bytes, signed);
    }
    return signed
        ? new Value.SignExtended(operand(1), bytes)
        : new Value.Masked(operand(1), unsigned(-1, bytes));
  }

  static boolean hasEqualOperands(Instruction instruction) {
    return instruction.getOp1Kind() == OpKind.REGISTER
        && instruction.getOp0Register() == instruction.getOp1Register();
  }

  Value operand(int operand) {
    return switch (instruction.getOpKind(operand)) {
      case OpKind.REGISTER -> register(instruction.getOpRegister(operand));
      case OpKind.MEMORY -> new Value.Load(address(), bytes(operand), false);
      default -> isImmediate(operand) ? new Value.Constant(immediate(operand)) : Value.UNKNOWN;
    };
  }

  private static Value register(int register) {
    return Register.isGPR(register) && !Registers.isHighByte(register)
        ? new Value.Register(Registers.dwarf(register))
        : Value.UNKNOWN;
  }

  private Value address() {
    int base = instruction.getMemoryBase();
    int index = instruction.getMemoryIndex();
    long displacement = instruction.getMemoryDisplacement64();
    if (isThreadLocal(instruction) && instruction.getMnemonic() != Mnemonic.LEA) {
      return Value.UNKNOWN;
    }
    Value address = Register.isGPR(base) ? register(base) : new Value.Constant(0);
    if (Register.isGPR(index)) {
      address = Value.sum(address, Value.times(register(index), instruction.getMemoryIndexScale()));
    }
    boolean wraps = Register.isGPR32(base) || Register.isGPR32(index);
    return Value.plus(address, wraps ? (int) displacement : displacement);
  }

  @Nullable Access access() {
    for (int i = 0; i < instruction.getOpCount(); i++) {
      Value address =
          switch (instruction.getOpKind(i)) {
            case OpKind.MEMORY -> address();
            case OpKind.MEMORY_SEG_RSI -> register(Register.RSI);
            case OpKind.MEMORY_SEG_RDI, OpKind.MEMORY_ESRDI -> register(Register.RDI);
            default -> null;
          };
      if (address != null) {
        int options =
            InstructionInfoOptions.NO_MEMORY_USAGE | InstructionInfoOptions.NO_REGISTER_USAGE;
        int access = usage().getInfo(instruction, options).getOpAccess(i);
        return reads(access) || writes(access) || isPrefetch()
            ? new Access(address, bytes(i), reads(access), writes(access))
            : null;
      }
    }
    return null;
  }

  @Nullable Value stored(int base, long offset) {
    if (instruction.getMnemonic() == Mnemonic.PUSH) {
      return base == Registers.RSP && offset == -8 ? storedRegister(0) : null;
    }
    boolean matches =
        instruction.getMnemonic() == Mnemonic.MOV
            && instruction.getOp0Kind() == OpKind.MEMORY
            && address().equals(Value.plus(new Value.Register(base), offset));
    return matches ? storedRegister(1) : null;
  }

  private @Nullable Value storedRegister(int operand) {
    return instruction.getOpKind(operand) == OpKind.REGISTER && bytes(operand) >= 4
        ? operand(operand)
        : null;
  }

  /** Unoptimized clang guards a jump table with sub, which sets the flags as cmp does. */
  @Nullable Comparison comparison() {
    int mnemonic = instruction.getMnemonic();
    return (mnemonic == Mnemonic.CMP || mnemonic == Mnemonic.SUB) && isImmediate(1)
        ? new Comparison(operand(0), unsigned(immediate(1), bytes(0)))
        : null;
  }

  @Nullable Value difference() {
    return switch (instruction.getMnemonic()) {
      case Mnemonic.CMP -> Value.sum(operand(0), Value.times(operand(1), -1));
      case Mnemonic.ADD, Mnemonic.SUB, Mnemonic.INC, Mnemonic.DEC -> result();
      case Mnemonic.TEST -> hasEqualOperands(instruction) ? operand(0) : null;
      default -> null;
    };
  }

  private int bytes(int operand) {
    return instruction.getOpKind(operand) == OpKind.REGISTER
        ? Register.getSize(instruction.getOpRegister(operand))
        : MemorySize.getSize(instruction.getMemorySize());
  }

  private boolean isImmediate(int operand) {
    int kind = instruction.getOpKind(operand);
    return kind >= OpKind.IMMEDIATE8 && kind <= OpKind.IMMEDIATE32TO64;
  }

  private long immediate(int operand) {
    return instruction.getOpKind(operand) == OpKind.IMMEDIATE32
        ? instruction.getImmediate32()
        : instruction.getImmediate(operand);
  }

  private static long unsigned(long value, int bytes) {
    return value & (-1L >>> (64 - 8 * bytes));
  }

  private InstructionInfoFactory usage() {
    if (usage == null) {
      usage = new InstructionInfoFactory();
    }
    return usage;
  }

  private boolean isPrefetch() {
    return switch (instruction.getMnemonic()) {
      case Mnemonic.PREFETCH,
          Mnemonic.PREFETCHW,
          Mnemonic.PREFETCHNTA,
          Mnemonic.PREFETCHT0,
          Mnemonic.PREFETCHT1,
          Mnemonic.PREFETCHT2 ->
          true;
      default -> false;
    };
  }
}
