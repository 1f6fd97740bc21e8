package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.HelpTable;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import java.util.ArrayList;
import java.util.List;

/** Explains an instruction, by the mnemonic that the disassembler gave it. */
final class Help {
  private static final HelpTable TABLE = new HelpTable(Help.class);

  /** Pairs of a mask and a value: what SVE2 added to the parts of the encoding that SVE had. */
  private static final int[] SVE2 = {
    0xff20_e000, 0x0420_6000, // Products without a predicate.
    0xff20_f800, 0x0420_3800, // Logic of three vectors.
    0xff20_fc00, 0x0420_3400, // xar
    0xff3e_e000, 0x0406_8000, // Saturating shifts by an immediate.
    0xff3c_e000, 0x040c_8000, // Rounding shifts by an immediate.
    0xffe0_e000, 0x0560_0000, // ext of a pair
    0xff20_f800, 0x0520_2800, // tbl of a pair, tbx
    0xff3f_e000, 0x052d_8000, // splice of a pair
    0xff20_e400, 0x2520_0000, // while, counting down
    0xff20_fc00, 0x2520_3000, // whilerw, whilewr
    0xff38_e000, 0x6410_8000, // Pairwise floating point.
    0xff3c_e000, 0x6408_a000, // Conversions of the odd elements.
    0xffe0_d000, 0x64a0_4000, // fmlalb, by element
    0xffe0_d000, 0x64a0_8000, // fmlalb
    0xffc0_e000, 0x6500_a000, // flogb, fcvtx
    0xfe60_c000, 0x8400_8000, // Non-temporal gathers of 32-bit elements,
    0xfe60_a000, 0xc400_8000, // of 64-bit elements,
    0xfe20_e000, 0xe400_2000, // and scatters.
  };

  private Help() {}

  static InstructionHelp of(AArch64Decoder decoder, String mnemonic) {
    if (decoder.flow() == Flow.INVALID) {
      return InstructionHelp.INVALID;
    }
    int word = decoder.word();
    Operation operation = decoder.operation();
    HelpTable.Entry entry = TABLE.find(mnemonic, operation, sections(word, operation));
    if (entry == null) {
      return InstructionHelp.of(
          HelpTable.undescribed(operation), operation, extension(word, operation));
    }
    String extension = extension(word, operation);
    String further = entry.extension();
    if (further != null) {
      extension = extension.startsWith("SVE") ? extension + " + " + further : further;
    }
    return InstructionHelp.of(entry.sentence(), operation, extension);
  }

  private static List<String> sections(int word, Operation operation) {
    List<String> sections = new ArrayList<>();
    Group group = Group.of(word);
    boolean onPredicates = (word & 0xff20_0000) == 0x2500_0000;
    if (operation.equals(Shapes.constantIdiom(operation.bits())) && !onPredicates) {
      sections.add("idiom");
    }
    if (operation.category() == Category.GATHER) {
      sections.add("gather");
    }
    if (group == Group.SVE) {
      sections.add("sve");
    } else if (group == Group.SIMD) {
      sections.add("neon");
    }
    if (group == Group.SVE || group == Group.SIMD) {
      sections.add("vector");
    } else if (!Group.isSme(word)) {
      sections.add("general");
    }
    return sections;
  }

  private static String extension(int word, Operation operation) {
    return switch (Group.of(word)) {
      case SVE -> isSve2(word) ? "SVE2" : "SVE";
      case SIMD -> {
        // Conversions between halves and other floats are older than arithmetic on halves.
        boolean halves = operation.floatingPoint() && operation.elementBits() == 16;
        boolean changesPrecision = (word & 0xff3e_7c00) == 0x1e22_4000;
        yield halves && !changesPrecision
            ? "FP16"
            : SimdOperations.isScalarFloat(word) ? "FP" : "NEON";
      }
      case MEMORY -> !bit(word, 26) ? "base" : field(word, 29, 28) == 0 ? "NEON" : "FP";
      case OTHER -> Group.isSme(word) ? "SME" : "base";
      case IMMEDIATE, CONTROL, REGISTER -> "base";
    };
  }

  private static boolean isSve2(int word) {
    if (word >>> 25 == 0x22) { // All is new here but the dot and matrix products.
      return (word & 0xff80_f800) != 0x4480_0000
          && (word & 0xffe0_f800) != 0x44a0_1800
          && (word & 0xffe0_fc00) != 0x4480_7800
          && (word & 0xff20_fc00) != 0x4500_9800;
    }
    for (int i = 0; i < SVE2.length; i += 2) {
      if ((word & SVE2[i]) == SVE2[i + 1]) {
        return true;
      }
    }
    return false;
  }
}
