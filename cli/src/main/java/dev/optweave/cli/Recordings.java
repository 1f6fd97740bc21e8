package dev.optweave.cli;

import dev.optweave.capture.record.CommandLine;
import dev.optweave.capture.record.Plan;
import dev.optweave.capture.record.Recorder;
import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.run.RunFolder;
import dev.optweave.capture.run.Sampler;
import dev.optweave.cli.text.Table;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.trace.probe.ProbeFolder;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Keeping;
import dev.optweave.weave.subject.Subjects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a run from start to finish, and tells the user how it went. */
final class Recordings {
  private final boolean overwrites;
  private final Terminal terminal;
  private final Warnings warnings = new Warnings();
  private final Keeping keeping;

  Recordings(Workspace.Options options, boolean overwrites, Terminal terminal) {
    this.overwrites = overwrites;
    this.terminal = terminal;
    keeping = new Keeping(options, terminal.environment(), warnings);
  }

  /** Returns the command's status. */
  int record(Path folder, Plan plan, ProcessBuilder command) {
    try (Recorder recorder = new Recorder(plan, command, warnings)) {
      Recorder.Result result = recorder.record(start(folder, recorder), terminal::say);
      if (!result.run().repeats().isEmpty()) {
        finish(result.run());
        return result.status();
      }
      RunFolder.clear(folder);
      terminal.say("recorded nothing, as the program was not started");
      return result.status();
    }
  }

  void prepare(Path folder, Plan plan, ProcessBuilder command) {
    try (Recorder recorder = new Recorder(plan, command, warnings)) {
      String wrapper = BuildSummary.asTyped(recorder.prepare(start(folder, recorder)));
      warnings.list().forEach(terminal::warn);
      terminal.say(
          "in the job, put %s before the program: srun %s ./app".formatted(wrapper, wrapper));
      terminal.say("afterwards: optweave record --finish -o " + BuildSummary.asTyped(folder));
    }
  }

  void finish(Path folder) {
    Run run = Run.open(folder, warnings);
    if (run.repeats().isEmpty() && run.simulation() == null) {
      throw new InputException(folder + ": nothing has been recorded into it yet");
    }
    finish(run);
  }

  /** The program is kept first: it may be rebuilt during a long run, and we may be killed. */
  private Run start(Path folder, Recorder recorder) {
    CommandLine command = recorder.command();
    Run run = RunFolder.create(folder, command.words(), command.directory(), overwrites);
    return keeping.programs(run, command.programs());
  }

  private void finish(Run recorded) {
    Profile profile = Subjects.profileOf(recorded, warnings);
    List<LoadedFile> files =
        new ArrayList<>(profile == null ? List.of() : profile.frames().files());
    List<ProbeFolder.Contents> traces = new ArrayList<>();
    for (Repeat repeat : recorded.repeats()) {
      if (Files.isDirectory(repeat.traceFolder())) {
        ProbeFolder folder = new ProbeFolder(repeat.traceFolder());
        folder.warnings().forEach(it -> warnings.add("faults of the trace", it));
        traces.add(folder.contents());
        files.addAll(traces.getLast().files());
      }
    }
    Run run = RunFolder.finish(keeping.loaded(recorded, files.stream().distinct().toList()));
    warnings.list().forEach(terminal::warn);
    if (profile != null && profile.hasTimes()) {
      run.notices().forEach(terminal::say);
    } else if (run.sampledBy(Sampler.TIMER) > 0) {
      terminal.warn(
          "the timer took no samples: the program hardly computed, is linked statically, or cleared $LD_PRELOAD");
    } else if (run.sampledBy(Sampler.PERF) > 0) {
      terminal.warn("perf took no samples: the program hardly computed, or had none of the events");
    }
    if (!traces.isEmpty()) {
      terminal.say(traced(traces.getLast()));
    }
    terminal.say(outcome(run, profile));
  }

  private static String traced(ProbeFolder.Contents trace) {
    String text =
        "traced %s call%s on %s"
            .formatted(
                Table.grouped(trace.calls()),
                trace.calls() == 1 ? "" : "s",
                BuildSummary.count(trace.threads(), "thread"));
    return trace.throttled() == 0
        ? text
        : "%s; throttled %s, whose later calls are only counted (see --no-throttle)"
            .formatted(text, BuildSummary.count(trace.throttled(), "short, frequent function"));
  }

  private static long timed(Profile profile) {
    return IntStream.range(0, profile.size())
        .filter(it -> profile.time(it) != Profile.UNTIMED)
        .count();
  }

  private static String outcome(Run run, @Nullable Profile profile) {
    StringBuilder text = new StringBuilder("recorded ");
    text.append(
        profile == null || !profile.hasTimes()
            ? "the run"
            : Table.grouped(timed(profile)) + " samples");
    if (!run.repeats().isEmpty()) {
      Repeat last = run.repeats().getLast();
      if (last.ranks() > 0) {
        text.append(" of ").append(BuildSummary.count(last.ranks(), "rank"));
      }
      if (run.repeats().size() > 1) {
        text.append(" in ").append(run.repeats().size()).append(" repeats");
      } else if (last.times() instanceof Repeat.Times times) {
        text.append(String.format(Locale.ROOT, " in %.2f s", times.wallNanos() / 1e9));
      }
      if (last.status() instanceof Integer status && status != 0) {
        text.append("; the command ended with status ").append(status);
      }
    }
    return text.toString();
  }
}
