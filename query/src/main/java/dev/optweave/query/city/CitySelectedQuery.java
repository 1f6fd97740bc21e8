package dev.optweave.query.city;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the selection lies in the city. */
public record CitySelectedQuery(@Nullable String subject, Selection selection)
    implements Query<CitySelectedQuery.CitySelected> {
  private static final int MOST_BUILDINGS = 300;

  /** A whole file is selected without its buildings. The file is -1 if there is none. */
  public record CitySelected(List<Integer> buildings, int file) {}

  @Override
  public CitySelected answer(Workspace workspace) {
    City city = City.of(workspace, subject);
    int[] buildings =
        city.isWholeFile(selection) ? new int[0] : city.buildingsOf(workspace, selection);
    return new CitySelected(
        Arrays.stream(buildings).limit(MOST_BUILDINGS).boxed().toList(),
        buildings.length > 0 ? city.fileOf[buildings[0]] : city.fileOf(selection));
  }
}
