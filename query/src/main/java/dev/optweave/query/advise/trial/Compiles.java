package dev.optweave.query.advise.trial;

import dev.optweave.capture.trial.Trial;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Unit;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The compiles of one unit. Its loops share those that have the same flags and edit. */
final class Compiles {
  /** The module is null if the compile failed, and then the error says why. */
  record Compiled(Trial trial, @Nullable CodeModule code, String error) {}

  private record Key(Set<String> flags, @Nullable String patch, List<Unit> others) {}

  private final Trials trials;
  private final Map<Key, Lazy<Compiled>> made = new ConcurrentHashMap<>();

  Compiles(Trials trials) {
    this.trials = trials;
  }

  Compiled of(Experiment experiment, Change change) {
    return of(
        experiment.unit(),
        change.flags().contains("-flto") ? experiment.others() : List.of(),
        change);
  }

  Compiled of(Unit unit, List<Unit> others, Change change) {
    return made.computeIfAbsent(
            new Key(Set.copyOf(change.flags()), change.patch(), others),
            _ -> new Lazy<>(() -> compile(unit, others, change)))
        .get();
  }

  private Compiled compile(Unit unit, List<Unit> others, Change change) {
    Trial trial = trials.plan(unit, others, change);
    try {
      trials.compile(trial);
      Path binary = trial.optimizesAtLink() ? trials.link(trial) : trial.object();
      Workspace.Options options = Workspace.Options.DEFAULT.withRecords(trial.records());
      return new Compiled(
          trial, Workspace.open(List.of(binary), options).modules(null).getFirst(), "");
    } catch (Trial.Failed | InputException e) {
      return new Compiled(trial, null, String.valueOf(e.getMessage()));
    }
  }
}
