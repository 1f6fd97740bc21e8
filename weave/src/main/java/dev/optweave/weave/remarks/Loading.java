package dev.optweave.weave.remarks;

import dev.optweave.capture.store.KeptBuild;
import dev.optweave.compiler.RecordFiles;
import dev.optweave.compiler.remarks.RecordFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a module's record files in parallel, and joins those that are of its build. */
final class Loading {
  /** A record file with its remarks in place. */
  record Loaded(Candidate source, long dropped, List<Placed> placed) {}

  /** A source may have been compiled for many targets, but not all of those are worth reading. */
  private static final int MOST_ALTERNATIVES = 8;

  private final CodeModule module;
  private final Warnings warnings;
  private final Lazy<Copies> copies;
  private final Lazy<FileIds> files;

  Loading(CodeModule module, Warnings warnings) {
    this.module = module;
    this.warnings = warnings;
    copies = new Lazy<>(() -> new Copies(module));
    files = new Lazy<>(() -> copies.get().files());
  }

  List<Loaded> load(List<Path> named) {
    List<List<Candidate>> groups =
        named.isEmpty() ? keptOrFound() : new RecordSearch(module, warnings).named(named);
    boolean isLinkOptimized = groups.stream().anyMatch(group -> group.getFirst().isOfLink());
    return Parallel.map(groups.size(), i -> firstFitting(groups.get(i), isLinkOptimized)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private List<List<Candidate>> keptOrFound() {
    KeptBuild build = module.keptBuild();
    List<Candidate> kept =
        build == null ? List.of() : KeptRecords.of(build, module.binary().debugInfo().units());
    return kept.isEmpty()
        ? new RecordSearch(module, warnings).found()
        : kept.stream().map(List::of).toList();
  }

  /** Only if none of the alternatives fits is the user told why the likeliest doesn't. */
  private Optional<Loaded> firstFitting(List<Candidate> alternatives, boolean isLinkOptimized) {
    String complaint = null;
    for (Candidate candidate :
        alternatives.subList(0, Math.min(alternatives.size(), MOST_ALTERNATIVES))) {
      try {
        RecordFile file = RecordFiles.read(candidate.path());
        boolean isLinkedLater = isLinkOptimized && !candidate.isOfLink();
        new Staleness(module, warnings, copies.get(), candidate).check(file, isLinkedLater);
        if (file.damage() != null) {
          warnings.add(
              "damaged record files",
              file.path() + ": " + file.damage() + ", so some remarks are missing; rebuild");
        }
        Join join = new Join(module, copies.get(), files.get(), candidate, isLinkedLater);
        return Optional.of(new Loaded(candidate, file.dropped(), join.place(file.remarks())));
      } catch (InputException e) {
        complaint = complaint == null ? e.getMessage() : complaint;
      }
    }
    warnings.add("skipped record files", String.valueOf(complaint));
    return Optional.empty();
  }
}
