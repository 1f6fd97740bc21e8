package dev.optweave.query.advise;

import dev.optweave.query.Query;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The first of a subject's advice, for the explorer.
 *
 * @param place only that on this line
 */
public record AdviceListQuery(Scope scope, @Nullable Place place, int limit)
    implements Query<AdviceListQuery.AdviceList> {

  public record AdviceList(AdviseQuery.Advised shown, int total) {}

  @Override
  public AdviceList answer(Workspace workspace) {
    Rules.Ranking ranking = Rules.apply(workspace, scope, null, null);
    List<Proposal> all = ranking.advised().stream().filter(it -> isAsked(it.site())).toList();
    List<Advice> first = all.stream().limit(Math.max(0, limit)).map(it -> it.advice(null)).toList();
    return new AdviceList(AdviseQuery.Advised.of(ranking.situation(), first), all.size());
  }

  private boolean isAsked(Site site) {
    return place == null
        || (place.file().equals(site.file()) && Objects.equals(place.line(), site.line()));
  }
}
