package dev.optweave.query.summary;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Sources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Something that is missing, and what would supply it. */
public record Gap(String what, String remedy) {
  public static List<Gap> of(CodeModule module) {
    List<Gap> gaps = new ArrayList<>();
    List<CompilationUnit> units = module.binary().debugInfo().units();
    if (units.isEmpty()) {
      gaps.add(
          new Gap(
              "There is no debug information, so code has no lines, inlined calls or variables.",
              "Compile with -g, or install the debug package, or name its folder with --debug-dir."));
    }
    List<Function> functions = module.functions();
    long unnamed =
        functions.stream()
            .filter(it -> it.origin() == Origin.UNWIND || it.origin() == Origin.INFERRED)
            .count();
    if (unnamed * 10 > functions.size()) {
      gaps.add(
          new Gap(
              "%,d of %,d functions have no symbol and are named by their address."
                  .formatted(unnamed, functions.size()),
              "Open the binary as it was before strip, or its debug file beside it."));
    }
    addSourceGaps(module, gaps);
    long unoptimized = units.stream().filter(Gap::isUnoptimized).count();
    if (unoptimized > 0) {
      gaps.add(
          new Gap(
              "%,d of %,d compilation units were not optimized."
                  .formatted(unoptimized, units.size()),
              "Compile with -O2 -g or -O3 -g to see the code that you ship."));
    }
    return gaps;
  }

  private static void addSourceGaps(CodeModule module, List<Gap> gaps) {
    Sources sources = module.sources();
    int[] files = module.fileIndex().files();
    int[] missing = Arrays.stream(files).filter(file -> sources.path(file) == null).toArray();
    if (missing.length > 0) {
      gaps.add(
          new Gap(
              "%,d of %,d source files were not found, such as %s."
                  .formatted(missing.length, files.length, sources.name(missing[0])),
              Sources.HOW_TO_FIND));
    }
    int[] newer = Arrays.stream(files).filter(sources::isNewer).toArray();
    if (newer.length > 0) {
      gaps.add(
          new Gap(
              "%,d of %,d source files are newer than the binary, such as %s."
                  .formatted(newer.length, files.length, sources.name(newer[0])),
              Sources.HOW_TO_RENEW));
    }
  }

  /** Only gcc records its flags, and the last -O among them counts. */
  private static boolean isUnoptimized(CompilationUnit unit) {
    String producer = unit.producer();
    int level = producer.lastIndexOf(" -O");
    return producer.startsWith("GNU ")
        && producer.contains(" -g")
        && (level < 0 || producer.startsWith(" -O0", level));
  }
}
