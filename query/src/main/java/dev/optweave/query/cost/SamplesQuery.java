package dev.optweave.query.cost;

import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.profile.Profile;
import dev.optweave.query.Query;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * An event's weight over time, for a page of the lanes.
 *
 * @param scope says which rows are counted elsewhere, and narrows nothing here
 * @param span the time in sight
 * @param bins into how many parts it may be cut at most
 */
public record SamplesQuery(Scope scope, int event, TimeWindow span, int bins, int offset, int limit)
    implements Query<SamplesQuery.SamplesAnswer> {
  private static final int MOST_BINS = 600;
  private static final int FEWEST_BINS = 24;
  private static final int MOST_ROWS = 120;

  /** With fewer samples in a bin, the bars would show the rhythm of the sampling. */
  private static final int SAMPLES_PER_BIN = 8;

  public record SamplesAnswer(int total, List<SampleRow> rows) {}

  /**
   * A lane, a process or all.
   *
   * @param key as a scope takes it; empty for all lanes
   * @param counted whether the scope has any of its lanes
   * @param weight over the whole recording
   * @param peak the weight of a full bar: the most of a bin in any row of its kind in this page
   */
  public record SampleRow(
      String key,
      String label,
      int level,
      boolean counted,
      long weight,
      long peak,
      List<Long> bins) {}

  @Override
  public SamplesAnswer answer(Workspace workspace) {
    Profile profile =
        Weighing.checked(workspace.costs(Scope.whole(scope.subject())), event).profile();
    List<SampleLanes.Group> all = SampleLanes.of(profile.lanes());
    Window page = Window.of(offset, Math.min(limit, MOST_ROWS), all.size());
    List<SampleLanes.Group> groups = all.subList(page.first(), page.end());

    long[] weights = new long[profile.lanes().size()];
    int[] inSpan = new int[weights.length];
    for (int sample = 0; sample < profile.size(); sample++) {
      if (profile.event(sample) == event) {
        weights[profile.lane(sample)] += profile.weight(sample);
        inSpan[profile.lane(sample)] += span.contains(profile.time(sample)) ? 1 : 0;
      }
    }
    int filled = Math.max(FEWEST_BINS, Arrays.stream(inSpan).max().orElse(0) / SAMPLES_PER_BIN);
    long[][] binned = bin(profile, groups, Math.min(filled, Math.clamp(bins, 1, MOST_BINS)));

    long[] peaks = new long[3];
    for (int i = 0; i < groups.size(); i++) {
      int kind = kindOf(groups.get(i));
      peaks[kind] = Math.max(peaks[kind], Arrays.stream(binned[i]).max().orElse(0));
    }
    Predicate<Lane> counted = scope.laneFilter();
    List<SampleRow> rows = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      SampleLanes.Group group = groups.get(i);
      rows.add(
          new SampleRow(
              group.key(),
              group.label(),
              group.level(),
              group.lanes().stream().map(profile.lanes()::get).anyMatch(counted),
              group.lanes().stream().mapToLong(lane -> weights[lane]).sum(),
              peaks[kindOf(group)],
              Arrays.stream(binned[i]).boxed().toList()));
    }
    return new SamplesAnswer(all.size(), rows);
  }

  /** All lanes, a process, or a thread. */
  private static int kindOf(SampleLanes.Group group) {
    return group.key().isEmpty() ? 0 : 1 + group.level();
  }

  private long[][] bin(Profile profile, List<SampleLanes.Group> groups, int count) {
    long[][] binned = new long[groups.size()][count];
    long[][][] targets = new long[3][profile.lanes().size()][];
    for (int i = 0; i < groups.size(); i++) {
      for (int lane : groups.get(i).lanes()) {
        targets[kindOf(groups.get(i))][lane] = binned[i];
      }
    }
    double scale = count / ((double) span.end() - (double) span.start());
    for (int sample = 0; sample < profile.size(); sample++) {
      long time = profile.time(sample);
      if (profile.event(sample) == event && time != Profile.UNTIMED && span.contains(time)) {
        int at = Math.min(count - 1, (int) (((double) time - (double) span.start()) * scale));
        for (long[][] byLane : targets) {
          if (byLane[profile.lane(sample)] instanceof long[] row) {
            row[at] += profile.weight(sample);
          }
        }
      }
    }
    return binned;
  }
}
