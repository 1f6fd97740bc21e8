package dev.optweave.query.city;

import dev.optweave.query.Query;
import dev.optweave.query.diff.Compared;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Packed;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the city's layout and labels need. Like a mesh, it is sent whole. */
public record CityQuery(@Nullable String subject, Compared compared)
    implements Query<CityQuery.CityAnswer> {

  /**
   * The names, and the {@link Packed} files and first lines, are by building.
   *
   * @param notice why it is not read from the source, if the user can change that
   */
  public record CityAnswer(
      Program.Basis basis,
      @Nullable String notice,
      List<String> files,
      List<String> names,
      String fileOf,
      String lines,
      List<CityFinding> findings,
      List<CityMetric> metrics) {}

  /**
   * The findings of one kind in a building, or in a file outside its functions (-1).
   *
   * @param line of the first, as is the message
   */
  public record CityFinding(
      Finding.Kind kind, int file, int building, int line, String message, int count) {}

  private record Icon(Finding.Kind kind, int file, int building) {}

  @Override
  public CityAnswer answer(Workspace workspace) {
    City city = City.of(workspace, subject);
    int size = city.fileOf.length;
    return new CityAnswer(
        city.program.basis(),
        workspace.subject(subject).programNotice(),
        city.paths,
        city.program.functions().stream().map(it -> Name.of(it.name()).brief()).toList(),
        Packed.floats(size, building -> city.fileOf[building]),
        Packed.floats(size, city::startOf),
        findings(city),
        Gauges.of(workspace, workspace.subject(subject), compared).stream()
            .map(Gauge::metric)
            .toList());
  }

  private static List<CityFinding> findings(City city) {
    Map<Icon, List<Finding>> byIcon = new LinkedHashMap<>();
    for (Finding it : city.program.findings()) {
      int file = it.function() < 0 ? city.file(it.place().file()) : city.fileOf[it.function()];
      if (file >= 0) {
        byIcon
            .computeIfAbsent(new Icon(it.kind(), file, it.function()), _ -> new ArrayList<>())
            .add(it);
      }
    }
    List<CityFinding> rows = new ArrayList<>();
    byIcon.forEach(
        (icon, all) -> {
          int line = all.getFirst().place().line();
          String message = all.getFirst().message();
          rows.add(new CityFinding(icon.kind, icon.file, icon.building, line, message, all.size()));
        });
    return rows;
  }
}
