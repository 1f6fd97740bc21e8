package dev.optweave.query.export;

import dev.optweave.core.InputException;
import dev.optweave.mesh.Field;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of a mesh's cells that go into a file, by name. A slash makes a menu in VisIt. */
public final class CellArrays {
  private static final int MOST_TIMERS = 20;

  /**
   * Which to take.
   *
   * @param member null for all
   * @param step from 1, as is the level; they hold for the fields that have more than one
   * @param timers none for the costliest
   */
  public record Choice(@Nullable String member, int step, int level, List<String> timers) {
    public static final Choice USUAL = new Choice(null, 1, 1, List.of());
  }

  private final Choice choice;
  private final Map<String, Supplier<double[]>> arrays = new LinkedHashMap<>();

  private CellArrays(Choice choice) {
    this.choice = choice;
  }

  static Map<String, Supplier<double[]>> of(Ensemble ensemble, Choice choice) {
    List<Member> members =
        choice.member == null ? ensemble.members() : List.of(ensemble.member(choice.member));
    requireChosen(ensemble, members, choice);
    CellArrays all = new CellArrays(choice);
    for (Member member : members) {
      String prefix = members.size() > 1 ? member.name() + "/" : "";
      if (member.decomposition() instanceof Decomposition blocks) {
        all.addBlocks(prefix, blocks);
        for (Subject subject : member.subjects()) {
          String folder = member.subjects().size() > 1 ? subject.id() + "/" : "ranks/";
          all.addRanks(prefix + folder, blocks, subject.requireRanks());
        }
      }
      for (Field field : member.fields()) {
        boolean isShared = members.stream().allMatch(other -> other.fields().contains(field));
        all.addField((isShared ? "" : prefix) + "fields/", field);
      }
    }
    return all.arrays;
  }

  private static void requireChosen(Ensemble ensemble, List<Member> members, Choice choice) {
    List<Field> fields = members.stream().flatMap(member -> member.fields().stream()).toList();
    int steps = fields.stream().mapToInt(field -> field.steps().size()).max().orElse(1);
    int levels = fields.stream().mapToInt(Field::levels).max().orElse(1);
    if (choice.step < 1 || choice.step > steps || choice.level < 1 || choice.level > levels) {
      throw new InputException(
          "%s: has no step %d at level %d; its fields have steps 1 to %d and levels 1 to %d"
              .formatted(ensemble.path(), choice.step, choice.level, steps, levels));
    }
    for (String timer : choice.timers) {
      if (members.stream()
          .flatMap(member -> member.subjects().stream())
          .flatMap(subject -> subject.requireRanks().series().stream())
          .noneMatch(series -> series.name().equals(timer))) {
        throw new InputException(
            ensemble.path() + ": has no timer " + timer + "; optweave ranks lists a run's");
      }
    }
  }

  private void addBlocks(String prefix, Decomposition blocks) {
    arrays.put(prefix + "block", () -> byCell(blocks, block -> block));
    arrays.put(prefix + "rank", () -> byCell(blocks, blocks::rankOf));
    for (Decomposition.Property property : blocks.properties()) {
      double[] values = property.values();
      arrays.put(prefix + "blocks/" + property.name(), () -> byCell(blocks, it -> values[it]));
    }
  }

  private void addRanks(String prefix, Decomposition blocks, RankValues ranks) {
    Set<String> timers = choice.timers.isEmpty() ? costliest(ranks) : Set.copyOf(choice.timers);
    for (Series series : ranks.series()) {
      boolean isWanted =
          switch (series.kind()) {
            case SUM, METADATA, COLUMN -> true;
            case TIMER, CALL_PATH, SAMPLE, COUNTER -> timers.contains(series.name());
          };
      if (isWanted) {
        String name =
            prefix + series.label() + (series.unit().isEmpty() ? "" : " [" + series.unit() + "]");
        arrays.put(
            arrays.containsKey(name) ? prefix + series.key() : name,
            () -> {
              double[] values = blocks.byBlock(series.values());
              return byCell(blocks, block -> values[block]);
            });
      }
    }
  }

  private static Set<String> costliest(RankValues ranks) {
    return ranks.series().stream()
        .filter(it -> it.kind() == Series.Kind.TIMER && it.part() == Series.Part.EXCLUSIVE)
        .filter(it -> ranks.metrics().getFirst().equals(it.metric()))
        .map(it -> Map.entry(it.name(), Arrays.stream(it.values()).filter(v -> v > 0).sum()))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST_TIMERS)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** A field that has steps or levels, but too few, is left out. */
  private void addField(String prefix, Field field) {
    int step = field.steps().getFirst().isEmpty() ? 0 : choice.step - 1;
    int level = field.levels() == 1 ? 0 : choice.level - 1;
    if (step < field.steps().size() && level < field.levels()) {
      arrays.put(prefix + field.name(), () -> field.values(step, level));
    }
  }

  private static double[] byCell(Decomposition blocks, IntToDoubleFunction ofBlock) {
    return IntStream.of(blocks.partition().owners()).mapToDouble(ofBlock).toArray();
  }
}
