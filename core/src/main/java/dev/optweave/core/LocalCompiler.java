package dev.optweave.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The compiler that this machine has for a language. */
public enum LocalCompiler {
  C("C", "CC", "gcc", "clang"),
  CXX("C++", "CXX", "g++", "clang++"),
  FORTRAN("Fortran", "FC", "gfortran", "flang");

  private final String language;
  private final String variable;
  private final String gnu;
  private final String llvm;

  LocalCompiler(String language, String variable, String gnu, String llvm) {
    this.language = language;
    this.variable = variable;
    this.gnu = gnu;
    this.llvm = llvm;
  }

  public String language() {
    return language;
  }

  /** What to do when there is none. */
  public String remedy() {
    return "install %s (sudo apt-get install %s), or set $%s to a compiler"
        .formatted(gnu, gnu, variable);
  }

  /** The program's path and first arguments. As with make, $CC may hold several words. */
  public Optional<List<String>> command(Map<String, String> environment) {
    String chosen = environment.getOrDefault(variable, "").strip();
    List<String> words = new ArrayList<>(List.of(chosen.split("\\s+")));
    List<String> names = chosen.isEmpty() ? List.of(gnu, llvm) : words.subList(0, 1);
    return Programs.find(names, environment)
        .map(
            program -> {
              words.set(0, program.toString());
              return words;
            });
  }
}
