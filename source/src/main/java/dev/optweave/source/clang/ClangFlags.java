package dev.optweave.source.clang;

import dev.optweave.core.VersionedFiles;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.commands.CompileCommand;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What libclang is told of a compile command. Only flags that are known to change what the source
 * means pass. So none loads a plug-in, runs a program or writes a file, and gcc's own do no harm.
 */
public final class ClangFlags {
  private static final Pattern WITH_VALUE =
      Pattern.compile(
          "(?s)(-D|-U|-I|-isystem(?!-)|-iquote|-idirafter|-include(?!-pch)|-imacros|-isysroot"
              + "|--sysroot|--include(?![^=]))=?(.*)");
  private static final Pattern PLAIN =
      Pattern.compile(
          "-ansi|-pthread|-nostdinc(\\+\\+)?|-undef|-trigraphs|-O([0-3sgz]|fast)?|-m(32|64)"
              + "|-f(no-)?(exceptions|rtti|(un)?signed-char|short-(enums|wchar)|gnu89-inline"
              + "|freestanding|builtin|pic|PIC|pie|PIE|fast-math|finite-math-only|operator-names"
              + "|access-control|ms-extensions|gnu-keywords|asm|dollars-in-identifiers|char8_t"
              + "|sized-deallocation|aligned-new|blocks|declspec|common)");

  /** Those that a version of clang may not know. */
  private static final Pattern DOUBTFUL =
      Pattern.compile(
          "--?(std|stdlib|target)=[-+.\\w]+|-m(arch|cpu)=[-+.\\w]+"
              + "|-m(no-)?(s?sse[.\\d]+|avx\\w*|fma|bmi2?|f16c|aes|pclmul|popcnt|lzcnt|sha)"
              + "|-f(template|constexpr|bracket)-depth=\\d+");

  /** Their values must not be taken for flags. */
  private static final Set<String> DROPPED_WITH_VALUE =
      Set.of("-o", "-MF", "-MT", "-MQ", "-MJ", "-Xlinker", "-Xassembler", "-mllvm", "-include-pch");

  private static final Set<String> FOLDERS = Set.of("-I", "-isystem", "-iquote", "-idirafter");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,3})(?:\\.\\d+)*");

  private final CompileCommand command;
  private final List<String> sure = new ArrayList<>();
  private final List<String> doubtful = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();
  private final List<String> forcedIncludes = new ArrayList<>();

  public ClangFlags(CompileCommand command) {
    this.command = command;
    Deque<String> words = new ArrayDeque<>(command.arguments());
    words.removeIf(word -> word.equals("-Xclang") || word.equals("-Xpreprocessor"));
    while (!words.isEmpty()) {
      take(words.remove(), words);
    }
    // A wrapper adds MPI's folder itself, and asking it would mean running it.
    if (command.compiler().matches("(.*/)?mpi[^/]*")) {
      if (command.compiler().contains("/")) {
        add("-idirafter", command.compiler().replaceFirst("[^/]*$", "../include"));
      }
      add("-idirafter", "/usr/include/" + multiarch() + "/mpi");
    }
  }

  /** Where the command says to look for headers. */
  public List<Path> folders() {
    return folders;
  }

  /** The files of -include and -imacros, as they are named. */
  public List<String> forcedIncludes() {
    return forcedIncludes;
  }

  /** Such as x86_64-linux-gnu. */
  public static String multiarch() {
    return System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
  }

  /**
   * To try in turn until the driver accepts one: all flags, without each doubtful one, and none.
   */
  public List<List<String>> attempts() {
    List<List<String>> attempts = new ArrayList<>(List.of(with(doubtful)));
    for (String flag : doubtful.reversed()) {
      attempts.add(with(doubtful.stream().filter(other -> !other.equals(flag)).toList()));
    }
    attempts.add(with(List.of()));
    return attempts.stream().distinct().toList();
  }

  private List<String> with(List<String> chosen) {
    List<String> flags = new ArrayList<>();
    flags.add("-working-directory=" + command.directory());
    // gcc has taken C++17 for granted since 11, and clang only since 16.
    flags.addAll(
        command.language() == SourceLanguage.C ? List.of("-xc") : List.of("-xc++", "-std=gnu++17"));
    // The first also allows what clang alone takes for an error, such as an undeclared function.
    flags.addAll(List.of("-Wno-everything", "-w", "-ferror-limit=0", "-fno-spell-checking"));
    flags.addAll(sure);
    flags.addAll(chosen);
    return flags;
  }

  private void take(String word, Deque<String> rest) {
    Matcher valued = WITH_VALUE.matcher(word);
    if (DROPPED_WITH_VALUE.contains(word)) {
      rest.poll();
    } else if (word.startsWith("-Wp,")) {
      List.of(word.substring("-Wp,".length()).split(",")).reversed().forEach(rest::push);
    } else if (word.equals("-target") && !rest.isEmpty()) {
      rest.push("--target=" + rest.remove());
    } else if (valued.matches()) {
      String value = valued.group(2).isEmpty() && !rest.isEmpty() ? rest.remove() : valued.group(2);
      add(valued.group(1).replace("--include", "-include"), value);
    } else if (word.matches("-(f|q|fi)openmp(=.*)?")) {
      addOpenMp();
    } else if (PLAIN.matcher(word).matches()) {
      sure.add(word);
    } else if (DOUBTFUL.matcher(word).matches()) {
      // The drafts' names are known to both older and newer versions.
      doubtful.add(
          word.replace("++23", "++2b").replace("++26", "++2c").replaceFirst("(=c|=gnu)23", "$12x"));
    }
  }

  private void add(String flag, String value) {
    if (value.isEmpty() || value.equals("-") || value.startsWith("@") || value.indexOf(0) >= 0) {
      return;
    }
    if (flag.equals("-include") || flag.equals("-imacros")) {
      // Past the driver, which would take a precompiled header of another compiler in its place.
      sure.addAll(List.of("-Xclang", flag, "-Xclang", value));
      forcedIncludes.add(value);
      return;
    }
    sure.addAll(List.of(flag, value));
    try {
      if (FOLDERS.contains(flag)) {
        folders.add(command.directory().resolve(value));
      }
    } catch (InvalidPathException _) {
      // No header can be there.
    }
  }

  /** With -fopenmp, libclang hides the statements under a directive. */
  private void addOpenMp() {
    add("-D", "_OPENMP=201511");
    // Unless LLVM's omp.h is installed, gcc's serves. It gives this attribute an argument.
    add("-D", "__malloc__(...)=__malloc__");
    VersionedFiles.newestFirst(List.of(Path.of("/usr/lib/gcc", multiarch())), VERSION).stream()
        .limit(1)
        .forEach(gcc -> add("-idirafter", gcc.resolve("include").toString()));
  }
}
