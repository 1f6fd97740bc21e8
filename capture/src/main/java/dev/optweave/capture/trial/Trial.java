package dev.optweave.capture.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.capture.command.CompilerCommand;
import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.CompilerCommand.Kind;
import dev.optweave.capture.command.Confinement;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.command.Toolchain;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Units of a kept build, compiled with more flags or from an edited copy. Making one and asking for
 * its commands runs nothing and writes nothing.
 *
 * @param folder its own, in which its commands run
 * @param family of the compiler, which decides how records are asked for
 */
public record Trial(
    Path folder,
    KeptBuild build,
    List<KeptUnit> units,
    Family family,
    List<String> flags,
    @Nullable Edit edit) {

  /** A step went wrong. The message is what the compiler said, or why it couldn't be run. */
  public static final class Failed extends Exception {
    Failed(String message) {
      super(message);
    }
  }

  private static final int MOST_ERROR_BYTES = 1 << 16;
  private static final int MOST_ERROR_LINES = 20;

  /** Each makes the compiler write a file of that name. */
  private static final List<String> WRITING_VARIABLES =
      List.of(
          "DEPENDENCIES_OUTPUT",
          "SUNPRO_DEPENDENCIES",
          "CC_PRINT_OPTIONS_FILE",
          "CC_PRINT_HEADERS_FILE",
          "CC_LOG_DIAGNOSTICS_FILE");

  /** What the first unit is compiled to. */
  public Path object() {
    return object(units.getFirst());
  }

  /** The files in which the compiler says what it did. */
  public List<Path> records() {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(it -> it.toString().matches("(?s).*\\.(opt\\.yaml|json\\.gz|optrpt)"))
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  /** Whether the objects hold no machine code until they are linked. */
  public boolean optimizesAtLink() {
    return flags.contains("-flto");
  }

  public List<List<String>> compileCommands() {
    return units.stream().map(this::compileCommand).toList();
  }

  /** The recorded options that name a file which the compiler might write. */
  public List<String> leftOut() {
    return options(units.getFirst()).leftOut();
  }

  public void compile(Children children) throws Failed {
    for (KeptUnit unit : units) {
      if (!Files.isRegularFile(unit.source())) {
        throw new Failed(unit.source() + ": no such file; a trial needs the tree that was built");
      }
      try {
        Files.createDirectories(folder);
        if (edit != null) {
          mirror(edit).create(unit.source());
        }
      } catch (IOException e) {
        throw new Failed(folder + ": can't be written (" + e.getMessage() + "); set $TMPDIR");
      }
      run(compileCommand(unit), children);
    }
  }

  /** Links the compiled units with the rest of the build, and gives the program or library. */
  public Path link(Children children) throws Failed {
    CompilerCommand link = linkOf(build);
    if (link == null) {
      throw new Failed("no link command was kept; link again with optweave build");
    }
    Path program = linked(link);
    if (!Files.exists(program)) {
      try {
        Files.createDirectories(Objects.requireNonNull(program.getParent()));
      } catch (IOException e) {
        throw new Failed(folder + ": can't be written (" + e.getMessage() + "); set $TMPDIR");
      }
      run(linkCommand(link), children);
    }
    return program;
  }

  /** Null if the build is of an object file, or its link wasn't kept. */
  public @Nullable List<String> linkCommand() {
    return linkOf(build) instanceof CompilerCommand link ? linkCommand(link) : null;
  }

  private List<String> compileCommand(KeptUnit unit) {
    List<String> words = new ArrayList<>(unit.arguments().subList(0, 1));
    if (isFortran(unit)) {
      // The compiler looks for modules in its working folder, which is no longer the build's.
      words.addAll(List.of("-I", unit.directory().toString()));
    }
    words.addAll(options(unit).words());
    if (!optimizesAtLink() && words.stream().anyMatch(word -> word.startsWith("-flto"))) {
      words.add("-fno-lto");
    }
    words.addAll(flags);
    words.addAll(
        switch (family) {
          case GCC, CLANG, FLANG -> List.of("-g", "-fsave-optimization-record");
          case ICX, IFX -> List.of("-g", "-qopt-report=3");
          case NVIDIA -> List.of("-gopt");
        });
    CompilerCommand command = new CompilerCommand(unit.directory(), unit.arguments());
    command.inputs(Kind.SOURCE).stream()
        .filter(input -> command.resolve(input.name()).equals(unit.source()))
        .map(Input::language)
        .filter(language -> !language.equals("none"))
        .limit(1)
        .forEach(language -> words.addAll(List.of("-x", language)));
    Path source = edit == null ? unit.source() : mirror(edit).source(unit.source());
    words.addAll(List.of("-c", source.toString(), "-o", object(unit).toString()));
    return words;
  }

  private Mirror mirror(Edit made) {
    return new Mirror(folder.resolve("tree"), made);
  }

  private Confinement options(KeptUnit unit) {
    UnaryOperator<Path> searched = edit == null ? UnaryOperator.identity() : mirror(edit)::searched;
    return new Confinement(new CompilerCommand(unit.directory(), unit.arguments()), searched)
        .addCompileOptions();
  }

  /** An object that the link takes from an archive is passed over if ours comes before it. */
  private List<String> linkCommand(CompilerCommand link) {
    Map<Path, Path> ours = new HashMap<>();
    for (KeptUnit unit : units) {
      CompilerCommand compile = new CompilerCommand(unit.directory(), unit.arguments());
      ours.put(unit.source(), object(unit));
      for (Input source : compile.links() ? List.<Input>of() : compile.inputs(Kind.SOURCE)) {
        if (compile.resolve(source.name()).equals(unit.source())) {
          ours.put(compile.objectFile(source), object(unit));
        }
      }
    }
    List<String> rest =
        new Confinement(link, UnaryOperator.identity())
            .addLink(input -> ours.getOrDefault(input, input))
            .words();
    List<String> words = new ArrayList<>(link.arguments().subList(0, 1));
    if (isFortran(units.getFirst())) {
      words.addAll(List.of("-I", link.directory().toString()));
    }
    units.stream()
        .map(unit -> object(unit).toString())
        .filter(object -> !rest.contains(object))
        .forEach(words::add);
    words.addAll(rest);
    words.addAll(optimizesAtLink() ? List.of("-flto") : List.of());
    // Vectorized calls go to a library that the program may not have needed before.
    words.addAll(flags.contains("-fveclib=libmvec") ? List.of("-lm") : List.of());
    words.addAll(List.of("-g", "-o", linked(link).toString()));
    return words;
  }

  /** A build that compiled and linked in one call has that call with each unit. */
  private static @Nullable CompilerCommand linkOf(KeptBuild build) {
    if (build.linkDirectory() instanceof Path directory && !build.linkArguments().isEmpty()) {
      return new CompilerCommand(directory, build.linkArguments());
    }
    return build.units().stream()
        .map(unit -> new CompilerCommand(unit.directory(), unit.arguments()))
        .filter(CompilerCommand::links)
        .findFirst()
        .orElse(null);
  }

  private Path linked(CompilerCommand link) {
    return folder.resolve("linked").resolve(String.valueOf(link.linkedFile().getFileName()));
  }

  private Path object(KeptUnit unit) {
    String stem = String.valueOf(unit.source().getFileName()).replaceFirst("\\.[^.]*$", "");
    int index = units.indexOf(unit);
    return folder.resolve(stem + (index == 0 ? "" : "-" + index) + ".o");
  }

  private void run(List<String> command, Children children) throws Failed {
    String program = command.getFirst();
    Path log = folder.resolve("log");
    try {
      // A run folder may come from anyone, and so may the command in it.
      if (!Toolchain.isDriverName(String.valueOf(Path.of(program).toRealPath().getFileName()))) {
        throw new Failed(program + ": is no compiler, so it was not run");
      }
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().put("TMPDIR", folder.toString());
      builder.environment().put("PWD", folder.toString());
      WRITING_VARIABLES.forEach(builder.environment()::remove);
      int status = children.run(builder.redirectErrorStream(true).redirectOutput(log.toFile()));
      if (status != 0) {
        throw new Failed(errorIn(log, program + " ended with status " + status));
      }
    } catch (IOException _) {
      throw new Failed(program + ": can't be run here; try on a machine that has this compiler");
    }
  }

  /** Warnings may come first, and a template's error has no end. */
  private String errorIn(Path log, String otherwise) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      String said = new String(in.readNBytes(MOST_ERROR_BYTES), UTF_8);
      List<String> lines = said.replace(folder.resolve("tree").toString(), "").lines().toList();
      int first = 0;
      while (first < lines.size() && !lines.get(first).matches("(?i).*(error\\b|undefined).*")) {
        first++;
      }
      // gfortran puts the place and the line before the message.
      boolean isBare = first < lines.size() && lines.get(first).matches("(Fatal )?Error.*");
      first = first == lines.size() ? 0 : isBare ? Math.max(0, first - 4) : first;
      List<String> shown = lines.subList(first, Math.min(lines.size(), first + MOST_ERROR_LINES));
      return shown.isEmpty() ? otherwise : String.join("\n", shown);
    }
  }

  private static boolean isFortran(KeptUnit unit) {
    return String.valueOf(unit.source().getFileName()).matches("(?i).*\\.(f|for|ftn|fpp|f\\d\\d)");
  }
}
