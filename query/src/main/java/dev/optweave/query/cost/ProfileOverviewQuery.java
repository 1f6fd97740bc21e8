package dev.optweave.query.cost;

import dev.optweave.core.Lane;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.query.Query;
import dev.optweave.query.summary.Gap;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries.Match;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** How a profile was made, what it lacks, and what its modules cost. It analyses no code. */
public record ProfileOverviewQuery(Scope scope, int event)
    implements Query<ProfileOverviewQuery.ProfileOverview> {
  private static final int ROWS = 12;

  /** The images are the costliest of so many. */
  public record ProfileOverview(
      Recording recording,
      int processes,
      int threads,
      List<Gap> gaps,
      List<ImageRow> images,
      int imageCount,
      List<String> warnings) {}

  /** A loaded file, the kernel or the unknown. One that is here goes by the id of its module. */
  public record ImageRow(String name, String path, Match match, boolean isHere, Spent spent) {}

  @Override
  public ProfileOverview answer(Workspace workspace) {
    Costs costs = Weighing.checked(workspace.costs(scope), event);
    Profile profile = costs.profile();
    return new ProfileOverview(
        profile.recording(),
        (int) profile.lanes().stream().map(Lane::processKey).distinct().count(),
        (int) profile.lanes().stream().map(Lane::key).distinct().count(),
        ProfileGaps.of(workspace.costs(Scope.whole(scope.subject())), event),
        costs.images().entrySet().stream()
            .sorted(Comparator.comparingLong(it -> -it.getValue().self(event)))
            .limit(ROWS)
            .map(ProfileOverviewQuery::row)
            .toList(),
        costs.images().size(),
        workspace.warnings());
  }

  private static ImageRow row(Map.Entry<Image, Cost> entry) {
    Image image = entry.getKey();
    return new ImageRow(
        image.name(),
        image.file() == null ? image.name() : image.file().path(),
        image.match(),
        image.entry() != null,
        Spent.of(entry.getValue()));
  }
}
