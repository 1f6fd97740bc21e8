package dev.optweave.query.tables;

import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.Polygons;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.tables.Columns;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of each rank, and the mesh that the ranks share. */
final class RankTables {
  private static final String MEMBER = "The member of the index, or the part file beside a mesh";

  private record Value(
      @Nullable String member,
      String run,
      RankValues ranks,
      Series series,
      int rank,
      double value) {}

  private record Block(Member member, Decomposition blocks, int block) {}

  private record Cell(
      Member member,
      Mesh mesh,
      int cell,
      Polygons.@Nullable Centre centre,
      @Nullable Double levels) {}

  private record Measured(Block block, Halos.Block halo) {}

  private static final Columns<Block> BLOCK =
      new Columns<Block>()
          .integer("block", "The block, from 0", Block::block)
          .integer("rank", "The rank that has it", it -> it.blocks.rankOf(it.block));

  static final FactTable<?> VALUES =
      new FactTable<>(
          "rank_values",
          "One value of one rank, over the whole run and summed over its threads",
          RankTables::values,
          new Columns<Value>()
              .text("member", "Of an `.mpas` index, else null", Value::member)
              .text("run", "The name of the run, profile or table", Value::run)
              .integer("rank", "In the world", Value::rank)
              .text("host", "Where it ran", it -> it.ranks.host(it.rank))
              .word("kind", "What has the value", Series.Kind.class, it -> it.series.kind())
              .text(
                  "name", "Its name, such as `computation` or `MPI_Wait()`", it -> it.series.name())
              .word("part", "Which of its values", Series.Part.class, it -> it.series.part())
              .text(
                  "metric",
                  "What a timer measures",
                  it -> it.series.metric() instanceof Metric metric ? metric.name() : null)
              .text("unit", "Null for a count, or if unknown", it -> Shared.known(it.series.unit()))
              .real("value", "In that unit", Value::value));

  static final FactTable<?> CELLS =
      new FactTable<>(
          "mesh_cells",
          "A cell, once for each member",
          RankTables::cells,
          new Columns<Cell>()
              .text("member", MEMBER, it -> it.member.name())
              .integer("cell", "From 0, in the order of the file", Cell::cell)
              .with(
                  BLOCK,
                  it ->
                      it.member.decomposition() instanceof Decomposition blocks
                          ? new Block(it.member, blocks, blocks.partition().blockOf(it.cell))
                          : null)
              .with(
                  new Columns<Polygons.Centre>()
                      .real(
                          "x",
                          "Amid its corners; on a sphere, the longitude in degrees",
                          Polygons.Centre::x)
                      .real("y", "On a sphere, the latitude", Polygons.Centre::y),
                  Cell::centre)
              .integer(
                  "neighbours",
                  "The cells beside it",
                  it -> it.mesh.graph().endEdge(it.cell) - it.mesh.graph().firstEdge(it.cell))
              .real("levels", "Its vertical levels", Cell::levels));

  static final FactTable<?> BLOCKS =
      new FactTable<>(
          "mesh_blocks",
          "A block of a member's partition",
          RankTables::blocks,
          new Columns<Measured>()
              .text("member", MEMBER, it -> it.block.member.name())
              .with(BLOCK, Measured::block)
              .integer("cells", "Those that it owns", it -> it.halo.owned())
              .integer("halo_cells", "In all layers of its halo", it -> it.halo.halo())
              .integer("neighbours", "The blocks that own those", it -> it.halo.neighbours().size())
              .integer("pieces", "The connected parts of its own cells", it -> it.halo.pieces()));

  private RankTables() {}

  private static List<Member> members(Facts facts) {
    return facts.subject().mesh() instanceof Ensemble ensemble ? ensemble.members() : List.of();
  }

  private static void values(Facts facts, Consumer<Value> sink) {
    if (facts.subject().isMesh()) {
      members(facts)
          .forEach(member -> member.subjects().forEach(it -> values(member.name(), it, sink)));
    } else {
      values(null, facts.subject(), sink);
    }
  }

  private static void values(@Nullable String member, Subject subject, Consumer<Value> sink) {
    if (subject.ranks() instanceof RankValues ranks) {
      for (Series series : ranks.series()) {
        double[] values = series.values();
        for (int rank = 0; rank < values.length; rank++) {
          if (!Double.isNaN(values[rank])) {
            sink.accept(new Value(member, subject.id(), ranks, series, rank, values[rank]));
          }
        }
      }
    }
  }

  private static void cells(Facts facts, Consumer<Cell> sink) {
    for (Member member : members(facts)) {
      Mesh mesh = facts.subject().requireMesh().mesh();
      Polygons polygons = mesh.polygons();
      double[] depths = mesh.depths();
      for (int cell = 0; cell < mesh.cells(); cell++) {
        sink.accept(
            new Cell(
                member,
                mesh,
                cell,
                polygons == null ? null : polygons.centre(cell),
                depths == null ? null : depths[cell]));
      }
    }
  }

  private static void blocks(Facts facts, Consumer<Measured> sink) {
    for (Member member : members(facts)) {
      if (member.decomposition() instanceof Decomposition blocks) {
        List<Halos.Block> halos = blocks.halos().blocks();
        for (int block = 0; block < halos.size(); block++) {
          sink.accept(new Measured(new Block(member, blocks, block), halos.get(block)));
        }
      }
    }
  }
}
