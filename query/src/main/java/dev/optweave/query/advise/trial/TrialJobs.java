package dev.optweave.query.advise.trial;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.trial.Trial;
import dev.optweave.core.InputException;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Unit;
import dev.optweave.query.advise.trial.TrialJob.State;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A workspace's trials, one at a time. What they make stays until the process ends. */
final class TrialJobs {
  /** With an experiment, the result is also judged. */
  record Order(
      Situation situation,
      CodeModule code,
      Unit unit,
      Change change,
      @Nullable Experiment experiment) {
    List<Unit> others() {
      return experiment != null && change.flags().contains("-flto")
          ? experiment.others()
          : List.of();
    }
  }

  private final Workspace workspace;
  private final List<TrialJob> jobs = new ArrayList<>();

  /** Those of the job that runs, or else of the next, whose folder a dry run shows. */
  private @Nullable Trials trials;

  private TrialJobs(Workspace workspace) {
    this.workspace = workspace;
  }

  static TrialJobs of(Workspace workspace) {
    return workspace.attached(TrialJobs.class, () -> new TrialJobs(workspace));
  }

  synchronized TrialJob submit(Order order, boolean isDry) {
    if (!jobs.isEmpty() && jobs.getLast().state() == State.RUNNING) {
      throw new InputException(
          "trial " + jobs.size() + " is still running; wait for it, or cancel it");
    }
    int id = jobs.size() + 1;
    Trials own =
        trials != null ? trials : new Trials(null, step -> advance(id, State.RUNNING, step));
    trials = own;
    Trial trial = own.next(order.unit, order.others(), order.change);
    List<List<String>> commands = new ArrayList<>(trial.compileCommands());
    if (links(order) && trial.linkCommand() instanceof List<String> link) {
      commands.add(link);
    }
    TrialJob planned =
        new TrialJob(
            isDry ? 0 : id, State.PLANNED, commands, order.change.patch(), "", false, null, null);
    if (isDry) {
      return planned;
    }
    jobs.add(planned.with(State.RUNNING, "starting"));
    Thread.ofPlatform().daemon().start(() -> run(id, order, own));
    return jobs.getLast();
  }

  synchronized TrialJob get(int id) {
    if (id < 1 || id > jobs.size()) {
      throw new InputException("there is no trial " + id);
    }
    return jobs.get(id - 1);
  }

  synchronized TrialJob cancel(int id) {
    if (get(id).state() == State.RUNNING) {
      Objects.requireNonNull(trials).cancel();
      advance(id, State.CANCELLED, "Cancelled");
    }
    return get(id);
  }

  private void run(int id, Order order, Trials own) {
    try {
      Compiles compiles = new Compiles(own);
      Compiles.Compiled compiled = compiles.of(order.unit, order.others(), order.change);
      if (compiled.code() == null) {
        advance(id, State.FAILED, compiled.error());
      } else {
        compare(id, order, own, compiles, compiled.trial());
      }
    } catch (CancellationException _) {
      // Whoever cancelled it has said so.
    } catch (Trial.Failed | InputException e) {
      advance(id, State.FAILED, String.valueOf(e.getMessage()));
    } finally {
      advance(id, State.FAILED, "Optweave failed while it analysed the result");
      if (get(id).state() != State.DONE) {
        own.close();
      }
    }
  }

  /** Whole programs where a link is possible; else the unit's object file without and with it. */
  private void compare(int id, Order order, Trials own, Compiles compiles, Trial trial)
      throws Trial.Failed {
    Tested tested =
        order.experiment == null
            ? null
            : new Search(order.experiment, compiles, order.situation.cpu()).once(order.change);
    String text = tested == null ? "It compiled" : tested.outcome();
    Path changed = null;
    try {
      changed = links(order) ? own.link(trial) : null;
    } catch (Trial.Failed e) {
      text += ". Only the unit is compared, as the link failed:\n" + e.getMessage();
    }
    Compiles.Compiled unchanged =
        changed != null ? null : compiles.of(order.unit, List.of(), Change.NONE);
    if (unchanged != null && unchanged.code() == null) {
      throw new InputException(unchanged.error());
    }
    synchronized (this) {
      TrialJob job = get(id);
      if (job.state() == State.RUNNING) {
        String old =
            unchanged == null
                ? order.situation.subject().id()
                : workspace.add(unchanged.trial().object(), "before trial " + id).id();
        String now = workspace.add(changed == null ? trial.object() : changed, "trial " + id).id();
        boolean isVerified = tested != null && tested.isVerified();
        jobs.set(
            id - 1,
            new TrialJob(id, State.DONE, job.commands(), job.patch(), text, isVerified, old, now));
        trials = null;
      }
    }
  }

  private static boolean links(Order order) {
    return order.code.binary().elf().kind() != ElfFile.Kind.OBJECT;
  }

  /** A job that has ended stays as it is. */
  private synchronized void advance(int id, State state, String text) {
    if (get(id).state() == State.RUNNING) {
      jobs.set(id - 1, get(id).with(state, text));
      trials = state == State.RUNNING ? trials : null;
    }
  }
}
