package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.compiler.remarks.RecordFile;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether a record file is of the module's build, by its compiler, symbols and times. */
final class Staleness {
  /** Installers and archives give the files of one build times that differ a little. */
  private static final long SLACK_MILLIS = 2000;

  /** An object is written after its records, by an assembler that can take a while. */
  private static final long ASSEMBLING_MILLIS = 60_000;

  private final CodeModule module;
  private final Warnings warnings;
  private final Copies copies;
  private final Candidate candidate;
  private final long written;
  private final long linked;

  Staleness(CodeModule module, Warnings warnings, Copies copies, Candidate candidate) {
    this.module = module;
    this.warnings = warnings;
    this.copies = copies;
    this.candidate = candidate;
    written = modified(candidate.path());
    linked = modified(module.binary().elf().path());
  }

  /**
   * Times alone don't rule out a file that the user named: copying changes them.
   *
   * @throws InputException if the file is of another build
   */
  void check(RecordFile file, boolean isLinkedLater) {
    if (candidate.basis() == Candidate.Basis.KEPT) {
      return;
    }
    // Only these formats are empty for a unit without functions.
    if (file.path().toFile().length() == 0
        && !file.path().toString().matches(".*\\.(yaml|optrpt)")) {
      throw new InputException(file.path() + ": empty; rebuild");
    }
    String proof = otherCompiler(file);
    if (proof == null && !isLinkedLater && !hasKnownFunction(file)) {
      proof = "none of its functions is in " + module.binary().elf().name();
    }
    String doubt = doubt(file);
    if (proof != null || (doubt != null && candidate.basis() == Candidate.Basis.FOUND)) {
      throw new InputException(
          "%s: stale and skipped, as %s; rebuild"
              .formatted(file.path(), proof != null ? proof : doubt));
    }
    // A source that was edited after the whole build leaves records and binary in step.
    if (doubt == null
        && source() instanceof Path source
        && modified(source) > written + SLACK_MILLIS) {
      doubt = "it is older than " + source;
    }
    if (doubt != null) {
      warnings.add(
          "doubtful record files",
          "%s: may be stale, as %s; rebuild".formatted(file.path(), doubt));
    }
  }

  private @Nullable String otherCompiler(RecordFile file) {
    String producer = candidate.unit() instanceof CompilationUnit unit ? unit.producer() : "";
    boolean isGcc = producer.startsWith("GNU ");
    boolean fits =
        producer.isEmpty()
            || (file.compiler().equals("gcc") == isGcc
                && (file.version() == null || producer.contains(file.version())));
    return fits
        ? null
        : "its unit was built by another compiler, " + producer.replaceFirst(" -.*", "");
  }

  /** The linker may have dropped any of a unit's functions, so one is enough. */
  private boolean hasKnownFunction(RecordFile file) {
    List<String> symbols =
        file.remarks().stream()
            .filter(remark -> Join.hasLinkageName(remark) && !Join.precedesInlining(remark))
            .map(Remark::symbol)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return symbols.isEmpty()
        || symbols.stream()
            .anyMatch(
                symbol -> !copies.functions(symbol).isEmpty() || !copies.of(symbol).isEmpty());
  }

  private @Nullable String doubt(RecordFile file) {
    if (written > linked + SLACK_MILLIS) {
      return "it is newer than " + module.binary().elf().name();
    }
    if (source() instanceof Path source
        && modified(source) > written + SLACK_MILLIS
        && modified(source) <= linked) {
      return "it is older than " + source;
    }
    String stem = RecordNames.stem(String.valueOf(file.path().getFileName()));
    for (String name :
        stem == null ? List.<String>of() : List.of(stem, RecordNames.withoutExtension(stem))) {
      Path object = file.path().resolveSibling(name + ".o");
      if (modified(object) > written + ASSEMBLING_MILLIS) {
        return object + " was compiled again without it";
      }
    }
    // gcc lists its options in the debug information, unless it is told not to.
    String producer = candidate.unit() instanceof CompilationUnit unit ? unit.producer() : "";
    boolean wasNotAsked =
        file.version() != null
            && producer.contains(" -")
            && !producer.contains("-fsave-optimization-record");
    return wasNotAsked ? "its unit was compiled without -fsave-optimization-record" : null;
  }

  private @Nullable Path source() {
    if (!(candidate.unit() instanceof CompilationUnit unit)) {
      return null;
    }
    int file = module.sources().id(FileIds.whole(unit.name(), unit.directory()));
    return file < 0 ? null : module.sources().path(file);
  }

  /** 0 if there is no such file. */
  private static long modified(Path path) {
    return path.toFile().lastModified();
  }
}
