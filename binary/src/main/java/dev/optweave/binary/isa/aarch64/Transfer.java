package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;
import static dev.optweave.binary.isa.aarch64.Bits.rd;
import static dev.optweave.binary.isa.aarch64.Bits.rm;
import static dev.optweave.binary.isa.aarch64.Bits.rn;
import static dev.optweave.binary.isa.aarch64.Bits.signed;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Access;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.binary.isa.Value;
import org.jspecify.annotations.Nullable;

/** A load or store outside SVE, taken apart. */
final class Transfer {
  private final int word;
  private final Value base;
  private final boolean vector;
  private Category category = Category.MOVE;
  private Value address;
  private @Nullable Value newBase;

  /** For each register. */
  private int bytes;

  private int registers = 1;
  private int elementBits;
  private boolean reads;
  private boolean writes;
  private boolean signExtends;

  /** A bit for each general register that gets something other than a plain load. */
  private int clobbered;

  private Transfer(int word) {
    this.word = word;
    base = Registers.orStackPointer(rn(word));
    address = base;
    vector = bit(word, 26);
    bytes = 1 << field(word, 31, 30);
    loads(bit(word, 22));
  }

  static Transfer of(int word, long at) {
    Transfer transfer = new Transfer(word);
    transfer.decode(at);
    return transfer;
  }

  /** cpy and set, which do the work of memcpy and memset (FEAT_MOPS). */
  static boolean isBlockOperation(int word) {
    return (word & 0x3b20_0c00) == 0x1900_0400;
  }

  private void decode(long at) {
    int kind = field(word, 29, 28);
    if (kind == 0b11) {
      single();
    } else if (kind == 0b10) {
      pair();
    } else if (kind == 0b00 && vector) {
      structures();
    } else if (kind == 0b00) {
      exclusiveOrOrdered();
    } else if (!bit(word, 24)) {
      literal(at);
    } else if (isBlockOperation(word)) {
      block();
    } else if (bit(word, 21)) {
      tags();
    } else { // ldapur, stlur
      sizeAndDirection();
      address = Value.plus(base, signed(word, 20, 12));
    }
  }

  private void loads(boolean load) {
    reads = load;
    writes = !load;
  }

  private void sizeAndDirection() {
    if (vector) {
      bytes = bit(word, 23) ? 16 : bytes;
    } else if (bit(word, 23)) {
      loads(true);
      signExtends = true;
      category = bytes == 8 ? Category.PREFETCH : Category.MOVE;
    }
  }

  /** Mode 1 adds the offset after the access and mode 3 before it; both write the sum back. */
  private void index(long offset, int mode) {
    Value sum = Value.plus(base, offset);
    address = mode == 1 ? base : sum;
    newBase = mode == 1 || mode == 3 ? sum : null;
  }

  private void single() {
    int mode = field(word, 11, 10);
    if (bit(word, 24)) {
      sizeAndDirection();
      address = Value.plus(base, (long) bytes * field(word, 21, 10));
    } else if (!bit(word, 21)) {
      sizeAndDirection();
      index(signed(word, 20, 12), mode);
    } else if (mode == 0b10) {
      sizeAndDirection();
      Value offset = Registers.extended(rm(word), field(word, 15, 13));
      address = Value.sum(base, Value.times(offset, bit(word, 12) ? bytes : 1));
    } else if (mode != 0) { // ldraa, ldrab
      loads(true);
      index(8 * (512 * signed(word, 22, 22) + field(word, 20, 12)), bit(word, 11) ? 3 : 0);
    } else if (field(word, 15, 12) == 0b1100) { // ldapr
      loads(true);
    } else {
      atomic(1 << rd(word));
    }
  }

  private void atomic(int results) {
    category = Category.OTHER;
    reads = true;
    writes = true;
    clobbered = results;
  }

  private void pair() {
    int size = field(word, 31, 30);
    boolean tagged = !vector && size == 1 && writes; // stgp
    registers = 2;
    signExtends = !vector && size == 1 && reads;
    bytes = vector ? 4 << size : size >= 2 || tagged ? 8 : 4;
    index(signed(word, 21, 15) * (tagged ? 16 : bytes), field(word, 24, 23));
  }

  private void exclusiveOrOrdered() {
    boolean ordered = bit(word, 23);
    if (bit(word, 21) && ordered) { // cas
      atomic(1 << rm(word));
      return;
    }
    if (bit(word, 21)) {
      registers = 2;
      bytes = bit(word, 30) ? 8 : 4;
    }
    if (bit(word, 21) && !bit(word, 31)) { // casp
      atomic(3 << rm(word));
    } else if (!ordered && writes) { // stxr says whether it succeeded.
      clobbered = 1 << rm(word);
    }
  }

  private void literal(long at) {
    int size = field(word, 31, 30);
    loads(true);
    address = new Value.Constant(Branches.dataAddress(word, at));
    bytes = vector ? 4 << size : size == 1 ? 8 : 4;
    signExtends = size == 2;
    category = size == 3 ? Category.PREFETCH : Category.MOVE;
  }

  private void block() {
    boolean fills = field(word, 23, 22) == 0b11;
    atomic(1 << rd(word) | 1 << rn(word) | (fills ? 0 : 1 << rm(word)));
    reads = !fills;
    address = Registers.orZero(rd(word));
    bytes = 1;
  }

  /** ldg, stg and their kin, which reach a granule's tag. */
  private void tags() {
    int mode = field(word, 11, 10);
    category = Category.OTHER;
    loads(mode == 0 && bit(word, 22));
    clobbered = reads ? 1 << rd(word) : 0;
    bytes = 16;
    index(16 * signed(word, 20, 12), mode);
  }

  /** ld1 to ld4 and st1 to st4. */
  private void structures() {
    int vectorBytes = bit(word, 30) ? 16 : 8;
    int elementBytes = 1 << field(word, 11, 10);
    if (!bit(word, 24)) {
      bytes = vectorBytes;
      registers =
          switch (field(word, 15, 14)) {
            case 0b00 -> 4;
            case 0b01 -> bit(word, 12) ? 1 : 3;
            default -> 2;
          };
    } else {
      int scale = field(word, 15, 14);
      registers = 2 * field(word, 13, 13) + field(word, 21, 21) + 1;
      if (scale == 3) { // ld1r
        category = Category.SHUFFLE;
      } else {
        elementBytes = scale == 2 && bit(word, 10) ? 8 : 1 << scale;
      }
      bytes = elementBytes;
    }
    elementBits = 8 * elementBytes;
    if (bit(word, 23)) {
      newBase =
          rm(word) == Registers.ZERO
              ? Value.plus(base, (long) registers * bytes)
              : Value.sum(base, Registers.orZero(rm(word)));
    }
  }

  /** A pair of d registers is two scalars: only q registers and structures say "vector". */
  Operation operation() {
    if (category == Category.PREFETCH) {
      return new Operation(category, false, 0, 0, false, new Access(address, 0, false, false));
    }
    Access access = new Access(address, registers * bytes, reads, writes);
    int bits = category == Category.SHUFFLE ? (bit(word, 30) ? 128 : 64) : 8 * bytes;
    if (elementBits != 0 || (vector && bytes == 16)) {
      return new Operation(category, bits != elementBits, bits, elementBits, false, access);
    }
    return new Operation(category, false, bits, bits, vector && bytes > 1, access);
  }

  @Nullable Value definition(int register) {
    if (newBase != null && register == rn(word)) {
      return newBase;
    }
    if (register == Registers.SP) {
      return null;
    }
    if ((clobbered >>> register & 1) != 0) {
      return Value.UNKNOWN;
    }
    for (int i = 0; reads && movesGeneral() && i < registers; i++) {
      if (register == transferred(i)) {
        return new Value.Load(Value.plus(address, (long) i * bytes), bytes, signExtends);
      }
    }
    return null;
  }

  @Nullable Value stored(int baseRegister, long offset) {
    Value wanted = new Value.Register(baseRegister);
    for (int i = 0; writes && movesGeneral() && bytes >= 4 && i < registers; i++) {
      if (address.equals(Value.plus(wanted, offset - (long) i * bytes))) {
        return Registers.orZero(transferred(i));
      }
    }
    return null;
  }

  private boolean movesGeneral() {
    return !vector && category == Category.MOVE;
  }

  private int transferred(int index) {
    return index == 0 ? rd(word) : field(word, 14, 10);
  }
}
