package dev.optweave.capture.command;

import dev.optweave.capture.command.CompilerCommand.Flag;
import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.CompilerCommand.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What one compiler call needs in order to leave records, with its generated code unchanged. */
public record Additions(Toolchain toolchain, CompilerCommand command) {
  private static final String DEBUG_LEVEL =
      "-g(gdb|lldb|sce)?[0-3]?|-gopt|-gmlt|-gline-(tables|directives)-only";
  private static final String FULL_DEBUG_LEVEL = "-g(gdb)?[23]?|-gopt";
  // A second compile must not write these files again.
  private static final Pattern WRITES_FILES =
      Pattern.compile(
          "-c|-M(M?D|P|G|[FTQJ].*)|-Wp,-M.*|--?save-(temps|stats).*|-ftime-trace.*|-gsplit-dwarf.*"
              + "|--?serialize-diagnostics|-fsave-optimization-record.*|-foptimization-record-.*"
              + "|-fmodule-output.*|-fstack-usage|-fproc-stat-report.*");

  /** For a build that can't be wrapped: these leave the records beside the object files. */
  public static List<String> forAnyCall(Toolchain toolchain) {
    List<String> flags = new ArrayList<>();
    flags.add(debugFlag(toolchain));
    if (toolchain.family() == Family.NVIDIA) {
      flags.add("-Minfo=all");
    }
    RecordRequest.of(toolchain).forEach(request -> flags.add(request.flag()));
    return flags;
  }

  /** To be put after the user's own. */
  public List<String> flags() {
    List<String> flags = new ArrayList<>();
    boolean optimizes = compiles() || (command.links() && mayOptimizeAtLink());
    // gcc takes a precompiled header only if that has debug information too.
    if (optimizes || !command.inputs(Kind.HEADER).isEmpty()) {
      flags.addAll(debugFlags());
    }
    if (optimizes) {
      ownRequests().forEach(request -> flags.add(request.flag()));
    }
    if (command.links() && mayAddBuildId()) {
      flags.add("-Wl,--build-id");
    }
    if (toolchain.family() == Family.CLANG && toolchain.major() >= 14 && !flags.isEmpty()) {
      flags.addFirst("--start-no-unused-arguments");
      flags.add("--end-no-unused-arguments");
    }
    return flags;
  }

  /** Patterns for the names of files that only we ask for. */
  public List<String> ownFiles() {
    return ownRequests().stream().flatMap(request -> request.files().stream()).toList();
  }

  /** Patterns for the names of records that the user asks for, and so expects in their place. */
  public List<String> usersFiles() {
    List<String> patterns = new ArrayList<>();
    requests(true).forEach(request -> patterns.addAll(request.files()));
    String named = command.last("(-foptimization-record|-qopt-report)-file=.*");
    if (!named.isEmpty()) {
      patterns.add(named.replaceFirst("^[^=]*=(.*/)?", "").replaceAll("[*?\\[\\\\]", "\\\\$0"));
    }
    return patterns;
  }

  /** Whether a second compile gives the optimized IR. With LTO, it would stop half way. */
  public boolean hasIrCommand() {
    return switch (toolchain.family()) {
      case CLANG, FLANG -> !usesLto();
      case GCC, ICX, IFX, NVIDIA -> false; // icx answers "IR output is not supported".
    };
  }

  /** Writes the optimized IR of one source. */
  public List<String> irCommand(Input source, Path output) {
    List<String> more = new ArrayList<>(List.of("-S", "-emit-llvm", "-gline-tables-only", "-w"));
    if (toolchain.family() != Family.FLANG) {
      more.addAll(List.of("-fno-discard-value-names", "-Qunused-arguments"));
    }
    return again(source, more, output);
  }

  /**
   * Prints NVIDIA's report for one source. In the user's own compile it would be mixed with the
   * warnings, and with the reports for other sources.
   */
  public List<String> reportCommand(Input source, Path object) {
    return again(source, List.of("-c", "-Minfo=all", "-w"), object);
  }

  /** Whether icx's report comes from a second compile, as asking for it changes the inlining. */
  public boolean hasIcxReportCommand() {
    return toolchain.family() == Family.ICX && !requests(false).isEmpty();
  }

  /** Writes icx's report for one source. */
  public List<String> icxReportCommand(Input source, Path object, Path report) {
    List<String> more = new ArrayList<>(debugFlags());
    requests(false).forEach(request -> more.add(request.flag()));
    more.addAll(List.of("-qopt-report-file=" + report, "-c", "-w", "-Qunused-arguments"));
    return again(source, more, object);
  }

  /** Whether this link optimizes without a report. It is not repeated, as it may write anywhere. */
  public boolean linksUnreported() {
    return hasIcxReportCommand() && command.links() && usesLto();
  }

  private List<String> again(Input source, List<String> more, Path output) {
    List<String> words = new ArrayList<>(command.arguments().subList(0, 1));
    for (Flag flag : command.flags()) {
      if (!WRITES_FILES.matcher(flag.name()).matches()) {
        words.add(flag.name());
        if (flag.value() != null) {
          words.add(flag.value());
        }
      }
    }
    words.addAll(more);
    if (!source.language().equals("none")) {
      words.addAll(List.of("-x", source.language()));
    }
    words.addAll(List.of(source.name(), "-o", output.toString()));
    return words;
  }

  /** What we add to the user's own call. */
  private List<RecordRequest> ownRequests() {
    return hasIcxReportCommand() ? List.of() : requests(false);
  }

  private List<RecordRequest> requests(boolean byUser) {
    return RecordRequest.of(toolchain).stream()
        .filter(request -> command.has(request.usersFlag()) == byUser)
        .toList();
  }

  private static String debugFlag(Toolchain toolchain) {
    return switch (toolchain.family()) {
      case GCC, CLANG, FLANG, IFX -> "-g";
      case ICX -> "-gline-tables-only"; // Its -g changes the choice of registers.
      case NVIDIA -> "-gopt"; // Its -g lowers the optimization level.
    };
  }

  private List<String> debugFlags() {
    String level = command.last(DEBUG_LEVEL);
    boolean hadNone = level.endsWith("0") || (level.isEmpty() && !command.has("-gdwarf(-[0-9])?"));
    boolean keepsLevel =
        toolchain.family() == Family.ICX && (!hadNone || command.has("-debug(=.*)?"));
    if (keepsLevel || level.matches(FULL_DEBUG_LEVEL)) {
      return List.of();
    }
    List<String> flags = new ArrayList<>(List.of(debugFlag(toolchain)));
    if (toolchain.isIntel() && hadNone && !command.has("-O.*|-fast|-g0")) {
      flags.add("-O2"); // That is its default, but not under any -g, even -g0.
    }
    if (command.has("-gsplit-dwarf.*") && hadNone && toolchain.major() >= 12) {
      flags.add("-gno-split-dwarf"); // Without -g it had no effect, and wrote no .dwo file.
    }
    if (command.has("-Winvalid-pch") && toolchain.family() == Family.GCC) {
      flags.add("-Wno-invalid-pch"); // One from a plain build gives way to the header's text.
    }
    return flags;
  }

  private boolean compiles() {
    return !command.inputs(Kind.SOURCE).isEmpty();
  }

  private boolean usesLto() {
    return command.last("-f(no-)?lto(=.*)?|-(no-)?ipo|-fast").matches("-flto.*|-ipo|-fast");
  }

  // gcc's linker plug-in optimizes LTO objects also when the link has no -flto.
  private boolean mayOptimizeAtLink() {
    return toolchain.family() == Family.GCC || usesLto();
  }

  // A linker script of the user's own may have no place for the note.
  private boolean mayAddBuildId() {
    return LinkInputs.linkerWords(command).stream()
        .noneMatch(word -> word.matches("--?build-id.*|-r|--relocatable|-T.*|--script.*"));
  }
}
