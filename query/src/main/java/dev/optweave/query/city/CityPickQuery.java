package dev.optweave.query.city;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import org.jspecify.annotations.Nullable;

/** What a click selects: a building, or if that is -1 a line of a file, or with 0 all its lines. */
public record CityPickQuery(@Nullable String subject, int building, int file, int line)
    implements Query<Selection> {
  @Override
  public Selection answer(Workspace workspace) {
    City city = City.of(workspace, subject);
    if (building >= city.fileOf.length
        || (building < 0 && (file < 0 || file >= city.paths.size()))) {
      throw new InputException("the city has no such building or file; reload the page");
    }
    return building >= 0 ? city.whole.selection(building) : city.lines(file, line);
  }
}
