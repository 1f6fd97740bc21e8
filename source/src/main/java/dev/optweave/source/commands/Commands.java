package dev.optweave.source.commands;

import dev.optweave.core.InputException;
import dev.optweave.core.RealPaths;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceLanguage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The commands that compile a folder.
 *
 * @param description one line for the user, that says where they come from
 */
public record Commands(Origin origin, String description, List<CompileCommand> list) {
  /** Saved models hold the ordinals. */
  public enum Origin {
    DATABASE,
    KEPT,
    GUESSED
  }

  /** As far down as out/build/release. */
  private static final int BUILD_DEPTH = 3;

  /**
   * From the first of: the folder's compile_commands.json, the newest in a build folder below it,
   * one in a folder above it, the commands that {@code optweave build} kept, and a guess.
   *
   * @param folder an absolute path
   */
  public static Commands of(Path folder, Supplier<List<CompileCommand>> kept, Warnings warnings) {
    Commands found = find(folder, kept, warnings);
    long others = found.origin == Origin.GUESSED ? 0 : found.uncompiled(folder);
    String rest = others == 1 ? "1 more source file" : others + " more source files";
    return others == 0
        ? found
        : new Commands(
            found.origin,
            found.description + "; the folder has " + rest + " without one",
            found.list);
  }

  private long uncompiled(Path folder) {
    Set<Path> compiled =
        list.stream().map(it -> RealPaths.of(it.source())).collect(Collectors.toSet());
    return FolderWalk.files(folder, Integer.MAX_VALUE).stream()
        .filter(file -> BestGuess.isSource(file) && !compiled.contains(RealPaths.of(file)))
        .count();
  }

  private static Commands find(
      Path folder, Supplier<List<CompileCommand>> kept, Warnings warnings) {
    Path own = folder.resolve(CompilationDatabase.NAME);
    List<Path> databases = Files.isRegularFile(own) ? List.of(own) : databasesBelow(folder);
    for (Path database : databases) {
      List<CompileCommand> list = usable(CompilationDatabase.read(database, warnings), warnings);
      if (!list.isEmpty()) {
        String choice = databases.size() > 1 ? ", the newest of " + databases.size() : "";
        return new Commands(Origin.DATABASE, "read from " + database + choice, list);
      }
      warnings.add("empty databases", database + ": has no command for C, C++ or Fortran");
    }
    for (Path above = folder.getParent(); above != null; above = above.getParent()) {
      for (Path place : List.of(above, above.resolve("build"))) {
        Path database = place.resolve(CompilationDatabase.NAME);
        List<CompileCommand> list = usable(within(folder, database), warnings);
        if (!list.isEmpty()) {
          return new Commands(Origin.DATABASE, "read from " + database, list);
        }
      }
    }
    Commands built = kept(kept.get(), warnings);
    if (!built.list.isEmpty()) {
      return built;
    }
    return new Commands(
        Origin.GUESSED,
        "guessed, as there is no compile_commands.json and no build was kept: include folders are"
            + " inferred, and no macro is defined",
        BestGuess.commands(folder));
  }

  /** Those of the commands which {@code optweave build} kept that can be used. */
  public static Commands kept(List<CompileCommand> all, Warnings warnings) {
    return new Commands(Origin.KEPT, "kept by optweave build", usable(all, warnings));
  }

  /** Whether a folder holds a database or a source file. It looks no deeper than it must. */
  public static boolean areFoundIn(Path folder) {
    return IntStream.of(1, BUILD_DEPTH + 1, Integer.MAX_VALUE)
        .anyMatch(depth -> FolderWalk.files(folder, depth).stream().anyMatch(Commands::isTelling));
  }

  /** A header without an extension could be any file, and OTF2 has .def files too. */
  private static boolean isTelling(Path file) {
    return file.endsWith(CompilationDatabase.NAME)
        || (String.valueOf(file.getFileName()).contains(".")
            && !file.toString().endsWith(".def")
            && SourceLanguage.of(file) != SourceLanguage.OTHER);
  }

  /** A database further up may be another project's, so a fault in it is none of this folder's. */
  private static List<CompileCommand> within(Path folder, Path database) {
    try {
      return !Files.isRegularFile(database)
          ? List.of()
          : CompilationDatabase.read(database, new Warnings()).stream()
              .filter(command -> command.source().startsWith(folder))
              .toList();
    } catch (InputException _) {
      return List.of();
    }
  }

  private static List<Path> databasesBelow(Path folder) {
    return FolderWalk.files(folder, BUILD_DEPTH + 1).stream()
        .filter(file -> file.endsWith(CompilationDatabase.NAME))
        .sorted(Comparator.comparingLong((Path file) -> file.toFile().lastModified()).reversed())
        .toList();
  }

  private static List<CompileCommand> usable(List<CompileCommand> all, Warnings warnings) {
    List<CompileCommand> usable =
        all.stream().filter(command -> command.language() != SourceLanguage.OTHER).toList();
    if (usable.size() < all.size()) {
      warnings.add(
          "languages",
          "left out %d of %d compile commands, which are not for C, C++ or Fortran"
              .formatted(all.size() - usable.size(), all.size()));
    }
    return usable;
  }
}
