package dev.optweave.query.advise;

import dev.optweave.query.advise.loop.CostlyCall;
import dev.optweave.query.advise.loop.Divides;
import dev.optweave.query.advise.loop.MemoryBound;
import dev.optweave.query.advise.loop.NarrowVectors;
import dev.optweave.query.advise.loop.NotInlined;
import dev.optweave.query.advise.loop.ScalarLoop;
import dev.optweave.query.advise.loop.SerialSum;
import dev.optweave.query.advise.loop.SlowPart;
import dev.optweave.query.advise.loop.Spills;
import dev.optweave.query.advise.loop.StridedLoop;
import dev.optweave.query.advise.loop.Unoptimized;
import dev.optweave.query.advise.parallel.LoadImbalance;
import dev.optweave.query.advise.parallel.RankPlacement;
import dev.optweave.query.advise.parallel.SmallRequests;
import dev.optweave.query.advise.parallel.Waiting;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All rules. Where two give items of the same cost, the earlier one's comes first. */
public final class Rules {
  private static final List<Rule> ALL =
      List.of(
          new Unoptimized(),
          new NotInlined(),
          new StridedLoop(),
          new ScalarLoop(),
          new SerialSum(),
          new SlowPart(),
          new CostlyCall(),
          new Divides(),
          new Spills(),
          new NarrowVectors(),
          new MemoryBound(),
          new Waiting(),
          new LoadImbalance(),
          new SmallRequests(),
          new RankPlacement());

  /** In their order, and with those that only a trial can make worth showing. */
  public record Ranking(Situation situation, List<Proposal> proposals) {
    public List<Proposal> advised() {
      return proposals.stream().filter(Proposal::isAdvised).toList();
    }
  }

  private record Key(Scope scope, @Nullable String module, @Nullable String cpu) {}

  private Rules() {}

  public static Ranking apply(
      Workspace workspace, Scope scope, @Nullable String module, @Nullable String cpu) {
    return workspace
        .recent()
        .get(
            new Key(scope, module, cpu),
            Ranking.class,
            () -> rank(new Situation(workspace, scope, module, cpu)));
  }

  private static Ranking rank(Situation situation) {
    return new Ranking(
        situation,
        ALL.stream()
            .flatMap(rule -> rule.propose(situation).stream())
            .sorted(Proposal.order())
            .toList());
  }
}
