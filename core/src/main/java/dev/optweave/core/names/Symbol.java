package dev.optweave.core.names;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A linkage name, split into the mangled name proper and what compilers and linkers put around it.
 *
 * @param variant a description of the vector variant, or empty
 * @param clones such as {@code .isra.0.cold}, or empty
 * @param version such as {@code @plt} or {@code @@GLIBCXX_3.4}, or empty
 */
record Symbol(String stem, String variant, String clones, String version) {
  /** Compiled only for a binary that has such names. */
  private static final class VectorVariant {
    // The vector function ABIs of x86-64 and AArch64: ISA, mask, lanes, parameters, scalar name.
    static final Pattern PREFIX =
        Pattern.compile("_ZGV([a-z]|_LLVM_)([NM])(\\d++|x)[vulRLUsna\\d]*+_(?=.)");
  }

  static Symbol split(String text) {
    int at = text.indexOf('@');
    String version = at < 0 ? "" : text.substring(at);
    String name = at < 0 ? text : text.substring(0, at);
    String variant = "";
    if (name.startsWith("_ZGV")) {
      Matcher prefix = VectorVariant.PREFIX.matcher(name);
      if (prefix.lookingAt()) {
        variant = describe(prefix.group(1), prefix.group(2), prefix.group(3));
        name = name.substring(prefix.end());
      }
    }
    int dot = clonesStart(name);
    return new Symbol(name.substring(0, dot), variant, name.substring(dot), version);
  }

  /** The whole name, given what the stem demangles to. */
  String join(String demangled) {
    if (demangled.equals(stem)) {
      return stem + clones + variant + version;
    }
    StringBuilder name = new StringBuilder(demangled);
    int start = 0;
    for (int end = 1; end <= clones.length(); end++) {
      // A number belongs to the word before it.
      if (end == clones.length() || (clones.charAt(end) == '.' && !isDigit(clones, end + 1))) {
        name.append(" [clone ").append(clones, start, end).append(']');
        start = end;
      }
    }
    return name.append(variant).append(version).toString();
  }

  /** Dots also occur in gfortran's submodules, gcc's unnamed types and Rust's paths. */
  private static int clonesStart(String name) {
    int dot = name.indexOf('.', Math.max(name.indexOf("_MOD_"), name.lastIndexOf("..") + 2));
    while (dot >= 0
        && (name.startsWith("._anon_", dot)
            || (name.startsWith("._", dot) && isDigit(name, dot + 2)))) {
      dot = name.indexOf('.', dot + 1);
    }
    return dot < 0 ? name.length() : dot;
  }

  private static boolean isDigit(String text, int index) {
    return index < text.length() && Character.isDigit(text.charAt(index));
  }

  private static String describe(String isa, String mask, String lanes) {
    String extension =
        switch (isa) {
          case "b" -> "SSE, ";
          case "c" -> "AVX, ";
          case "d" -> "AVX2, ";
          case "e" -> "AVX-512, ";
          case "n" -> "NEON, ";
          case "s" -> "SVE, ";
          default -> "";
        };
    String width =
        lanes.equals("x") ? "scalable" : lanes + (lanes.equals("1") ? " lane" : " lanes");
    return " [simd " + extension + width + (mask.equals("M") ? ", masked]" : "]");
  }
}
