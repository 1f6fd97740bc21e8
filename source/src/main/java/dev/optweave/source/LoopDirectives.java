package dev.optweave.source;

import java.util.Locale;
import java.util.Set;

/** Recognises the OpenMP and OpenACC directives that take over the control of the next loop. */
final class LoopDirectives {
  private static final Set<String> CONSTRUCTS =
      Set.of("for", "do", "paralleldo", "simd", "loop", "taskloop", "distribute", "tile", "unroll");

  private LoopDirectives() {}

  /** For text such as {@code omp parallel for schedule(static)}. */
  static boolean governsLoop(String directive) {
    String[] words = directive.strip().toLowerCase(Locale.ROOT).split("[^a-z_]+", -1);
    if (!words[0].equals("omp") && !words[0].equals("acc")) {
      return false;
    }
    for (String word : words) {
      if (word.equals("end") || word.equals("declare") || word.equals("cancel")) {
        return false;
      }
      if (CONSTRUCTS.contains(word)) {
        return true;
      }
    }
    return false;
  }

  /** For a macro such as {@code PRAGMA_OMP_SIMD} that stands just before a loop. */
  static boolean isWrapper(String macro) {
    String words = "_" + macro.toLowerCase(Locale.ROOT) + "_";
    return words.contains("_omp_") || words.contains("_openmp_") || words.contains("_simd_");
  }
}
