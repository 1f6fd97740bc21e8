package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that may hold records of a module.
 *
 * @param unit the unit whose compiler wrote it; null if that is unknown, or if the linker did
 * @param directory where that compiler ran, or ""
 * @param isOfLink whether link-time optimization wrote it
 */
record Candidate(
    Path path, Basis basis, @Nullable CompilationUnit unit, String directory, boolean isOfLink) {
  enum Basis {
    /** By a build under Optweave, for this very binary. */
    KEPT,
    /** By the user. */
    NAMED,
    /** Where a compiler leaves such a file. */
    FOUND
  }

  Candidate(Path path, Basis basis, @Nullable CompilationUnit unit, String directory) {
    this(path, basis, unit, directory, RecordNames.isOfLink(String.valueOf(path.getFileName())));
  }
}
