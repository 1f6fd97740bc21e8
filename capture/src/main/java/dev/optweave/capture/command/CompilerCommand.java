package dev.optweave.capture.command;

import dev.optweave.core.ResponseFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call of a compiler driver with gcc's conventions, which the others follow. */
public final class CompilerCommand {
  /** What a file on the command line is to the driver. */
  public enum Kind {
    SOURCE,
    HEADER,
    /** Assembly, or a language that we don't look into. */
    OTHER_SOURCE,
    FOR_LINKER
  }

  /**
   * A file on the command line.
   *
   * @param language what -x said, or "none"
   */
  public record Input(String name, String language, Kind kind) implements Word {
    /** The name without its folder and extension, from which the driver names what it writes. */
    public String stem() {
      return name.substring(name.lastIndexOf('/') + 1).replaceFirst("\\.[^.]*$", "");
    }
  }

  /** An option, with its value if that is the next word. */
  record Flag(String name, @Nullable String value) implements Word {}

  sealed interface Word {}

  private static final Set<String> TAKES_VALUE =
      words(
          """
          -o -x -I -L -l -D -U -B -T -u -z -e -J -A -F -MF -MT -MQ -MJ -include -imacros -isystem
          -iquote -idirafter -iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib --sysroot
          -include-pch -ivfsoverlay -cxx-isystem -isystem-after -Xlinker -Xassembler -Xpreprocessor
          -Xclang -Xflang -Xanalyzer -Xopenmp-target -Xarch_host -Xarch_device -mllvm -mmlir -target
          -arch --param -aux-info -dumpbase -dumpbase-ext -dumpdir -wrapper -specs --config -rpath
          -resource-dir -module -module-dir -fintrinsic-modules-path -tp --serialize-diagnostics
          -serialize-diagnostics -dependency-file -working-directory --output --include --language
          -fp-model -diag-disable -qopt-streaming-stores -pc -mllvm-lto
          """);
  private static final Set<String> MAKES_NO_CODE =
      words(
          """
          -E -M -MM -S -fsyntax-only -### --version --help -help -dumpversion -dumpfullversion
          -dumpmachine -dumpspecs --analyze --precompile -emit-ast -cc1 -cc1as -fc1 --preprocess
          --assemble -syntax-only -dryrun
          """);
  private static final Set<String> SOURCE_LANGUAGES =
      words("c c++ cpp-output c++-cpp-output c++-module f77 f77-cpp-input f95 f95-cpp-input");
  private static final Pattern SOURCE =
      Pattern.compile(
          ".*\\.(c|i|ii|cc|cp|cxx|cpp|CPP|c\\+\\+|C|cppm|(?i:f|for|ftn|fpp|f77|f90|f95|f03|f08|f18))");
  private static final Pattern HEADER = Pattern.compile(".*\\.(h|hh|H|hp|hxx|hpp|HPP|h\\+\\+|tcc)");
  private static final Pattern OTHER_SOURCE = Pattern.compile(".*\\.(s|S|sx|m|mm|cu|hip|ll)");
  // Intel's -xHost and -xcore-avx2 name processors.
  private static final Pattern LANGUAGE_OPTION =
      Pattern.compile("--language|-x(|c|c[-+].*|cpp-output|f[0-9].*|assembler.*|none|lto|ir)");
  // The folders and names that autoconf, CMake, Meson and SCons use for their trials.
  private static final Pattern PROBE =
      Pattern.compile(
          "/(conftest[^/]*|CMakeFiles/(CMakeScratch|CMakeTmp|[0-9]+\\.[0-9]+\\.[^/]+(?<!\\.dir)"
              + "|Check[A-Za-z]+|Find[A-Za-z]+|FortranCInterface|_CMakeLTOTest-[A-Za-z]+)"
              + "|meson-private|\\.sconf_temp)(/|$)");

  private final Path directory;
  private final List<String> arguments = new ArrayList<>();
  private final List<Flag> flags = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();
  private final List<Word> inOrder = new ArrayList<>();
  private @Nullable String output;
  private boolean lacksValue;

  /** The first word is the compiler. */
  public CompilerCommand(Path directory, List<String> words) {
    this.directory = directory;
    arguments.add(words.getFirst());
    arguments.addAll(ResponseFiles.expand(words.subList(1, words.size()), directory));
    String language = "none";
    int next = 1;
    while (next < arguments.size()) {
      String word = arguments.get(next++);
      if (!word.startsWith("-") || word.equals("-")) {
        inputs.add(new Input(word, language, kind(word, language)));
        inOrder.add(inputs.getLast());
        continue;
      }
      lacksValue = TAKES_VALUE.contains(word) && next == arguments.size();
      boolean hasValue = next < arguments.size() && takes(word, arguments.get(next));
      String value = hasValue ? arguments.get(next++) : null;
      if (word.equals("--output") || word.matches("-o(?!bjc|penmp|pt-).*")) {
        output = value != null ? value : word.substring(2);
      } else if (LANGUAGE_OPTION.matcher(word).matches()) {
        language = value != null ? value : word.substring(2);
      } else if (!word.equals("--")) {
        flags.add(new Flag(word, value));
        inOrder.add(flags.getLast());
      }
    }
  }

  public Path directory() {
    return directory;
  }

  /** The compiler and its arguments, with response files expanded. */
  public List<String> arguments() {
    return List.copyOf(arguments);
  }

  public List<Input> inputs(Kind kind) {
    return inputs.stream().filter(input -> input.kind() == kind).toList();
  }

  public boolean links() {
    return !has("-c") && inputs.size() > inputs(Kind.HEADER).size();
  }

  /** False for preprocessing, questions to the driver, and the trials of a configure step. */
  public boolean buildsSomething() {
    boolean compiles = !inputs(Kind.SOURCE).isEmpty() || !inputs(Kind.HEADER).isEmpty();
    return (compiles || links())
        && !lacksValue
        && !"/dev/null".equals(output)
        && flags.stream().noneMatch(flag -> MAKES_NO_CODE.contains(flag.name()))
        && !has("--?print-.*|--help=.*")
        && inputs.stream().noneMatch(input -> input.name().equals("-") || isProbe(input.name()))
        && !isProbe(output == null ? "." : output);
  }

  public Path linkedFile() {
    return resolve(output == null ? "a.out" : output);
  }

  public Path objectFile(Input source) {
    return resolve(output == null ? source.stem() + ".o" : output);
  }

  /** An absolute path. "." and ".." are taken out unless that changes which file it is. */
  public Path resolve(String name) {
    Path path = directory.resolve(name);
    for (Path part = path; part.getParent() != null; part = part.getParent()) {
      if (part.endsWith("..") && Files.isSymbolicLink(part.getParent())) {
        return path;
      }
    }
    return path.normalize();
  }

  List<Flag> flags() {
    return flags;
  }

  /** The options and inputs, whose order matters to a linker. */
  List<Word> inOrder() {
    return inOrder;
  }

  /** Whether an option fits a regular expression. */
  boolean has(String expression) {
    return !last(expression).isEmpty();
  }

  /** The last option that fits a regular expression, or an empty string. */
  String last(String expression) {
    Pattern pattern = Pattern.compile(expression);
    return flags.reversed().stream()
        .map(Flag::name)
        .filter(pattern.asMatchPredicate())
        .findFirst()
        .orElse("");
  }

  private boolean isProbe(String name) {
    return PROBE.matcher(resolve(name).toString()).find();
  }

  // The value of Intel's -debug is a keyword, and optional.
  private static boolean takes(String option, String next) {
    return TAKES_VALUE.contains(option)
        || (option.equals("-debug") && next.matches("[a-z][-a-z]*"));
  }

  private static Kind kind(String name, String language) {
    if (!language.equals("none")) {
      return SOURCE_LANGUAGES.contains(language)
          ? Kind.SOURCE
          : language.endsWith("-header") ? Kind.HEADER : Kind.OTHER_SOURCE;
    } else if (SOURCE.matcher(name).matches()) {
      return Kind.SOURCE;
    } else if (HEADER.matcher(name).matches()) {
      return Kind.HEADER;
    }
    return OTHER_SOURCE.matcher(name).matches() ? Kind.OTHER_SOURCE : Kind.FOR_LINKER;
  }

  private static Set<String> words(String text) {
    return Set.copyOf(ResponseFiles.split(text));
  }
}
