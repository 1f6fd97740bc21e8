package dev.optweave.binary.isa.x86;

import dev.optweave.binary.isa.Operation.Category;
import java.util.List;

/**
 * What a mnemonic says by itself. Vector mnemonics are regular: a stem for the operation and a
 * suffix for the elements, as in add-ps and padd-d.
 *
 * @param scalar whether it works on one element of a vector register
 * @param elementBits of a conversion, the wider side: that side fills the register
 * @param cancels whether the result is a constant when both sources are one register
 */
record Family(
    Category category, boolean scalar, int elementBits, boolean floatingPoint, boolean cancels) {

  private record Stems(Category category, String prefixes) {}

  /** The first match counts, so an exception stands before its rule. */
  private static final List<Stems> VECTOR =
      List.of(
          new Stems(Category.GATHER, "gather pgather scatter pscatter"),
          new Stems(
              Category.SHUFFLE,
              "shuf pshuf perm unpck punpck broadcast pbroadcast bcst insert pinsr extr pextr align"
                  + " palignr movddup movshdup movsldup movhlps movlhps movmsk pmovmsk pslldq"
                  + " psrldq compress pcompress expand pexpand pperm pmovm2 pmovb2m pmovw2m"
                  + " pmovd2m pmovq2m"),
          new Stems(Category.CONVERT, "cvt pmov pack"),
          new Stems(Category.MOVE, "mov lddqu maskmov pmaskmov"),
          new Stems(
              Category.MULTIPLY_ADD, "fmadd fmsub fnmadd fnmsub fcmadd pmadd pmac pdp dpp dpbf"),
          new Stems(Category.DIVIDE, "div sqrt"),
          new Stems(Category.LOGIC, "and or xor pand por pxor pternlog blend pblend pcmov"),
          new Stems(Category.COMPARE, "cmp pcmp pcom comi ucomi test ptest fpclass p2intersect"),
          new Stems(Category.OTHER, "aes sha sm3 sm4"));

  private static final List<Stems> GENERAL =
      List.of(
          new Stems(Category.PREFETCH, "prefetch"),
          new Stems(Category.OTHER, "cmpxchg fldcw fldenv fstcw fstsw fstenv fincstp fdecstp"),
          new Stems(Category.ARITHMETIC, "popcnt"),
          new Stems(Category.CONVERT, "cvt vcvt cbw cwd cdq cqo fild fist"),
          new Stems(
              Category.MOVE, "mov cmov push pop xchg lods stos leave kmov fld fst fxch fcmov"),
          new Stems(Category.DIVIDE, "div idiv fdiv fidiv fsqrt fprem"),
          new Stems(
              Category.COMPARE,
              "cmp test bt scas set kortest ktest fcom fucom ficom ftst fxam vfpclass"),
          new Stems(
              Category.LOGIC,
              "and or xor not bls bextr bzhi pdep pext bswap kand kor kxor kxnor knot kshift"
                  + " kunpck"),
          new Stems(
              Category.ARITHMETIC,
              "add adc adox sub sbb inc dec neg mul imul lea sal sar shl shr rol ror rcl rcr xadd"
                  + " bsf bsr lzcnt tzcnt crc32 kadd fadd fsub fmul fiadd fisub fimul fabs fchs"
                  + " frndint fscale fsin fcos fptan fpatan fyl2x f2xm1 fxtract"));

  /** An instruction with no vector register among its operands. */
  static Family ofGeneral(String name) {
    Category category = category(name, GENERAL, Category.OTHER);
    boolean floatingPoint =
        category != Category.OTHER && (name.startsWith("f") || startsWithAny(name, "cvt vcvt vfp"));
    int maskBits = name.startsWith("k") ? integerBits(name.charAt(name.length() - 1)) : 0;
    return new Family(category, true, maskBits, floatingPoint, false);
  }

  static Family ofVector(String mnemonic) {
    String name = mnemonic.startsWith("v") ? mnemonic.substring(1) : mnemonic;
    Category category = category(name, VECTOR, Category.ARITHMETIC);
    if (name.startsWith("cvt")) {
      return conversion(name);
    }
    boolean cancels = startsWithAny(name, "xor pxor andn pandn psub pcmpeq pcmpgt");
    int floatBits = floatBits(name);
    int scalarBits = scalarBits(name, floatBits);
    int elementBits = scalarBits != 0 ? scalarBits : floatBits != 0 ? floatBits : integerBits(name);
    return new Family(category, scalarBits != 0, elementBits, floatBits != 0, cancels);
  }

  /** cvt[t]FROM2TO, where a side is ps, sd, dq, si and so on. */
  private static Family conversion(String name) {
    boolean scalar = containsAny(name, "ss sd sh");
    int bits = containsAny(name, "pd sd qq") ? 64 : containsAny(name, "ps ss dq pi") ? 32 : 16;
    return new Family(Category.CONVERT, scalar, bits, true, false);
  }

  /** The width of the one element that the instruction works on, or 0 if it works on several. */
  private static int scalarBits(String name, int floatBits) {
    return switch (name) {
      case "movlps", "movlpd", "movhps", "movhpd", "movq", "movq2dq", "movdq2q", "movntq" -> 64;
      case "movd", "insertps", "extractps" -> 32;
      case "movw" -> 16;
      default -> {
        if (startsWithAny(name, "pinsr pextr")) {
          yield integerBits(name.charAt(name.length() - 1));
        }
        yield name.charAt(name.length() - 2) == 's' && !name.startsWith("broadcast")
            ? floatBits
            : 0;
      }
    };
  }

  /** The width of the floating-point elements, or 0 for other data. */
  private static int floatBits(String name) {
    if (name.startsWith("p") && !name.startsWith("perm")) {
      return 0; // pmaxsd and pcmpd only look like floating point.
    }
    if (endsWithAny(name, "pd sd ddup") || name.contains("f64x")) {
      return 64;
    }
    if (endsWithAny(name, "ps ss hdup ldup") || name.contains("f32x")) {
      return 32;
    }
    return endsWithAny(name, "ph sh") ? 16 : 0;
  }

  /** The width of the integer elements, the wider of two, or 0 if the mnemonic names none. */
  private static int integerBits(String name) {
    int end = name.length();
    if (name.endsWith("64") || name.contains("i64x") || name.endsWith("qdq")) {
      return 64;
    }
    if (name.endsWith("32") || name.contains("i32x")) {
      return 32;
    }
    if (name.endsWith("u16")) {
      return 16;
    }
    if (name.endsWith("u8") || name.equals("palignr")) {
      return 8;
    }
    if (name.equals("pand") || startsWithAny(name, "movntdq pslldq psrldq pcmpestr pcmpistr aes")) {
      return 0;
    }
    if (name.startsWith("pdp")) {
      return 32;
    }
    int last = integerBits(name.charAt(end - 1));
    int beforeLast = integerBits(name.charAt(end - 2));
    if (name.startsWith("punpck") || name.startsWith("psad")) {
      return beforeLast;
    }
    if (name.startsWith("pmov") || name.startsWith("pack")) {
      return Math.max(
          Math.max(last, beforeLast), name.endsWith("2m") ? integerBits(name.charAt(4)) : 0);
    }
    return last;
  }

  private static int integerBits(char suffix) {
    return switch (suffix) {
      case 'b' -> 8;
      case 'w' -> 16;
      case 'd' -> 32;
      case 'q' -> 64;
      default -> 0;
    };
  }

  private static Category category(String name, List<Stems> table, Category otherwise) {
    for (Stems stems : table) {
      if (startsWithAny(name, stems.prefixes())) {
        return stems.category();
      }
    }
    return otherwise;
  }

  private static boolean startsWithAny(String name, String words) {
    for (String word : words.split(" ", -1)) {
      if (name.startsWith(word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsWithAny(String name, String words) {
    for (String word : words.split(" ", -1)) {
      if (name.endsWith(word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean containsAny(String name, String words) {
    for (String word : words.split(" ", -1)) {
      if (name.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
