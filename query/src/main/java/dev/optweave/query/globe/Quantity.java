package dev.optweave.query.globe;

import dev.optweave.mesh.Field;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something that can colour a mesh.
 *
 * @param key within its source; for a rank's value, that of its series
 * @param steps a label for each time step; one for what doesn't change
 */
public record Quantity(
    Source source, String key, String label, String unit, List<String> steps, int levels) {
  public enum Source {
    RANK,
    BLOCK,
    /** The number of a block, whose colours have no order. */
    OWNER,
    FIELD
  }

  /** What a member has, its measured values first. */
  static List<Quantity> of(Member member) {
    List<Quantity> all = new ArrayList<>();
    for (Subject subject : member.subjects()) {
      if (subject.ranks() instanceof RankValues ranks) {
        ranks.series().forEach(it -> all.add(single(Source.RANK, it.key(), it.label(), it.unit())));
      }
    }
    if (member.decomposition() instanceof Decomposition decomposition) {
      decomposition
          .properties()
          .forEach(it -> all.add(single(Source.BLOCK, it.name(), it.meaning(), "")));
      all.add(single(Source.OWNER, "block", "block number", ""));
    }
    member
        .fields()
        .forEach(
            it ->
                all.add(
                    new Quantity(
                        Source.FIELD, it.name(), it.name(), it.units(), it.steps(), it.levels())));
    return all;
  }

  /** By cell for a field and else by block. Null where the member doesn't have it. */
  static double @Nullable [] values(Member member, Source source, String key, int step, int level) {
    Decomposition blocks = member.decomposition();
    return switch (source) {
      case FIELD ->
          field(member, key) instanceof Field field
                  && step < field.steps().size()
                  && level < field.levels()
              ? field.values(step, level)
              : null;
      case RANK -> blocks == null ? null : ofRanks(member, blocks, key);
      case OWNER ->
          blocks == null
              ? null
              : IntStream.range(0, blocks.partition().blocks()).asDoubleStream().toArray();
      case BLOCK ->
          blocks == null
              ? null
              : blocks.properties().stream()
                  .filter(it -> it.name().equals(key))
                  .findFirst()
                  .map(Decomposition.Property::values)
                  .orElse(null);
    };
  }

  static @Nullable Field field(Member member, String name) {
    return member.fields().stream().filter(it -> it.name().equals(name)).findFirst().orElse(null);
  }

  private static double @Nullable [] ofRanks(Member member, Decomposition blocks, String key) {
    for (Subject subject : member.subjects()) {
      if (subject.ranks() instanceof RankValues ranks && ranks.find(key) instanceof Series series) {
        double[] byRank = series.values();
        return IntStream.range(0, blocks.partition().blocks())
            .map(blocks::rankOf)
            .mapToDouble(rank -> rank < byRank.length ? byRank[rank] : Double.NaN)
            .toArray();
      }
    }
    return null;
  }

  private static Quantity single(Source source, String key, String label, String unit) {
    return new Quantity(source, key, label, unit, List.of(""), 1);
  }
}
