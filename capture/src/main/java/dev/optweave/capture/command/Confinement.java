package dev.optweave.capture.command;

import dev.optweave.capture.command.CompilerCommand.Flag;
import dev.optweave.core.InputException;
import dev.optweave.core.ResponseFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The options of a recorded command, made fit to run in a scratch folder and to write nowhere else.
 * There, only a word with a slash can name a file outside. So such a word is kept only for an
 * option that is known to read, and no list of the options that write has to be complete.
 */
public final class Confinement {
  private static final Pattern SEARCHED =
      Pattern.compile("(-I|-isystem|-iquote|-idirafter|-J|-module-dir|-module(?=$))(.*)");
  private static final Pattern READ =
      Pattern.compile(
          "(-L|-B|-T|-isysroot|--sysroot=?|-imacros|--?include(?![-=])|--include=|-resource-dir=?"
              + "|--gcc-(?:toolchain|install-dir)=|-fintrinsic-modules-path=?|-cxx-isystem"
              + "|-f(?:auto-profile|profile(?:-instr|-sample)?-use|pre-include|module-file"
              + "|prebuilt-module-path|sanitize-(?:ignore|black)list)=)(.*)");

  /** These hold text for the program or for its debug information, or name its own files. */
  private static final Pattern HARMLESS = Pattern.compile("-[DU].*|-rpath");

  /** These stop early, make what a trial has no use for, or start other programs. */
  private static final Pattern USELESS =
      Pattern.compile(
          "-[cw]|-M(M?D|P|G|[FTQJ].*)|--?save-(temps|stats).*|-ftime-trace.*|-gsplit-dwarf.*|-g[0-3]?"
              + "|--?serialize-diagnostics|-fsave-optimization-record.*|-foptimization-record-.*"
              + "|-fdump-.*|-fopt-info.*|-dump(base|base-ext|dir)|-aux-info|-dependency-file"
              + "|-qopt-report.*|-Werror.*|-pedantic-errors|-Winvalid-pch|-include-pch"
              + "|-f(debug|file|macro)-prefix-map=.*|-f(no-)?diagnostics-.*|-fcolor-diagnostics"
              + "|-working-directory.*|-wrapper|-s");

  private static final Pattern LINKER_READS =
      Pattern.compile(
          "(--?(?:version-script|dynamic-list|script|library-path|rpath-link)(?:=|$)|-[LT])(.*)");
  private static final Pattern LINKER_KEEPS = Pattern.compile("--?(rpath|dynamic-linker|R)(=.*)?");
  private static final Pattern LINKER_WRITES =
      Pattern.compile("-o|--?(output|Map|dependency-file|out-implib|why-extract|reproduce)");
  private static final Pattern LINKER_INPUT = Pattern.compile("[^-].*\\.(o|a|so(\\.[0-9.]+)?)");

  private static final Pattern FREE =
      Pattern.compile(
          "-[DU].+|(-(O|f|m|std=|q|x(?![cfan])|ax|no-)|--param=)[\\w=+.,:-]*|-xcore-\\w+");
  private static final Pattern RUNS_CODE = Pattern.compile("-f(pass-)?plugin.*|-fuse-ld.*|-mllvm");

  private final CompilerCommand command;
  private final UnaryOperator<Path> searched;
  private final List<String> words = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

  /** The function gives the folder or header to read in place of the one that the command names. */
  public Confinement(CompilerCommand command, UnaryOperator<Path> searched) {
    this.command = command;
    this.searched = searched;
  }

  /**
   * Reads flags as a user types them.
   *
   * @throws InputException for one that does more than steer the code that is generated
   */
  public static List<String> freeFlags(List<String> typed) {
    List<String> flags = new ArrayList<>();
    Deque<String> left = new ArrayDeque<>(typed);
    while (!left.isEmpty()) {
      String word = left.remove();
      if (word.equals("-mllvm") && !left.isEmpty() && left.element().matches("-[\\w=+.,:-]+")) {
        flags.addAll(List.of(word, left.remove()));
        continue;
      }
      String flag = word.equals("--param") && !left.isEmpty() ? word + "=" + left.remove() : word;
      if (!FREE.matcher(flag).matches() || RUNS_CODE.matcher(flag).matches()) {
        throw new InputException(
            "'%s' can't be tried: give -O, -f, -m, -D and --param options that name no file or plug-in"
                .formatted(flag));
      }
      flags.add(flag);
    }
    return flags;
  }

  /** The words of a line, split as in a response file. */
  public static List<String> split(String line) {
    return ResponseFiles.split(line);
  }

  /** Adds the options that matter to a compile. */
  public Confinement addCompileOptions() {
    Deque<Flag> left = new ArrayDeque<>(command.flags());
    while (!left.isEmpty()) {
      Flag flag = left.remove();
      if (!isForLinker(flag)) {
        add(flag, left);
      }
    }
    return this;
  }

  /**
   * Adds the options and inputs of a link, in their order.
   *
   * @param inputs gives the file to link in place of one that the command names
   */
  public Confinement addLink(UnaryOperator<Path> inputs) {
    Deque<CompilerCommand.Word> left = new ArrayDeque<>(command.inOrder());
    while (!left.isEmpty()) {
      CompilerCommand.Word next = left.remove();
      if (next instanceof CompilerCommand.Input input) {
        words.add(inputs.apply(command.resolve(input.name())).toString());
      } else if (next instanceof Flag flag && !passed(flag).isEmpty()) {
        List<String> passed = new ArrayList<>(passed(flag));
        while (left.peek() instanceof Flag more && !passed(more).isEmpty()) {
          passed.addAll(passed(more));
          left.remove();
        }
        addLinkerWords(new ArrayDeque<>(ResponseFiles.expand(passed, command.directory())), inputs);
      } else if (next instanceof Flag flag && !flag.name().equals("-Xclang")) {
        add(flag, new ArrayDeque<>());
      }
    }
    return this;
  }

  public List<String> words() {
    return List.copyOf(words);
  }

  /** The options that name a file and aren't known only to read it. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  private void add(Flag flag, Deque<Flag> left) {
    String name = flag.name();
    String value = flag.value();
    Matcher search = SEARCHED.matcher(name);
    Matcher read = READ.matcher(name);
    if (USELESS.matcher(name).matches() || name.startsWith("-Wp,-M")) {
      return;
    } else if (search.matches()) {
      // Fortran's modules are read from the folder that they are written to.
      String option = search.group(1).matches("-J|-module.*") ? "-I" : search.group(1);
      Path folder = command.resolve(value == null ? search.group(2) : value);
      words.addAll(List.of(option, searched.apply(folder).toString()));
    } else if (read.matches()) {
      words.addAll(
          value == null
              ? List.of(read.group(1) + input(read.group(2)))
              : List.of(name, input(value)));
    } else if (name.matches("-X(clang|flang|preprocessor|assembler)|-mllvm") && value != null) {
      addPassedOn(name, value, left);
    } else if (HARMLESS.matcher(name).matches() || !(name + value).contains("/")) {
      words.addAll(value == null ? List.of(name) : List.of(name, value));
    } else {
      leftOut.add(value == null ? name : name + " " + value);
    }
  }

  /** An option for another program comes with its value as a second such option. */
  private void addPassedOn(String through, String option, Deque<Flag> left) {
    String next = left.peek() instanceof Flag it && it.name().equals(through) ? it.value() : null;
    String value = next == null || next.startsWith("-") ? "" : next;
    if (!value.isEmpty()) {
      left.remove();
    }
    if (option.equals("-include") && !value.isEmpty()) {
      words.addAll(List.of(through, option, through, input(value)));
    } else if (!(option + value).contains("/") && !option.equals("-include-pch")) {
      words.addAll(List.of(through, option));
      words.addAll(value.isEmpty() ? List.of() : List.of(through, value));
    } else if (!option.equals("-include-pch")) {
      leftOut.add((through + " " + option + " " + value).strip());
    }
  }

  private void addLinkerWords(Deque<String> left, UnaryOperator<Path> inputs) {
    while (!left.isEmpty()) {
      String word = left.remove();
      Matcher read = LINKER_READS.matcher(word);
      if (LINKER_WRITES.matcher(word).matches()) {
        left.poll();
      } else if (LINKER_KEEPS.matcher(word).matches()) {
        String value = word.contains("=") || left.isEmpty() ? "" : "=" + left.remove();
        String origin = String.valueOf(command.linkedFile().getParent());
        pass((word + value).replace("$ORIGIN", origin).replace("${ORIGIN}", origin));
      } else if (read.matches() && read.group(2).isEmpty() && !left.isEmpty()) {
        pass(word);
        pass(input(left.remove()));
      } else if (read.matches()) {
        pass(read.group(1) + input(read.group(2)));
      } else if (LINKER_INPUT.matcher(word).matches() && Files.exists(command.resolve(word))) {
        pass(inputs.apply(command.resolve(word)).toString());
      } else if (word.startsWith("-")
          && left.peek() instanceof String value
          && isUnknownPath(value)) {
        leftOut.add("-Wl," + word + "," + left.remove());
      } else if (word.contains("/")) {
        leftOut.add("-Wl," + word);
      } else {
        pass(word);
      }
    }
  }

  private boolean isUnknownPath(String word) {
    return word.contains("/")
        && !word.startsWith("-")
        && !(LINKER_INPUT.matcher(word).matches() && Files.exists(command.resolve(word)));
  }

  private void pass(String word) {
    words.addAll(List.of("-Xlinker", word));
  }

  /** A name that isn't in the command's folder is one for the compiler to search for. */
  private String input(String name) {
    Path path = command.resolve(name);
    return name.isEmpty() || !Files.exists(path) ? name : searched.apply(path).toString();
  }

  private static List<String> passed(Flag flag) {
    if (flag.name().startsWith("-Wl,")) {
      return List.of(flag.name().substring("-Wl,".length()).split(",", -1));
    }
    return flag.name().equals("-Xlinker") && flag.value() != null
        ? List.of(flag.value())
        : List.of();
  }

  private static boolean isForLinker(Flag flag) {
    return flag.name().matches("-Wl,.*|-Xlinker|-[lLT].*|-shared|-static.*|-rdynamic|-(no-)?pie");
  }
}
