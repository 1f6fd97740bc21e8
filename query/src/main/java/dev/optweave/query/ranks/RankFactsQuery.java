package dev.optweave.query.ranks;

import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What holds for all of a subject's series. */
public record RankFactsQuery(@Nullable String subject)
    implements Query<RankFactsQuery.RankFactsAnswer> {
  /** The hosts are by rank, and the ranks count the missing ones. */
  public record RankFactsAnswer(
      String source,
      int ranks,
      int missing,
      List<String> metrics,
      List<@Nullable String> hosts,
      Map<String, String> metadata,
      List<String> warnings) {}

  @Override
  public RankFactsAnswer answer(Workspace workspace) {
    RankValues values = workspace.subject(subject).requireRanks();
    return new RankFactsAnswer(
        values.source(),
        values.size(),
        values.missing().length,
        values.metrics().stream().map(Metric::name).toList(),
        IntStream.range(0, values.size()).<@Nullable String>mapToObj(values::host).toList(),
        values.sharedMetadata(),
        workspace.warnings());
  }
}
