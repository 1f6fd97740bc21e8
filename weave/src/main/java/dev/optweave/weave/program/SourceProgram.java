package dev.optweave.weave.program;

import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptBuilds;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.source.analysis.TreeProgram;
import dev.optweave.source.commands.Commands;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.fortran.FortranFile;
import dev.optweave.source.fortran.FortranProgram;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The program that some sources show. It is read once, however many binaries are joined to it. */
public final class SourceProgram {
  private record Read(SourceModel model, Program program) {}

  private final Lazy<SourceModel> model;
  private final Lazy<Read> read;
  private volatile Consumer<String> progress = _ -> {};

  private SourceProgram(
      Function<Consumer<String>, SourceModel> modeller,
      Function<SourceModel, Path> root,
      Warnings warnings) {
    model = new Lazy<>(() -> modeller.apply(stage -> progress.accept(stage)));
    read =
        new Lazy<>(
            () -> {
              SourceModel parsed = model.get();
              progress.accept("Finding metrics, calls and findings");
              return new Read(parsed, analyse(parsed, root.apply(parsed).toString(), warnings));
            });
  }

  /** Whether a path is a folder with sources or compile commands, or a saved model. */
  public static boolean recognises(Path path) {
    return Files.isDirectory(path) ? Commands.areFoundIn(path) : SourceModel.isSaved(path);
  }

  /** That of a path which it {@link #recognises}. */
  public static SourceProgram of(Path path, Warnings warnings) {
    Supplier<List<CompileCommand>> kept =
        () -> commands(KeptBuilds.ofUser().unitsUnder(path, warnings));
    return new SourceProgram(
        progress ->
            Files.isDirectory(path)
                ? SourceModel.of(path, kept, System.getenv(), warnings, progress)
                : SourceModel.load(path, warnings),
        SourceModel::folder,
        warnings);
  }

  /** That of the commands which {@code optweave build} kept for a module, if they still hold. */
  public static @Nullable SourceProgram keptFor(CodeModule module) {
    if (!(module.keptBuild() instanceof KeptBuild build) || build.units().isEmpty()) {
      return null;
    }
    Warnings warnings = module.warnings();
    long built = module.binary().elf().path().toFile().lastModified();
    for (KeptUnit unit : build.units()) {
      if (!Files.isRegularFile(unit.source()) || Sources.isNewer(unit.source(), built)) {
        warnings.add(
            "changed sources",
            "%s: is gone or newer than %s, so the program is read from the binary; rebuild, or give the source folder"
                .formatted(unit.source(), module.id()));
        return null;
      }
    }
    Commands commands = Commands.kept(commands(build.units()), warnings);
    Path folder = around(commands.list().stream().map(CompileCommand::source).toList());
    return commands.list().isEmpty()
        ? null
        : new SourceProgram(
            progress -> SourceModel.of(folder, commands, System.getenv(), warnings, progress),
            model ->
                around(
                    model.tree().files().stream()
                        .filter(it -> !it.isSystem())
                        .map(SourceFile::path)
                        .toList()),
            warnings);
  }

  /** Its syntax alone, which needs no analysis. */
  public SourceModel model(Consumer<String> stage) {
    progress = stage;
    return model.get();
  }

  /** Reads it if need be. The modules are analysed only when their code is asked for. */
  public WholeProgram joinedTo(Supplier<List<CodeModule>> modules, Consumer<String> stage) {
    progress = stage;
    Read it = read.get();
    return new WholeProgram(
        it.program,
        it.model,
        () -> modules.get().stream().map(new SourceLinks(it.program)::join).toList());
  }

  private static Program analyse(SourceModel model, String root, Warnings warnings) {
    ProgramBuilder builder = new ProgramBuilder();
    TreeProgram.add(model.tree(), model.violations(), root, builder);
    List<FortranFile> fortran =
        model.tree().units().stream()
            .filter(unit -> unit.command().isFortran() && !unit.isLost())
            .map(
                unit ->
                    FortranFile.of(
                        model.tree().files().get(unit.files().findFirst().orElseThrow()).path(),
                        unit.command().directory(),
                        unit.command().arguments()))
            .toList();
    FortranProgram.add(fortran, builder, warnings);
    return builder.ofSource(root);
  }

  private static List<CompileCommand> commands(List<KeptUnit> units) {
    return units.stream()
        .map(it -> new CompileCommand(it.source(), it.directory(), it.arguments(), ""))
        .distinct()
        .toList();
  }

  /** The deepest folder that holds all these files, whose paths are absolute. */
  private static Path around(List<Path> files) {
    Path folder = files.isEmpty() ? null : files.getFirst().getParent();
    for (Path file : files) {
      while (folder != null && !file.startsWith(folder)) {
        folder = folder.getParent();
      }
    }
    return folder == null ? Path.of("/") : folder;
  }
}
