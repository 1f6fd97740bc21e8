package dev.optweave.source.commands;

import dev.optweave.source.SourceLanguage;
import java.nio.file.Path;
import java.util.List;

/**
 * How one source file is compiled.
 *
 * @param source an absolute path
 * @param directory where the compiler runs, an absolute path
 * @param arguments the compiler and its arguments, with response files expanded
 * @param target the program or library that it goes into; empty if that is unknown
 */
public record CompileCommand(Path source, Path directory, List<String> arguments, String target) {
  /** C or CPP for what libclang can parse; OTHER for assembly, CUDA and the like. */
  public SourceLanguage language() {
    SourceLanguage named = SourceLanguage.of(source);
    for (int i = arguments.size() - 1; i > 0; i--) {
      String word = arguments.get(i);
      String stated =
          arguments.get(i - 1).equals("-x") ? word : word.startsWith("-x") ? word.substring(2) : "";
      if (stated.matches("c|c-header|cpp-output")) {
        return SourceLanguage.C;
      } else if (stated.startsWith("c++")) {
        return SourceLanguage.CPP;
      } else if (stated.matches("assembler.*|cuda|cu|hip|objective-c.*")) {
        return SourceLanguage.OTHER;
      }
    }
    if (source.toString().endsWith(".cu") || source.toString().endsWith(".hip")) {
      return SourceLanguage.OTHER;
    }
    // g++ and its kin take a .c file for C++.
    boolean isCppDriver = compiler().matches(".*(\\+\\+|cxx|icpx|icpc|CC)(-[\\d.]+)?");
    return named == SourceLanguage.C && isCppDriver ? SourceLanguage.CPP : named;
  }

  public boolean isFortran() {
    return language().isFortran();
  }

  /** The compiler as the command names it, past a launcher such as ccache. */
  public String compiler() {
    return arguments.stream()
        .filter(word -> !word.matches("(.*/)?(s?ccache|distcc|icecc|env)|\\w+=.*"))
        .findFirst()
        .orElse("");
  }
}
