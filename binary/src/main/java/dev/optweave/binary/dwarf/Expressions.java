package dev.optweave.binary.dwarf;

import dev.optweave.core.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the location expressions (DWARF 5, 2.5 and 2.6) that name a plain place. The others
 * are only stepped through, to find where their pieces end.
 */
final class Expressions {
  private static final int ADDR = 0x03;
  private static final int CONST1U = 0x08;
  private static final int CONST1S = 0x09;
  private static final int CONST2U = 0x0a;
  private static final int CONST2S = 0x0b;
  private static final int CONST4U = 0x0c;
  private static final int CONST4S = 0x0d;
  private static final int CONST8U = 0x0e;
  private static final int CONST8S = 0x0f;
  private static final int CONSTU = 0x10;
  private static final int CONSTS = 0x11;
  private static final int LIT0 = 0x30;
  private static final int REG0 = 0x50;
  private static final int BREG0 = 0x70;
  private static final int REGX = 0x90;
  private static final int FBREG = 0x91;
  private static final int BREGX = 0x92;
  private static final int PIECE = 0x93;
  private static final int CALL_FRAME_CFA = 0x9c;
  private static final int BIT_PIECE = 0x9d;
  private static final int IMPLICIT_VALUE = 0x9e;
  private static final int STACK_VALUE = 0x9f;
  private static final int ADDRX = 0xa1;
  private static final int GNU_UNINIT = 0xf0;
  private static final int GNU_ADDR_INDEX = 0xfb;

  private static final Location COMPUTED = new Location.Computed();

  private final Unit unit;
  private final Cursor in;
  private final @Nullable Location frameBase;
  private final Constants constants;

  // What the operations since the last piece amount to.
  private @Nullable Location location;
  private boolean isNumber;
  private long number;
  private boolean usesFrameBase;

  private Expressions(Unit unit, Cursor in, @Nullable Location frameBase, Constants constants) {
    this.unit = unit;
    this.in = in.at(in.offset());
    this.frameBase = frameBase;
    this.constants = constants;
  }

  /** Where an expression says that a value is, or null if it is nowhere. */
  static @Nullable Location locate(
      Unit unit, Cursor expression, @Nullable Location frameBase, Constants constants) {
    return new Expressions(unit, expression, frameBase, constants).run();
  }

  static boolean usesFrameBase(Unit unit, Cursor expression) {
    Expressions trial = new Expressions(unit, expression, null, Constants.UNTYPED);
    trial.run();
    return trial.usesFrameBase;
  }

  private @Nullable Location run() {
    List<Location.Piece> pieces = new ArrayList<>();
    while (!in.atEnd()) {
      int operation = in.u8();
      if (operation == PIECE || operation == BIT_PIECE) {
        long bytes = operation == PIECE ? in.uleb() : bitPieceBytes();
        pieces.add(new Location.Piece(location, Math.clamp(bytes, 0, Integer.MAX_VALUE)));
        location = null;
        isNumber = false;
      } else if (operation != GNU_UNINIT) {
        location = location == null ? first(operation) : following(operation, location);
      }
    }
    if (pieces.isEmpty() || location != null) {
      return pieces.isEmpty() ? location : COMPUTED;
    }
    return new Location.Pieces(List.copyOf(pieces));
  }

  private long bitPieceBytes() {
    long bits = in.uleb();
    if (in.uleb() != 0 && location != null) {
      location = COMPUTED;
    }
    return Math.ceilDiv(bits, Byte.SIZE);
  }

  private Location first(int operation) {
    if (operation >= LIT0 && operation < REG0) {
      return push(operation - LIT0);
    } else if (operation >= REG0 && operation < BREG0) {
      return new Location.Register(operation - REG0);
    } else if (operation >= BREG0 && operation < REGX) {
      return new Location.Memory(operation - BREG0, in.sleb());
    }
    return switch (operation) {
      case REGX -> new Location.Register(register());
      case BREGX -> new Location.Memory(register(), in.sleb());
      case FBREG -> inFrame(in.sleb());
      case CALL_FRAME_CFA -> new Location.Frame(0);
      case ADDR -> new Location.Static(in.u64());
      case ADDRX, GNU_ADDR_INDEX -> new Location.Static(unit.indexedAddress(in.uleb()));
      case IMPLICIT_VALUE -> constants.of(in.split(in.uleb()));
      case CONST1U -> push(in.u8());
      case CONST1S -> push(in.s8());
      case CONST2U -> push(in.u16());
      case CONST2S -> push(in.s16());
      case CONST4U -> push(in.u32());
      case CONST4S -> push(in.s32());
      case CONST8U, CONST8S -> push(in.u64());
      case CONSTU -> push(in.uleb());
      case CONSTS -> push(in.sleb());
      default -> passOver(operation);
    };
  }

  private Location following(int operation, Location before) {
    boolean afterNumber = isNumber;
    isNumber = false;
    if (operation != STACK_VALUE) {
      return passOver(operation);
    } else if (afterNumber) {
      return (in.atEnd() ? constants : Constants.UNTYPED).of(number);
    }
    return switch (before) {
      case Location.Static(long address) -> new Location.Constant("0x" + Long.toHexString(address));
      case Location.Memory(int register, long offset) when offset == 0 ->
          new Location.Register(register);
      default -> COMPUTED;
    };
  }

  private Location push(long value) {
    isNumber = true;
    number = value;
    return COMPUTED;
  }

  private int register() {
    return Math.clamp(in.uleb(), 0, Integer.MAX_VALUE);
  }

  private Location inFrame(long offset) {
    usesFrameBase = true;
    return switch (frameBase) {
      case Location.Register(int register) -> new Location.Memory(register, offset);
      case Location.Memory(int register, long base) -> new Location.Memory(register, base + offset);
      case Location.Frame(long base) -> new Location.Frame(base + offset);
      case null, default -> COMPUTED;
    };
  }

  /** Skips an operation's operands (DWARF 5, 7.7.1), or all that is left after an unknown one. */
  private Location passOver(int operation) {
    int referenceSize = unit.header().version() == 2 ? Long.BYTES : unit.header().offsetSize();
    for (char operand : operands(operation).toCharArray()) {
      switch (operand) {
        case 'n' -> in.uleb();
        case 'r' -> in.skip(referenceSize);
        case 'b' -> in.skip(in.uleb());
        case 's' -> in.skip(in.u8());
        case '?' -> in.skip(in.remaining());
        default -> in.skip(operand - '0');
      }
    }
    return COMPUTED;
  }

  /**
   * A letter for each operand: a digit for so many bytes, n for a LEB128 number, r for a reference,
   * b for a block, and s for a block with a one-byte length. Codes from 0xe0 on are GNU's.
   */
  private static String operands(int operation) {
    return switch (operation) {
      case CONST1U, CONST1S, 0x15, 0x94, 0x95 -> "1";
      case CONST2U, CONST2S, 0x28, 0x2f, 0x98 -> "2";
      case CONST4U, CONST4S, 0x99, 0xfa -> "4";
      case ADDR, CONST8U, CONST8S -> "8";
      case CONSTU,
          CONSTS,
          0x23,
          REGX,
          FBREG,
          ADDRX,
          0xa2,
          0xa8,
          0xa9,
          0xf7,
          0xf9,
          GNU_ADDR_INDEX,
          0xfc ->
          "n";
      case BREGX, 0xa5, 0xf5 -> "nn";
      case 0x9a, 0xfd -> "r";
      case 0xa0, 0xf2 -> "rn";
      case IMPLICIT_VALUE, 0xa3, 0xf3 -> "b";
      case 0xa4, 0xf4 -> "ns";
      case 0xa6, 0xa7, 0xf6 -> "1n";
      case 0xe0 -> "";
      default -> {
        if (operation >= BREG0 && operation < REGX) {
          yield "n";
        }
        yield operation <= STACK_VALUE ? "" : "?";
      }
    };
  }
}
