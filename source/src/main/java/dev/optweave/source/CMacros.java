package dev.optweave.source;

import java.util.Locale;
import java.util.Set;

/** Tells from names and layout what a macro at the start of a statement probably stands for. */
final class CMacros {
  enum Role {
    /** A statement that brings its own semicolon. */
    STATEMENT,
    /** A pragma, attribute or type that belongs to what follows. */
    PREFIX,
    /** The head of a loop whose body follows. */
    LOOP
  }

  private static final Set<String> NO_MACROS =
      Set.of(
          "return",
          "co_return",
          "co_yield",
          "co_await",
          "throw",
          "new",
          "delete",
          "sizeof",
          "decltype",
          "__decltype",
          "typeof",
          "__typeof",
          "__typeof__",
          "_Atomic",
          "_BitInt",
          "alignas",
          "_Alignas",
          "__attribute",
          "__attribute__",
          "__declspec",
          "requires",
          "operator");

  /** No loop has a declaration or a return as its whole body. */
  private static final Set<String> NO_BODIES =
      Set.of(
          "return",
          "typedef",
          "using",
          "static",
          "const",
          "auto",
          "char",
          "int",
          "long",
          "unsigned",
          "float",
          "double");

  private CMacros() {}

  static boolean canBeMacro(String word) {
    return !NO_MACROS.contains(word) && !isCatch(word);
  }

  /** Libraries that can be built without exceptions spell it {@code __catch} and the like. */
  static boolean isCatch(String word) {
    return word.toLowerCase(Locale.ROOT).contains("catch") || word.equals("__except");
  }

  static boolean soundsLikeLoop(String name) {
    String words = "_" + name.toLowerCase(Locale.ROOT) + "_";
    return (words.contains("_for_") || words.contains("foreach") || words.contains("forall"))
        && !LoopDirectives.isWrapper(name);
  }

  /** The role of the macro at {@code start}, which ends at {@code last}, given the next word. */
  static Role role(Lines lines, String name, int start, int last, int nextWord) {
    int nextLine = lines.lineAt(nextWord);
    int deeper =
        nextLine == lines.lineAt(last)
            ? 1
            : lines.indent(nextLine) - lines.indent(lines.lineAt(start));
    if (deeper > 0 || (deeper == 0 && soundsLikeLoop(name))) {
      boolean bodiless = NO_BODIES.contains(CLexer.wordAt(lines.text(), nextWord));
      return bodiless || LoopDirectives.isWrapper(name) ? Role.PREFIX : Role.LOOP;
    }
    return deeper == 0 && lines.startsLine(start) ? Role.PREFIX : Role.STATEMENT;
  }
}
