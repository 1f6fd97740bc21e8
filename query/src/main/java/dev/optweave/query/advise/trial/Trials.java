package dev.optweave.query.advise.trial;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.build.Scratch;
import dev.optweave.capture.trial.Children;
import dev.optweave.capture.trial.Race;
import dev.optweave.capture.trial.Trial;
import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Unit;
import dev.optweave.weave.code.CodeModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs trials in a scratch folder, which is removed on closing or on exit. Any thread may cancel
 * them.
 */
public final class Trials implements AutoCloseable {
  private final Scratch scratch;
  private final Children children = new Children();
  private final Consumer<String> progress;
  private final @Nullable String command;
  private final Thread onExit = new Thread(this::clear);
  private int folders;

  /** With a shell command, each change that works is also linked, and timed by that command. */
  public Trials(@Nullable String command, Consumer<String> progress) {
    this.command = command;
    this.progress = progress;
    String parent = System.getenv().getOrDefault("TMPDIR", "");
    Path folder = Path.of(parent.isEmpty() ? "/tmp" : parent).toAbsolutePath();
    try {
      scratch = Scratch.in(folder);
    } catch (IOException e) {
      throw new InputException(folder + ": can't hold a scratch folder; set $TMPDIR", e);
    }
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** Those of the proposals that can be tried, with what came of it. */
  public Map<Proposal, Tested> test(Situation situation, List<Proposal> proposals) {
    Map<Proposal, Tested> tested = new ConcurrentHashMap<>();
    Map<Unit, List<Proposal>> byUnit = new LinkedHashMap<>();
    for (Proposal proposal : proposals) {
      if (!(proposal.experiment() instanceof Experiment it)
          || (it.needsTiming() && command == null)) {
        continue;
      }
      if (it.unit().kept() == null) {
        String why = "Its compile command wasn't kept: rebuild with optweave build -- COMMAND";
        tested.put(proposal, Tested.undecided(why, List.of()));
      } else {
        byUnit.computeIfAbsent(it.unit(), _ -> new ArrayList<>()).add(proposal);
      }
    }
    Map<CodeModule, Race> races =
        races(situation, byUnit.values().stream().flatMap(List::stream).toList());
    for (List<Proposal> ofUnit : byUnit.values()) {
      Compiles compiles = new Compiles(this);
      Parallel.forEach(
          ofUnit.size(),
          i ->
              tested.put(
                  ofUnit.get(i),
                  new Search(experiment(ofUnit.get(i)), compiles, situation.cpu()).run()));
      warnOfLeftOut(experiment(ofUnit.getFirst()));
      // Nothing else runs meanwhile, and loops that take the same change share its timing.
      Map<Trial, Timing> timings = new HashMap<>();
      for (Proposal proposal : ofUnit) {
        Experiment it = experiment(proposal);
        Tested result = Objects.requireNonNull(tested.get(proposal));
        if (races.get(it.code()) instanceof Race race
            && result.working() instanceof Change change) {
          tested.put(proposal, time(compiles.of(it, change).trial(), race, it, result, timings));
        }
      }
    }
    return tested;
  }

  /** The trial that {@link #plan} would give now. */
  synchronized Trial next(Unit unit, List<Unit> others, Change change) {
    return unit.trial(
        scratch.path().resolve("" + (folders + 1)), others, change.flags(), change.edit());
  }

  /** A trial in a folder of its own, not yet run. */
  synchronized Trial plan(Unit unit, List<Unit> others, Change change) {
    Trial trial = next(unit, others, change);
    folders++;
    return trial;
  }

  void compile(Trial trial) throws Trial.Failed {
    String with = trial.flags().isEmpty() ? "" : " with " + String.join(" ", trial.flags());
    progress.accept(
        "compiling %s%s%s"
            .formatted(
                trial.edit() == null ? "" : "an edited ",
                trial.units().getFirst().source().getFileName(),
                with.isEmpty() && trial.edit() == null ? " as it is" : with));
    trial.compile(children);
  }

  Path link(Trial trial) throws Trial.Failed {
    return trial.link(children);
  }

  void cancel() {
    children.cancel();
  }

  @Override
  public void close() {
    clear();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException _) {
      // The JVM is ending already.
    }
  }

  private void clear() {
    cancel();
    scratch.close();
  }

  /** Made first, so that a command which can't work is refused before anything is compiled. */
  private Map<CodeModule, Race> races(Situation situation, List<Proposal> proposals) {
    Map<CodeModule, Race> races = new HashMap<>();
    for (Proposal proposal : command == null ? List.<Proposal>of() : proposals) {
      CodeModule code = experiment(proposal).code();
      ElfFile elf = code.binary().elf();
      if (elf.kind() == ElfFile.Kind.OBJECT) {
        throw new InputException(
            situation.subject().path() + ": --run needs a program or a shared library");
      }
      boolean isLibrary = elf.kind() == ElfFile.Kind.SHARED_LIBRARY;
      races.computeIfAbsent(
          code, _ -> new Race(Objects.requireNonNull(command), elf.path(), isLibrary));
    }
    return races;
  }

  private Tested time(
      Trial trial, Race race, Experiment experiment, Tested tested, Map<Trial, Timing> timings) {
    try {
      Timing timing = timings.get(trial);
      if (timing == null) {
        Path program = link(trial);
        progress.accept("timing it %d times beside the original".formatted(Timing.RUNS));
        Race.Result result = race.run(program, Timing.RUNS, trial.folder(), children);
        Race.Lap original = result.original().getLast();
        if (original.status() != 0) {
          throw new InputException(
              "--run '%s' ends with status %d even for the original%s"
                  .formatted(command, original.status(), Timing.lastLine(original)));
        }
        timing = Timing.of(result);
        timings.put(trial, timing);
      }
      return tested.timed(timing, experiment.needsTiming());
    } catch (Trial.Failed | IOException e) {
      List<String> link = Objects.requireNonNullElse(trial.linkCommand(), List.of());
      return tested.unrun(
          new Attempt(
              "Link", trial.flags(), link, Attempt.Result.FAILED, String.valueOf(e.getMessage())));
    }
  }

  private void warnOfLeftOut(Experiment experiment) {
    List<String> options = next(experiment.unit(), List.of(), Change.NONE).leftOut();
    if (!options.isEmpty()) {
      experiment
          .code()
          .warnings()
          .add(
              "units with options that trials leave out",
              "%s: trials leave out %s, which might write outside their folder"
                  .formatted(experiment.unit().name(), String.join(" ", options)));
    }
  }

  private static Experiment experiment(Proposal proposal) {
    return Objects.requireNonNull(proposal.experiment());
  }
}
