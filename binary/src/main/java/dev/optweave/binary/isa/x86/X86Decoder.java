package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.ConditionCode;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.RflagsBits;
import com.github.icedland.iced.x86.dec.CodeReader;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Decodes with iced into one reused instruction. */
final class X86Decoder implements Decoder {
  private static final int STATUS_FLAGS =
      RflagsBits.CF | RflagsBits.ZF | RflagsBits.SF | RflagsBits.OF | RflagsBits.PF;

  private final long codeAddress;
  private final Window window;
  private final com.github.icedland.iced.x86.dec.Decoder iced;
  private final Instruction instruction = new Instruction();
  private final Effects effects = new Effects(instruction);

  X86Decoder(MemorySegment code, long codeAddress) {
    this.codeAddress = codeAddress;
    window = new Window(code);
    iced = new com.github.icedland.iced.x86.dec.Decoder(64, window, codeAddress);
  }

  Instruction instruction() {
    return instruction;
  }

  @Override
  public void decode(long address) {
    window.seek(address - codeAddress);
    iced.setIP(address);
    iced.decode(instruction);
  }

  @Override
  public int length() {
    return instruction.isInvalid() ? 1 : instruction.getLength();
  }

  @Override
  public Flow flow() {
    return switch (instruction.getFlowControl()) {
      case FlowControl.NEXT -> straightFlow();
      case FlowControl.UNCONDITIONAL_BRANCH -> Flow.JUMP;
      case FlowControl.CONDITIONAL_BRANCH -> Flow.CONDITIONAL_JUMP;
      case FlowControl.INDIRECT_BRANCH -> Flow.INDIRECT_JUMP;
      case FlowControl.RETURN -> Flow.RETURN;
      // iced counts syscall and vmcall as calls.
      case FlowControl.CALL -> instruction.isCallNear() ? Flow.CALL : Flow.NEXT;
      case FlowControl.INDIRECT_CALL -> Flow.INDIRECT_CALL;
      case FlowControl.INTERRUPT ->
          instruction.getMnemonic() == Mnemonic.INT ? Flow.NEXT : Flow.TRAP;
      case FlowControl.XBEGIN_XABORT_XEND ->
          instruction.getMnemonic() == Mnemonic.XBEGIN ? Flow.CONDITIONAL_JUMP : Flow.NEXT;
      default -> instruction.isInvalid() ? Flow.INVALID : Flow.TRAP;
    };
  }

  private Flow straightFlow() {
    return switch (instruction.getMnemonic()) {
      case Mnemonic.NOP -> Flow.NOP;
      case Mnemonic.HLT -> Flow.TRAP;
      case Mnemonic.LEA -> isLeaFiller() ? Flow.NOP : Flow.NEXT;
      case Mnemonic.MOV, Mnemonic.XCHG -> isSelfCopy() ? Flow.NOP : Flow.NEXT;
      default -> Flow.NEXT;
    };
  }

  private boolean isLeaFiller() {
    return instruction.getMemoryDisplacement64() == 0
        && instruction.getCode() == Code.LEA_R64_M
        && instruction.getMemoryBase() == instruction.getOp0Register()
        && instruction.getMemoryIndex() == Register.NONE;
  }

  /** A 32-bit copy to itself is no filler: it clears the upper half. */
  private boolean isSelfCopy() {
    return instruction.getOp0Register() == instruction.getOp1Register()
        && instruction.getOp0Kind() == OpKind.REGISTER
        && instruction.getOp1Kind() == OpKind.REGISTER
        && !Register.isGPR32(instruction.getOp0Register());
  }

  @Override
  public long target() {
    return instruction.getOp0Kind() == OpKind.NEAR_BRANCH64
        ? instruction.getNearBranch64()
        : NO_ADDRESS;
  }

  @Override
  public long dataAddress() {
    int base = instruction.getMemoryBase();
    boolean fixed =
        base == Register.RIP
            || (base == Register.NONE
                && instruction.getMemoryDisplSize() != 0
                && !isScaledIndexLea());
    return fixed && !Effects.isThreadLocal(instruction)
        ? instruction.getMemoryDisplacement64()
        : NO_ADDRESS;
  }

  /** lea 8(,%rax,4) is a multiplication; nothing is ever mapped in the first page. */
  private boolean isScaledIndexLea() {
    return instruction.getMnemonic() == Mnemonic.LEA
        && instruction.getMemoryIndex() != Register.NONE
        && instruction.getMemoryDisplacement64() < 4096;
  }

  @Override
  public Operation operation() {
    return Operations.of(instruction, flow(), effects.access());
  }

  @Override
  public @Nullable Value definition(int register) {
    return register < 0 || register >= Registers.GENERAL_COUNT || flow() == Flow.NOP
        ? null
        : effects.definition(register);
  }

  @Override
  public Value destination() {
    return instruction.isJmpNearIndirect() || instruction.isCallNearIndirect()
        ? effects.operand(0)
        : Value.UNKNOWN;
  }

  @Override
  public @Nullable Value stored(int base, long offset) {
    return effects.stored(base, offset);
  }

  @Override
  public @Nullable Comparison comparison() {
    return effects.comparison();
  }

  @Override
  public @Nullable Value difference() {
    return effects.difference();
  }

  @Override
  public boolean readsFlags() {
    return (instruction.getRflagsRead() & STATUS_FLAGS) != 0;
  }

  @Override
  public boolean setsFlags() {
    return (instruction.getRflagsModified() & STATUS_FLAGS) != 0
        || instruction.getMnemonic() == Mnemonic.CALL;
  }

  @Override
  public Condition condition() {
    return switch (instruction.getConditionCode()) {
      case ConditionCode.E -> Condition.EQUAL;
      case ConditionCode.NE -> Condition.NOT_EQUAL;
      case ConditionCode.G -> Condition.GREATER;
      case ConditionCode.GE -> Condition.GREATER_OR_EQUAL;
      case ConditionCode.L -> Condition.LESS;
      case ConditionCode.LE -> Condition.LESS_OR_EQUAL;
      case ConditionCode.A -> Condition.ABOVE;
      case ConditionCode.AE -> Condition.ABOVE_OR_EQUAL;
      case ConditionCode.B -> Condition.BELOW;
      case ConditionCode.BE -> Condition.BELOW_OR_EQUAL;
      default -> Condition.OTHER;
    };
  }

  /** Bytes from a copied piece of the code: a segment is slow to read until the JIT has run. */
  private static final class Window extends CodeReader {
    private final MemorySegment code;
    private final byte[] bytes = new byte[1024];
    private long start;
    private int size;
    private int next;

    Window(MemorySegment code) {
      this.code = code;
    }

    void seek(long offset) {
      if (offset >= start && offset - start < size) {
        next = (int) (offset - start);
      } else {
        fill(offset);
      }
    }

    @Override
    public int readByte() {
      if (next == size) {
        fill(start + size);
        if (size == 0) {
          return -1;
        }
      }
      return bytes[next++] & 0xff;
    }

    private void fill(long offset) {
      start = offset;
      next = 0;
      size = offset < 0 ? 0 : Math.clamp(code.byteSize() - offset, 0, bytes.length);
      if (size > 0) {
        MemorySegment.copy(code, ValueLayout.JAVA_BYTE, offset, bytes, 0, size);
      }
    }
  }
}
