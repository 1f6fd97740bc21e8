package dev.optweave.cli;

import dev.optweave.cli.SummaryCommand.Fact;
import dev.optweave.cli.text.Table;
import dev.optweave.core.Plural;
import dev.optweave.query.summary.MeshSummary;
import dev.optweave.query.summary.MeshSummary.BlockSpread;
import dev.optweave.query.summary.MeshSummary.FieldSummary;
import dev.optweave.query.summary.MeshSummary.MemberSummary;
import dev.optweave.query.summary.MeshSummary.PartitionSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The summary of a mesh, as text. */
final class MeshText {
  private MeshText() {}

  static List<Fact> facts(MeshSummary mesh) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("mesh", mesh.mesh()));
    facts.add(new Fact("format", mesh.meshFormat()));
    if (mesh.surface() != null) {
      facts.add(
          new Fact(
              "surface",
              switch (mesh.surface()) {
                case SPHERE -> "sphere";
                case PLANE -> "plane";
                case PERIODIC -> "periodic plane";
              }));
    }
    facts.add(new Fact("cells", Table.grouped(mesh.cells())));
    if (mesh.corners() != null && mesh.vertices() != null) {
      facts.add(new Fact("corners", Table.grouped(mesh.corners())));
      facts.add(new Fact("vertices", Table.grouped(mesh.vertices())));
    }
    facts.add(new Fact("edges", Table.grouped(mesh.edges()) + " between cells"));
    List<FieldSummary> shared = new ArrayList<>(mesh.members().getFirst().fields());
    mesh.members().forEach(member -> shared.retainAll(member.fields()));
    shared.forEach(field -> facts.add(new Fact("field", describe(field))));
    for (MemberSummary member : mesh.members()) {
      if (member.partition() == null && mesh.members().size() == 1) {
        facts.add(new Fact("partition", "none; make one with optweave partition"));
        break;
      }
      facts.add(new Fact("", ""));
      facts.add(new Fact("member", member.name()));
      if (member.partition() instanceof PartitionSummary partition) {
        facts.addAll(facts(partition, mesh.haloLayers()));
      }
      member.values().forEach(values -> facts.add(new Fact("  values", values)));
      member.fields().stream()
          .filter(field -> !shared.contains(field))
          .forEach(field -> facts.add(new Fact("  field", describe(field))));
    }
    return facts;
  }

  private static List<Fact> facts(PartitionSummary partition, int layers) {
    return List.of(
        new Fact(
            "  blocks",
            Table.grouped(partition.blocks()) + " on " + Plural.of(partition.ranks(), "rank")),
        new Fact("  owned cells", describe(partition.owned())),
        new Fact(
            "  with halo", describe(partition.total()) + " (" + Plural.of(layers, "layer") + ")"),
        new Fact("  neighbours", describe(partition.neighbours())));
  }

  private static String describe(BlockSpread spread) {
    return String.format(
        Locale.ROOT, "%,d to %,d, mean %,.1f", spread.min(), spread.max(), spread.mean());
  }

  private static String describe(FieldSummary field) {
    List<String> details =
        Stream.of(
                field.units(),
                field.steps() > 1 ? Plural.of(field.steps(), "time step") : "",
                field.levels() > 1 ? Plural.of(field.levels(), "level") : "")
            .filter(detail -> !detail.isEmpty())
            .toList();
    return field.name() + (details.isEmpty() ? "" : " (" + String.join(", ", details) + ")");
  }
}
