package dev.optweave.capture.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.capture.command.Additions;
import dev.optweave.capture.command.CompilerCommand;
import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.CompilerCommand.Kind;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.command.Instrumentation;
import dev.optweave.capture.command.LinkInputs;
import dev.optweave.capture.command.Toolchain;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.capture.store.StoreWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Leads each compiler call of a build and keeps what it wrote. The driver waits until that is done,
 * because the build's next step may move, strip or delete the output.
 */
final class CompilerCalls {
  /** Whether code is instrumented, and the object file that it is then linked with, if any. */
  record Hooks(boolean areWanted, @Nullable Path object) {}

  private final StoreWriter store;
  private final Path divert;
  private final boolean wantsIr;
  private final Hooks hooks;
  private final Tally tally;
  private final Map<Path, Optional<Toolchain>> toolchains = new ConcurrentHashMap<>();

  CompilerCalls(StoreWriter store, Path divert, boolean wantsIr, Hooks hooks, Tally tally) {
    this.store = store;
    this.divert = divert;
    this.wantsIr = wantsIr;
    this.hooks = hooks;
    this.tally = tally;
  }

  void lead(Driver driver, Path scratch) throws IOException {
    if (!Toolchain.isDriverName(driver.executable.getFileName().toString())) {
      return;
    }
    CompilerCommand command = new CompilerCommand(driver.directory, driver.words);
    if (!command.buildsSomething()) {
      tally.addLeftAlone();
      return;
    }
    try (Scratch folder = Scratch.in(scratch)) {
      Optional<Toolchain> toolchain = toolchain(driver, folder.path());
      if (toolchain.isPresent()) {
        compile(driver, new Additions(toolchain.get(), command), folder.path());
      }
    }
  }

  // The driver answers for itself, as it may need the build's environment to start at all. One
  // executable can be clang or flang, depending on the name by which it is called.
  private Optional<Toolchain> toolchain(Driver driver, Path scratch) throws IOException {
    Path program = Path.of(driver.words.getFirst());
    Optional<Toolchain> known = toolchains.getOrDefault(program, Optional.empty());
    if (known.isEmpty()) {
      Path log = scratch.resolve("version");
      driver.runAside(List.of(program.toString(), "--version"), log);
      known = Toolchain.recognize(new String(Files.readAllBytes(log), UTF_8));
      toolchains.put(program, known);
    }
    if (known.isEmpty()) {
      warn("unknown compilers", program + ": is no compiler whose records Optweave reads");
    } else if (!known.get().writesRecords()) {
      warn("old compilers", program + ": writes no optimization records; gcc does from version 9");
    }
    return known;
  }

  private void compile(Driver driver, Additions additions, Path scratch) throws IOException {
    Path records = Files.createDirectory(scratch.resolve("records"));
    driver.set("OPTWEAVE_RECORDS", records.toString());
    driver.set("OPTWEAVE_TAKE", String.join("/", additions.ownFiles()));
    driver.set("OPTWEAVE_SHARE", String.join("/", additions.usersFiles()));
    driver.set("LD_PRELOAD", Preloads.after(driver.preloads, divert));
    if (!driver.compile(flags(additions))) {
      return;
    }
    CompilerCommand command = additions.command();
    List<Input> sources = command.inputs(Kind.SOURCE);
    Harvest harvest = new Harvest(records, sources);
    List<KeptUnit> units = new ArrayList<>();
    for (Input source : sources) {
      Path folder = Files.createDirectory(scratch.resolve("source" + units.size()));
      KeptUnit unit = unit(driver, additions, source, harvest.of(source), folder);
      units.add(unit);
      Path object = command.objectFile(source);
      if (!command.links() && Files.isRegularFile(object)) {
        store.keepObject(object, unit);
        tally.addObject(object);
      }
    }
    Path output = command.linkedFile();
    if (command.links() && Files.isRegularFile(output)) {
      StoreWriter.Link link =
          new StoreWriter.Link(
              command.directory(),
              command.arguments(),
              LinkInputs.of(command, driver.libraryPath),
              harvest.ofLink().stream().filter(file -> !Harvest.isGimple(file)).toList(),
              harvest.ofLink().stream().filter(Harvest::isGimple).toList());
      tally.addLinked(output, units.size(), store.keepLinked(output, units, link));
      if (additions.linksUnreported()) {
        warn(
            "links without a report",
            output
                + ": icx's link-time optimization left no report; add -qopt-report=3 to the"
                + " link, which can change its inlining");
      }
    }
  }

  private List<String> flags(Additions additions) {
    List<String> flags = new ArrayList<>(additions.flags());
    if (hooks.areWanted) {
      CompilerCommand command = additions.command();
      Instrumentation instrumentation =
          new Instrumentation(additions.toolchain(), command, hooks.object);
      if (instrumentation.obstacle() instanceof String obstacle) {
        warn(
            "compilers that don't instrument",
            command.arguments().getFirst() + ": " + obstacle + "; its functions won't be traced");
      } else {
        flags.addAll(instrumentation.flags());
      }
    }
    return flags;
  }

  private KeptUnit unit(
      Driver driver, Additions additions, Input source, List<Path> files, Path scratch)
      throws IOException {
    CompilerCommand command = additions.command();
    Path path = command.resolve(source.name());
    List<Path> records = new ArrayList<>(files);
    records.removeIf(Harvest::isGimple);
    Path transformed = files.stream().filter(Harvest::isGimple).findFirst().orElse(null);
    Path log = scratch.resolve("log");
    if (additions.toolchain().family() == Family.NVIDIA) {
      if (driver.runAside(additions.reportCommand(source, scratch.resolve("again.o")), log)) {
        records.add(log);
      } else {
        warnOfSecondCompile(path, "report", log);
      }
    } else if (additions.hasIcxReportCommand()) {
      Path report = scratch.resolve("again.optrpt");
      Path object = scratch.resolve("again.o");
      if (!driver.runAside(additions.icxReportCommand(source, object, report), log)) {
        warnOfSecondCompile(path, "report", log);
      } else if (Files.exists(report) && Files.size(report) > 0) {
        records.add(report);
      }
    } else if (wantsIr && additions.hasIrCommand()) {
      Path ir = scratch.resolve("optimized.ll");
      if (driver.runAside(additions.irCommand(source, ir), log) && Files.exists(ir)) {
        transformed = ir;
      } else {
        warnOfSecondCompile(path, "optimized IR", log);
      }
    }
    return new KeptUnit(path, command.directory(), command.arguments(), records, transformed);
  }

  private void warnOfSecondCompile(Path source, String wanted, Path log) throws IOException {
    String said = new String(Files.readAllBytes(log), UTF_8).lines().findFirst().orElse("");
    warn(
        "failed second compiles",
        "%s: the compiler gave no %s: %s".formatted(source, wanted, said));
  }

  private void warn(String kind, String message) {
    tally.warnings().add(kind, message);
  }
}
