package dev.optweave.capture.command;

import dev.optweave.capture.command.CompilerCommand.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes one compiler call's code tell the probe of each function that it enters and leaves.
 *
 * @param hooks the object file of probe/hooks; null on a machine other than x86-64
 */
public record Instrumentation(Toolchain toolchain, CompilerCommand command, @Nullable Path hooks) {
  // -fprofile is the compiler's half of -pg, without the start-up code that writes gmon.out. The
  // rest keeps each function whole, under its own name and caller, with `this` as an argument.
  private static final List<String> GCC =
      List.of(
          "-fprofile",
          "-mfentry",
          "-minstrument-return=call",
          "-fno-ipa-sra",
          "-fno-ipa-cp",
          "-fno-ipa-icf",
          "-fno-partial-inlining",
          "-fno-optimize-sibling-calls");
  private static final List<String> CLANG =
      List.of("-Xclang", "-pg", "-mfentry", "-finstrument-functions-after-inlining");

  /** Why this call can't be instrumented, to follow the compiler's name; null if it can. */
  public @Nullable String obstacle() {
    if (!List.of(Family.GCC, Family.CLANG, Family.ICX).contains(toolchain.family())) {
      return "has no hooks that the probe can use";
    } else if (command.has("-m(16|32|x32)")) {
      return "compiles 32-bit code, which the probe can't trace";
    }
    return null;
  }

  /** To be put after the user's own. */
  public List<String> flags() {
    boolean isGcc = toolchain.family() == Family.GCC;
    List<String> flags = new ArrayList<>();
    boolean compiles =
        !command.inputs(Kind.SOURCE).isEmpty() || !command.inputs(Kind.HEADER).isEmpty();
    if (hooks == null || !isForX86() || (isGcc && toolchain.major() < 9)) {
      // The C library has these hooks, which see no arguments.
      flags.add("-finstrument-functions" + (isGcc ? "" : "-after-inlining"));
    } else {
      // With LTO, gcc's link is what generates the code.
      flags.addAll(isGcc ? GCC : compiles ? CLANG : List.of());
      if (command.links()) {
        flags.addAll(List.of("-Xlinker", hooks.toString()));
      }
    }
    if (toolchain.family() == Family.CLANG && toolchain.major() >= 14) {
      flags.addFirst("--start-no-unused-arguments");
      flags.add("--end-no-unused-arguments");
    }
    return flags;
  }

  private boolean isForX86() {
    String name = command.arguments().getFirst().replaceFirst(".*/", "");
    return (name.startsWith("x86_64") || !name.matches(".*-(linux|none|unknown|elf)-.*"))
        && !command.has("--target=(?!x86_64).*");
  }
}
