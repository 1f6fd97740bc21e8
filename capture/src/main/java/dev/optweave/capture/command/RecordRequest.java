package dev.optweave.capture.command;

import java.util.List;
import java.util.stream.Stream;

/**
 * A file that we ask a compiler for.
 *
 * @param flag what asks for it
 * @param usersFlag a regular expression for the options by which the user may have asked already
 * @param files shell patterns for its name
 */
public record RecordRequest(String flag, String usersFlag, List<String> files) {
  /** The name of gcc's dump of optimized GIMPLE ends with this. */
  public static final String GIMPLE = "t.optimized";

  private static final String SAVE = "-fsave-optimization-record";
  // gcc writes a pass's dump only if the pass runs, whichever flag or target turned it on.
  private static final List<RecordRequest> GCC_DUMPS =
      List.of(
          dump("tree", "optimized", "-lineno", GIMPLE),
          dump("tree", "aprefetch", "-details-lineno", "t.aprefetch"),
          dump("rtl", "sms", "", "r.sms"));
  private static final RecordRequest GCC =
      new RecordRequest(SAVE, SAVE, List.of("*.opt-record.json.gz"));
  private static final RecordRequest LLVM =
      new RecordRequest(
          SAVE, SAVE + ".*|-foptimization-record-.*", List.of("*.opt.yaml", "*.opt.ld.yaml*"));
  private static final RecordRequest INTEL =
      new RecordRequest(
          "-qopt-report=3",
          "-qopt-report(=[1-9a-z].*|[1-9]|-file=.*|-stdout)?",
          List.of("*.optrpt"));

  /** NVIDIA's compilers write no file; see {@link Additions#reportCommand}. */
  static List<RecordRequest> of(Toolchain toolchain) {
    return switch (toolchain.family()) {
      case GCC ->
          toolchain.writesRecords()
              ? Stream.concat(Stream.of(GCC), GCC_DUMPS.stream()).toList()
              : GCC_DUMPS;
      case CLANG, FLANG -> List.of(LLVM);
      case ICX, IFX -> List.of(INTEL);
      case NVIDIA -> List.of();
    };
  }

  private static RecordRequest dump(String level, String pass, String options, String suffix) {
    return new RecordRequest(
        "-fdump-%s-%s%s".formatted(level, pass, options),
        "-fdump-%s-(%s|all).*".formatted(level, pass),
        List.of("*.[0-9]*" + suffix));
  }
}
