package dev.optweave.query.summary;

import dev.optweave.capture.run.Node;
import dev.optweave.capture.run.Processor;
import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.run.Sampling;
import dev.optweave.core.LoadedFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run folder says of itself. */
public record RunSummary(RunFacts run) {

  /**
   * What was run, where, and how it ended.
   *
   * @param started in ISO 8601; of a prepared run, when it was prepared
   * @param processor that of the first host
   * @param notices how the samples were taken, where that limits them
   */
  public record RunFacts(
      List<String> command,
      String directory,
      String started,
      Run.State state,
      List<String> hosts,
      @Nullable Processor processor,
      Sampling.Counters counters,
      List<RepeatFacts> repeats,
      boolean simulated,
      List<LoadedFile> keptBinaries,
      List<String> notices) {}

  /** The status and the times are null if its end was not seen. */
  public record RepeatFacts(
      int repeat,
      int ranks,
      @Nullable Integer status,
      @Nullable Double wallSeconds,
      @Nullable Double userSeconds,
      @Nullable Double systemSeconds) {}

  static RunSummary of(Run run) {
    return new RunSummary(
        new RunFacts(
            run.command(),
            run.directory(),
            run.time().toString(),
            run.state(),
            run.nodes().stream().map(Node::host).toList(),
            run.processor(),
            run.sampling().counters(),
            run.repeats().stream().map(RunSummary::facts).toList(),
            run.simulation() != null,
            run.binaries(),
            run.notices()));
  }

  private static RepeatFacts facts(Repeat repeat) {
    Optional<Repeat.Times> times = Optional.ofNullable(repeat.times());
    return new RepeatFacts(
        repeat.number(),
        repeat.ranks(),
        repeat.status(),
        times.map(it -> it.wallNanos() / 1e9).orElse(null),
        times.map(it -> it.userNanos() / 1e9).orElse(null),
        times.map(it -> it.systemNanos() / 1e9).orElse(null));
  }
}
