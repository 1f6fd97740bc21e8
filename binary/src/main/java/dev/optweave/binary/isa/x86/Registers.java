package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.Register;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The DWARF numbers of registers (System V psABI, "DWARF Register Number Mapping"). */
final class Registers {
  static final int RBP = 6;
  static final int RSP = 7;
  static final int GENERAL_COUNT = 16;

  /** rax, rdx, rcx, rsi, rdi and r8 to r11, as a bit for each number. */
  private static final int CALLER_SAVED = 0b1111_0011_0111;

  /** By hardware number, which orders the first eight differently. */
  private static final int[] GENERAL = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

  private Registers() {}

  /** The number of one of iced's registers, or -1 if no variable can be in it. */
  static int dwarf(int register) {
    if (Register.isGPR(register)) {
      return GENERAL[Register.getFullRegister(register) - Register.RAX];
    }
    if (Register.isVectorRegister(register)) {
      return vector(Register.getNumber(register));
    }
    if (Register.isST(register)) {
      return 33 + Register.getNumber(register);
    }
    if (Register.isMM(register)) {
      return 41 + Register.getNumber(register);
    }
    return Register.isK(register) ? 118 + Register.getNumber(register) : -1;
  }

  static boolean isCallerSaved(int number) {
    return number < GENERAL_COUNT && (CALLER_SAVED >> number & 1) != 0;
  }

  /** Whether one of iced's registers is ah, ch, dh or bh, which are not the low end of theirs. */
  static boolean isHighByte(int register) {
    return register >= Register.AH && register <= Register.BH;
  }

  static String name(int number) {
    String name = Names.FULL.get(number);
    return name != null ? name : "reg" + number;
  }

  static int number(String name) {
    String bare = name.startsWith("%") ? name.substring(1) : name;
    return Names.NUMBERS.getOrDefault(bare.toLowerCase(Locale.ROOT), -1);
  }

  private static int vector(int index) {
    return index < 16 ? 17 + index : 67 + index - 16;
  }

  private static final class Names {
    static final Map<Integer, String> FULL = new HashMap<>();
    static final Map<String, Integer> NUMBERS = new HashMap<>();

    static {
      String[] letters = {"a", "d", "c", "b"};
      String[] pairs = {"si", "di", "bp", "sp"};
      for (int i = 0; i < 4; i++) {
        String x = letters[i] + "x";
        add(i, "r" + x, "e" + x, x, letters[i] + "l", letters[i] + "h");
        add(4 + i, "r" + pairs[i], "e" + pairs[i], pairs[i], pairs[i] + "l");
      }
      for (int i = 0; i < 8; i++) {
        String r = "r" + (8 + i);
        add(8 + i, r, r + "d", r + "w", r + "b", r + "l");
        add(33 + i, "st" + i, "st(" + i + ")");
        add(41 + i, "mm" + i);
        add(118 + i, "k" + i);
      }
      for (int i = 0; i < 32; i++) {
        add(vector(i), "xmm" + i, "ymm" + i, "zmm" + i);
      }
      add(33, "st0", "st");
      add(16, "rip");
      add(49, "rflags", "eflags");
      String[] segments = {"es", "cs", "ss", "ds", "fs", "gs"};
      for (int i = 0; i < segments.length; i++) {
        add(50 + i, segments[i]);
      }
    }

    private static void add(int number, String... names) {
      FULL.put(number, names[0]);
      for (String name : names) {
        NUMBERS.put(name, number);
      }
    }
  }
}
