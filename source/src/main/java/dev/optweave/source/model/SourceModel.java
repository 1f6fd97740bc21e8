package dev.optweave.source.model;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.source.clang.MissingLibClang;
import dev.optweave.source.clang.Parsers;
import dev.optweave.source.commands.Commands;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.Merger;
import dev.optweave.source.tree.OdrTest;
import dev.optweave.source.tree.OdrViolation;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The model of a folder's source: its syntax tree, and how that was come by. */
public final class SourceModel {
  /** Clang looks for headers in the folders that these name. */
  static final List<String> SEARCH_VARIABLES =
      List.of("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH");

  /** Raise this when the same source would give another tree, so that caches are made anew. */
  private static final int WALK_VERSION = 3;

  private final ModelFile.Content content;
  private final List<CompileCommand> parsed;
  private final Lazy<List<OdrViolation>> violations = new Lazy<>(() -> OdrTest.violations(tree()));

  private SourceModel(ModelFile.Content content, List<CompileCommand> parsed) {
    this.content = content;
    this.parsed = parsed;
  }

  /**
   * Models a folder as it is now. Units that haven't changed come from the cache.
   *
   * @param kept what {@code optweave build} kept for the folder; asked only if it has no database
   * @param environment says where LLVM and the cache are
   * @throws MissingLibClang if C or C++ must be parsed, and can't be
   * @throws InputException if the folder has no source, or a database that can't be read
   */
  public static SourceModel of(
      Path folder,
      Supplier<List<CompileCommand>> kept,
      Map<String, String> environment,
      Warnings warnings) {
    return of(folder, kept, environment, warnings, _ -> {});
  }

  /** The same, and tells of each stage that it comes to. */
  public static SourceModel of(
      Path folder,
      Supplier<List<CompileCommand>> kept,
      Map<String, String> environment,
      Warnings warnings,
      Consumer<String> progress) {
    Path real = realFolder(folder);
    progress.accept("Finding the compile commands");
    return of(real, Commands.of(real, kept, warnings), environment, warnings, progress);
  }

  /** As the other, with commands that the caller knows, such as those of one program. */
  public static SourceModel of(
      Path folder,
      Commands commands,
      Map<String, String> environment,
      Warnings warnings,
      Consumer<String> progress) {
    if (commands.list().isEmpty()) {
      throw new InputException(folder + ": holds no C, C++ or Fortran source");
    }
    Path real = realFolder(folder);
    String key = "model " + real + " " + commands.origin() + " " + parserIdentity(environment);
    ModelFile.Content cached = ModelFile.fromCache(key, environment);
    SyntaxTree previous = cached == null ? Merger.empty() : cached.tree();
    List<Long> lookups = cached == null ? List.of() : cached.lookups();
    Update update = new Update(previous, lookups, commands.list(), environment);
    SyntaxTree tree = update.run(real, environment, progress);
    boolean isNew = !tree.equals(previous);
    if (isNew) {
      lookups = tree.units().stream().map(new Lookups(tree, environment)::of).toList();
    }
    var content =
        new ModelFile.Content(real, commands.origin(), commands.description(), tree, lookups);
    if (isNew) {
      ModelFile.toCache(content, key, environment);
    }
    return new SourceModel(content, update.stale()).reportErrors(warnings);
  }

  /** A model as it was saved. It needs neither the source nor libclang. */
  public static SourceModel load(Path file, Warnings warnings) {
    return new SourceModel(ModelFile.read(file), List.of()).reportErrors(warnings);
  }

  /** Whether a file starts as a saved model does. */
  public static boolean isSaved(Path file) {
    return ModelFile.isOne(file);
  }

  public void save(Path file) {
    ModelFile.write(content, file);
  }

  /** Absolute, with links resolved. */
  public Path folder() {
    return content.folder();
  }

  public SyntaxTree tree() {
    return content.tree();
  }

  /** Where the commands come from. Those of the units are in {@link SyntaxTree#units}. */
  public Commands commands() {
    List<CompileCommand> list = tree().units().stream().map(Unit::command).toList();
    return new Commands(content.origin(), content.description(), list);
  }

  /** The units that were read now, and not taken from the cache or a file. */
  public List<CompileCommand> parsed() {
    return parsed;
  }

  public List<OdrViolation> violations() {
    return violations.get();
  }

  private SourceModel reportErrors(Warnings warnings) {
    for (Unit unit : tree().units()) {
      if (!unit.error().isEmpty()) {
        Path source = unit.command().source();
        String place = unit.error().startsWith(source + ":") ? "" : source + ": in ";
        String outcome = unit.isLost() ? "the unit is left out" : "the rest of the unit is kept";
        warnings.add("units with errors", place + unit.error() + "; " + outcome);
      }
    }
    return this;
  }

  private static String parserIdentity(Map<String, String> environment) {
    return WALK_VERSION
        + Parsers.libraries(environment).stream()
            .limit(1)
            .map(library -> " " + library + " " + library.toFile().lastModified())
            .collect(Collectors.joining())
        + SEARCH_VARIABLES.stream().map(name -> environment.getOrDefault(name, "")).toList();
  }

  private static Path realFolder(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new InputException(folder + ": no such folder", e);
    }
  }
}
