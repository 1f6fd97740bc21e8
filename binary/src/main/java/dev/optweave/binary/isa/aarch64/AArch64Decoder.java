package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Decodes by encoding class. An unallocated word inside a class counts as an instruction of that
 * class: only words outside all classes are invalid.
 */
final class AArch64Decoder implements Decoder {
  private static final ValueLayout.OfInt WORD =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** Stands for a word that the end of the code cuts off. */
  private static final int UNALLOCATED = 0x0200_0000;

  private final MemorySegment code;
  private final long codeAddress;
  private long address;
  private int word;
  private int length = 4;

  AArch64Decoder(MemorySegment code, long codeAddress) {
    this.code = code;
    this.codeAddress = codeAddress;
  }

  int word() {
    return word;
  }

  @Override
  public void decode(long at) {
    long offset = at - codeAddress;
    address = at;
    length = offset < 0 ? 1 : Math.clamp(code.byteSize() - offset, 1, 4);
    word = length == 4 ? code.get(WORD, offset) : UNALLOCATED;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public Flow flow() {
    return Branches.flow(word);
  }

  @Override
  public long target() {
    return Branches.target(word, address);
  }

  @Override
  public long dataAddress() {
    return Branches.dataAddress(word, address);
  }

  @Override
  public Operation operation() {
    return switch (Group.of(word)) {
      case MEMORY -> Transfer.of(word, address).operation();
      case SIMD -> SimdOperations.of(word);
      case SVE -> SveOperations.of(word);
      case IMMEDIATE, REGISTER, CONTROL, OTHER -> GeneralOperations.of(word);
    };
  }

  @Override
  public @Nullable Value definition(int register) {
    return register < 0 || register > Registers.SP ? null : Definitions.of(word, address, register);
  }

  @Override
  public Value destination() {
    Flow flow = flow();
    return flow == Flow.INDIRECT_JUMP || flow == Flow.INDIRECT_CALL
        ? Registers.orZero(Bits.rn(word))
        : Value.UNKNOWN;
  }

  @Override
  public @Nullable Value stored(int base, long offset) {
    return Group.of(word) == Group.MEMORY ? Transfer.of(word, address).stored(base, offset) : null;
  }

  /** adds and subs with an immediate, of which cmn and cmp are aliases. */
  @Override
  public @Nullable Comparison comparison() {
    if ((word & 0x3f80_0000) != 0x3100_0000) {
      return null;
    }
    long right = -Definitions.addend(word) & Bits.ones(Bits.registerBits(word));
    return new Comparison(Registers.orStackPointer(Bits.rn(word)), right);
  }

  @Override
  public @Nullable Value difference() {
    if (Branches.isOnZero(word)) {
      return Registers.orZero(field(word, 4, 0));
    }
    boolean addsOrSubtracts =
        (word & 0x3f80_0000) == 0x3100_0000 || (word & 0x3f00_0000) == 0x2b00_0000;
    // cmp discards its result, so ask what the same instruction would leave in x0.
    return addsOrSubtracts ? Definitions.of(word & ~0x1f, address, 0) : null;
  }

  @Override
  public boolean readsFlags() {
    int group = word & 0x1fe0_0000; // Carries, conditional comparisons and conditional selects.
    return Branches.isOnFlags(word)
        || group == 0x1a00_0000
        || group == 0x1a40_0000
        || group == 0x1a80_0000;
  }

  @Override
  public boolean setsFlags() {
    return switch (Group.of(word)) {
      case IMMEDIATE ->
          (word & 0x3f80_0000) == 0x3100_0000 // adds, subs
              || (word & 0x7f80_0000) == 0x7200_0000; // ands
      case REGISTER -> field(word, 28, 24) == 0b01010 ? field(word, 30, 29) == 3 : bit(word, 29);
      case CONTROL ->
          flow() == Flow.CALL
              || flow() == Flow.INDIRECT_CALL
              || (word & 0xffff_ffe0) == 0xd51b_4200 // msr nzcv
              || (word & 0xffff_ff9f) == 0xd500_401f; // cfinv, xaflag, axflag
      case SIMD ->
          (word & 0xff20_3c00) == 0x1e20_2000 // fcmp
              || (word & 0xff20_0c00) == 0x1e20_0400 // fccmp
              || (word & 0xffff_fc00) == 0x1e7e_0000; // fjcvtzs
      case SVE -> SveOperations.setsFlags(word);
      case MEMORY -> Transfer.isBlockOperation(word);
      case OTHER -> false;
    };
  }

  @Override
  public Condition condition() {
    if (Branches.isOnZero(word)) {
      return bit(word, 24) ? Condition.NOT_EQUAL : Condition.EQUAL;
    }
    return switch (Branches.isOnFlags(word) ? field(word, 3, 0) : -1) {
      case 0b0000 -> Condition.EQUAL;
      case 0b0001 -> Condition.NOT_EQUAL;
      case 0b1010 -> Condition.GREATER_OR_EQUAL;
      case 0b1011 -> Condition.LESS;
      case 0b1100 -> Condition.GREATER;
      case 0b1101 -> Condition.LESS_OR_EQUAL;
      case 0b0010 -> Condition.ABOVE_OR_EQUAL;
      case 0b0011 -> Condition.BELOW;
      case 0b1000 -> Condition.ABOVE;
      case 0b1001 -> Condition.BELOW_OR_EQUAL;
      default -> Condition.OTHER;
    };
  }
}
