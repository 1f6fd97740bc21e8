package dev.optweave.weave.ranks;

import dev.optweave.capture.run.Run;
import dev.optweave.core.TimeWindow;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.RankValuesBuilder;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values per rank of a subject's trace and samples together. */
public final class MeasuredRanks {
  private MeasuredRanks() {}

  /** The highest rank plus one, or 0 if there is none. It reads no events. */
  public static int count(Subject subject) {
    if (subject.run() instanceof Run run
        && (subject.trace() != null || subject.profile() != null)) {
      return run.rankCount();
    }
    return subject.trace() instanceof TracedRun traced ? traced.definitions().rankCount() : 0;
  }

  public static RankValues of(Subject subject, @Nullable TimeWindow window, Warnings warnings) {
    RankValuesBuilder values = new RankValuesBuilder();
    Scope scope = new Scope(null, List.of(), window);
    List<String> sources = new ArrayList<>();
    if (subject.trace() instanceof TracedRun traced) {
      new TracedRanks(traced, values).add(traced.slice(scope));
      sources.add("a trace");
    }
    if (subject.profile() instanceof Profile profile) {
      new SampledRanks(profile, subject.costs(Scope.whole(null)).sites(), values).add(window);
      sources.add("samples");
    }
    values.expect(subject.rankCount());
    return values.build(subject.path(), String.join(" and ", sources), warnings);
  }
}
