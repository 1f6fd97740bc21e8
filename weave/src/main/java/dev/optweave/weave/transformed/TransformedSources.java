package dev.optweave.weave.transformed;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.compiler.transformed.Statement;
import dev.optweave.compiler.transformed.TransformedFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.weave.Recent;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.remarks.FileIds;
import dev.optweave.weave.transformed.Dumps.Dump;
import dev.optweave.weave.transformed.Transformation.Missing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The transformed source of a module's functions. A file is read when one of them is asked for. */
public final class TransformedSources {
  private static final String BUILD =
      "Build with `optweave build -- COMMAND`, such as `optweave build -- make`, which keeps it for"
          + " gcc, gfortran, clang and flang. Or give gcc `-g -fdump-tree-optimized-lineno`, and"
          + " leave its dumps beside the binary or in the folder where it ran.";

  /** What the linker adds to keep static functions apart, and a symbol's version. */
  private static final Pattern LINKER_SUFFIX = Pattern.compile("\\.(?:lto_priv|llvm)\\.\\d++|@.*");

  /** As for sources: the files of one build get times that differ a little when they are copied. */
  private static final long SLACK_MILLIS = 2000;

  private record FileAt(Path path) {}

  private record FunctionAt(int index) {}

  private record Reading(@Nullable TransformedFile file, @Nullable String warning) {}

  private final CodeModule module;
  private final Dumps dumps;
  private final Lazy<FileIds> fileIds;
  private final Recent recentFiles = new Recent();
  private final Recent recentFunctions = new Recent();

  public TransformedSources(CodeModule module, @Nullable KeptBuild build) {
    this.module = module;
    dumps = new Dumps(module.binary().elf().path(), build);
    fileIds = new Lazy<>(() -> new FileIds(module.binary().debugInfo()));
  }

  /** Whether any compilation unit has a file. */
  public boolean exist() {
    return module.binary().debugInfo().units().stream().anyMatch(it -> !dumps.of(it).isEmpty());
  }

  public Transformation of(Function function) {
    return recentFunctions.get(
        new FunctionAt(function.index()), Transformation.class, () -> find(function));
  }

  private Transformation find(Function function) {
    CompilationUnit unit = module.attribution(function).unit();
    if (unit == null) {
      return exist()
          ? new Missing(
              "This function has no debug information.",
              "It may come from the linker or from a library. Select code of your own.",
              List.of())
          : new Missing("This code has no debug information.", BUILD, List.of());
    }
    List<String> warnings = new ArrayList<>();
    List<Dump> candidates = dumps.of(unit);
    for (Dump dump : candidates) {
      Reading reading =
          recentFiles.get(new FileAt(dump.path()), Reading.class, () -> read(dump.path()));
      Stream.ofNullable(reading.warning).forEach(warnings::add);
      if (reading.file instanceof TransformedFile file
          && symbolIn(file, function) instanceof String symbol) {
        List<Statement> statements = file.statements(symbol);
        List<Line> lines =
            new Placing(module, function, fileIds.get(), unit).lines(file.form(), statements);
        if (isAboutOwnSource(statements, lines)) {
          warnings.addAll(doubts(dump, function, lines, file.linesLeftOut(symbol)));
          return new TransformedFunction(
              function, file.form(), unit.producer(), dump.path(), lines, List.copyOf(warnings));
        }
      }
    }
    return missing(unit, !candidates.isEmpty(), List.copyOf(warnings));
  }

  private Missing missing(CompilationUnit unit, boolean hasFile, List<String> warnings) {
    if (hasFile) {
      return new Missing(
          "The transformed source of %s doesn't have this function.".formatted(unit.name()),
          warnings.isEmpty()
              ? "It may be a thunk, or made by the code generator or while linking."
              : BUILD,
          warnings);
    }
    return dumps.isBuildKept()
        ? new Missing(
            "The kept build has no transformed source for %s.".formatted(unit.name()),
            "Only what gcc, gfortran, clang or flang compiles under `optweave build` has one, and"
                + " with gcc only without `-flto`. icx refuses to write its IR.",
            warnings)
        : new Missing("The compiler's transformed source was not kept.", BUILD, warnings);
  }

  private Reading read(Path path) {
    try {
      TransformedFile file = TransformedFile.read(path);
      String damage = file.damage();
      String advice = ", so functions or their source lines may be missing; rebuild";
      return new Reading(file, damage == null ? null : warn(path + ": " + damage + advice));
    } catch (InputException e) {
      return new Reading(null, warn(String.valueOf(e.getMessage())));
    }
  }

  private String warn(String message) {
    module.warnings().add("doubtful files of transformed source", message);
    return message;
  }

  /** A clone such as f.constprop.0 has a body of its own, so f doesn't stand in for it. */
  private static @Nullable String symbolIn(TransformedFile file, Function function) {
    return Stream.concat(Stream.of(function.symbol()), function.aliases().stream())
        .flatMap(symbol -> Stream.of(symbol, LINKER_SUFFIX.matcher(symbol).replaceAll("")))
        .filter(file::has)
        .findFirst()
        .orElse(null);
  }

  /** The main of another program, whose dump lies in the same folder, names none of our files. */
  private static boolean isAboutOwnSource(List<Statement> statements, List<Line> lines) {
    return !lines.isEmpty()
        && (lines.stream().anyMatch(line -> line.position().isKnown())
            || statements.stream().allMatch(statement -> statement.places().isEmpty()));
  }

  private List<String> doubts(Dump dump, Function function, List<Line> lines, int linesLeftOut) {
    List<String> doubts = new ArrayList<>();
    if (dump.kept() == null && isStale(dump.path(), function)) {
      doubts.add(
          warn(dump.path() + ": not from the same build as the binary, by its time; rebuild"));
    }
    if (dump.kept() == null && lines.stream().noneMatch(line -> line.position().isKnown())) {
      doubts.add(
          "No statement has a source line. gcc gives them with -fdump-tree-optimized-lineno.");
    }
    if (dump.kept() != null
        && dump.kept().arguments().stream().anyMatch(it -> it.startsWith("-flto"))) {
      doubts.add("This is the form before link-time optimization, which changed the code further.");
    }
    if (linesLeftOut > 0) {
      doubts.add(
          "The function is too long: its last %,d lines are left out.".formatted(linesLeftOut));
    }
    return doubts;
  }

  /** A dump is written after its source and before its binary. */
  private boolean isStale(Path dump, Function function) {
    long written = dump.toFile().lastModified();
    long linked = module.binary().elf().path().toFile().lastModified();
    int file = module.start(function).file();
    Path source = file < 0 ? null : module.sources().path(file);
    long edited = source == null ? 0 : source.toFile().lastModified();
    return written > linked + SLACK_MILLIS || (written + SLACK_MILLIS < edited && edited <= linked);
  }
}
