package dev.optweave.query.globe;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What there is to show on the mesh that a subject is, or lies on. */
public record MeshFactsQuery(@Nullable String subject) implements Query<MeshFactsQuery.MeshFacts> {
  private static final int MOST_QUANTITIES = 3000;

  /**
   * The facts.
   *
   * @param home the subject of the mesh or index itself, which is the same for all its runs
   * @param seriesLeftOut how many of the ranks' series are too many to list
   */
  public record MeshFacts(
      String home,
      int cells,
      boolean drawable,
      List<MeshMember> members,
      int membersLeftOut,
      List<Quantity> quantities,
      int seriesLeftOut,
      List<String> warnings) {}

  /**
   * A member.
   *
   * @param ranks by block
   * @param largest the most cells that a block has with its halo
   * @param run the subject in which a picked rank is shown
   */
  public record MeshMember(String name, List<Integer> ranks, int largest, @Nullable String run) {}

  @Override
  public MeshFacts answer(Workspace workspace) {
    Ensemble ensemble = workspace.subject(subject).requireMesh();
    Subject home =
        workspace.subjects().stream()
            .filter(it -> it.isMesh() && ensemble.equals(it.mesh()))
            .findFirst()
            .orElseThrow();
    List<Member> shown =
        ensemble.members().stream().limit(MeshShapeQuery.mostTiles(ensemble)).toList();
    Map<String, Quantity> quantities = new LinkedHashMap<>();
    shown.stream()
        .flatMap(member -> Quantity.of(member).stream())
        .forEach(it -> quantities.putIfAbsent(it.source() + it.key(), it));
    int ofRanks =
        (int)
            quantities.values().stream().filter(it -> it.source() == Quantity.Source.RANK).count();
    List<Quantity> all =
        quantities.values().stream().sorted(Comparator.comparing(Quantity::source)).toList();
    return new MeshFacts(
        home.id(),
        ensemble.mesh().cells(),
        ensemble.mesh().polygons() != null,
        shown.stream().map(MeshFactsQuery::row).toList(),
        ensemble.members().size() - shown.size(),
        IntStream.range(0, all.size())
            .filter(i -> i < MOST_QUANTITIES || i >= ofRanks)
            .mapToObj(all::get)
            .toList(),
        Math.max(0, ofRanks - MOST_QUANTITIES),
        workspace.warnings());
  }

  private static MeshMember row(Member member) {
    List<Integer> ranks =
        member.decomposition() instanceof Decomposition blocks
            ? IntStream.range(0, blocks.partition().blocks()).map(blocks::rankOf).boxed().toList()
            : List.of();
    String run =
        member.subjects().stream()
            .filter(it -> it.run() != null || it.trace() != null)
            .findFirst()
            .or(() -> member.subjects().stream().findFirst())
            .map(Subject::id)
            .orElse(null);
    int largest =
        member.decomposition() instanceof Decomposition blocks ? blocks.halos().largest() : 0;
    return new MeshMember(member.name(), ranks, largest, run);
  }
}
