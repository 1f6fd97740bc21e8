package dev.optweave.capture.run;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.optweave.core.LoadedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a run keeps its binaries and what they were made from. */
public record KeptFiles(Path folder) {
  static final String FOLDER = "kept";

  /** Those of the run that a binary is kept in, if it is. */
  public static @Nullable KeptFiles around(Path binary) {
    Path folder = binary.toAbsolutePath().resolve("../../..").normalize();
    return folder.endsWith(FOLDER) && Run.isRun(folder.resolveSibling(""))
        ? new KeptFiles(folder)
        : null;
  }

  /** Copies a file with its time, unless the copy exists. A killed copy leaves no part. */
  public static void copy(Path file, Path copy) throws IOException {
    if (!Files.exists(copy)) {
      Path fresh = Files.createDirectories(copy.resolveSibling("")).resolve(".new");
      try {
        Files.copy(file, fresh, REPLACE_EXISTING);
        Files.setLastModifiedTime(fresh, Files.getLastModifiedTime(file));
        Files.move(fresh, copy, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(fresh);
      }
    }
  }

  /** The copy of the binary with this index in the manifest. */
  public Path binary(int index, LoadedFile file) {
    return below(folder.resolve("binaries", Integer.toString(index)), file.name());
  }

  /** The compiler records of a kept binary that was not built by `optweave build`. */
  public static Path recordsOf(Path keptBinary) {
    return keptBinary.resolveSibling(keptBinary.getFileName() + ".records");
  }

  /** A store of kept builds. */
  public Path builds() {
    return folder.resolve("builds");
  }

  /** Separate debug files, by build id. */
  public Path debugFiles() {
    return folder.resolve("debug");
  }

  /** The copy of a source file, by the path that the compiler recorded. */
  public Path source(String recordedPath) {
    return below(folder.resolve("sources"), recordedPath);
  }

  /** An empty file that says that a source had been edited since the build when it was kept. */
  public Path newerMark(String recordedPath) {
    return below(folder.resolve("newer"), recordedPath);
  }

  /** Mirrors a path in a folder, which it can't leave. */
  public static Path below(Path folder, String path) {
    String inside =
        Stream.of(path.split("/", -1))
            .filter(part -> !part.isEmpty())
            .map(part -> part.equals("..") ? "_up_" : part)
            .collect(Collectors.joining("/"));
    try {
      return folder.resolve(inside);
    } catch (InvalidPathException _) {
      return folder;
    }
  }
}
