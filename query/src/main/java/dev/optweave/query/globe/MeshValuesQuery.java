package dev.optweave.query.globe;

import dev.optweave.mesh.Field;
import dev.optweave.query.Query;
import dev.optweave.query.words.Packed;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link Quantity} in each member, with the range that they share.
 *
 * @param only null for a tile for each member
 * @param step null for a tile for each time step
 */
public record MeshValuesQuery(
    String subject,
    Quantity.Source source,
    String key,
    @Nullable Integer only,
    @Nullable Integer step,
    int level)
    implements Query<MeshValuesQuery.MeshValues> {

  /** The range is null where no value is known. */
  public record MeshValues(
      List<MeshTile> tiles, int tilesLeftOut, @Nullable Double low, @Nullable Double high) {}

  /** The values are {@link Packed}, by cell for a field and else by block. */
  public record MeshTile(int member, String step, String values) {}

  @Override
  public MeshValues answer(Workspace workspace) {
    Ensemble ensemble = workspace.subject(subject).requireMesh();
    int most = MeshShapeQuery.mostTiles(ensemble);
    List<MeshTile> tiles = new ArrayList<>();
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    int wanted = 0;
    for (int index = 0; index < Math.min(most, ensemble.members().size()); index++) {
      Member member = ensemble.members().get(index);
      List<String> steps =
          source == Quantity.Source.FIELD && Quantity.field(member, key) instanceof Field field
              ? field.steps()
              : List.of("");
      for (int at = 0; at < steps.size(); at++) {
        if ((only == null || only == index) && (step == null || step == at) && wanted++ < most) {
          double[] found = Quantity.values(member, source, key, at, Math.max(level, 0));
          double[] values = found == null ? new double[0] : found;
          Arrays.stream(values).filter(Double::isFinite).forEach(range);
          tiles.add(
              new MeshTile(index, steps.get(at), Packed.floats(values.length, i -> values[i])));
        }
      }
    }
    boolean known = range.getCount() > 0;
    return new MeshValues(
        tiles, wanted - tiles.size(), known ? range.getMin() : null, known ? range.getMax() : null);
  }
}
