package dev.optweave.spark;

import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.Arrival;
import dev.optweave.trace.match.Meetings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who came to some collectives of one communicator. A group says it of its own ranks, and is told
 * it of all ranks.
 */
final class Attendance implements Letter {
  /** So many collectives from this one on. */
  record Key(long communicator, long first) implements Serializable {}

  enum Role {
    LAST,
    ROOT,
    /** The last of the groups of lower ranks. */
    LOWER
  }

  private static final int MOST_MEETINGS = 512;
  private static final int ROLES = Role.values().length;

  /** The lane plus 1, the time and the call. */
  private static final int FIELDS = 3;

  final Key key;
  final int group;
  private final long[] cells;

  private Attendance(Key key, int group, int meetings) {
    this.key = key;
    this.group = group;
    cells = new long[meetings * ROLES * FIELDS];
  }

  static List<Attendance> of(Group group) {
    Meetings meetings = Meetings.ofRanks(group.trace);
    List<Attendance> all = new ArrayList<>();
    for (Meetings.Round round : meetings.rounds()) {
      for (long first = 0; first < round.count(); first += MOST_MEETINGS) {
        Attendance some =
            new Attendance(
                new Key(round.key(), first),
                group.number,
                (int) Math.min(MOST_MEETINGS, round.count() - first));
        for (int nth = 0; nth < some.size(); nth++) {
          long meeting = round.first() + first + nth;
          some.set(nth, Role.LAST, group.export(LaneTrace::collectives, meetings.last(meeting)));
          some.set(nth, Role.ROOT, group.export(LaneTrace::collectives, meetings.root(meeting)));
        }
        all.add(some);
      }
    }
    return all;
  }

  /** Takes what the groups say under one key, and gives each its answer. */
  static List<Attendance> settle(List<Attendance> said) {
    List<Attendance> groups =
        said.stream().sorted(Comparator.comparingInt(it -> it.group)).toList();
    List<Attendance> answers =
        groups.stream().map(it -> new Attendance(it.key, it.group, it.size())).toList();
    for (int nth = 0; nth < MOST_MEETINGS; nth++) {
      Arrival last = null;
      Arrival root = null;
      for (int i = 0; i < groups.size(); i++) {
        if (nth < groups.get(i).size()) {
          answers.get(i).set(nth, Role.LOWER, last);
          last = later(last, groups.get(i).get(nth, Role.LAST));
          root = groups.get(i).get(nth, Role.ROOT) instanceof Arrival own ? own : root;
        }
      }
      for (Attendance answer : answers) {
        if (nth < answer.size()) {
          answer.set(nth, Role.LAST, last);
          answer.set(nth, Role.ROOT, root);
        }
      }
    }
    return answers;
  }

  /** The key under which a communicator's nth collective is. */
  static Key keyOf(long communicator, long nth) {
    return new Key(communicator, nth - nth % MOST_MEETINGS);
  }

  /** Of two that arrive at once, the lower rank's. */
  static @Nullable Arrival later(@Nullable Arrival lower, @Nullable Arrival higher) {
    return lower == null || (higher != null && higher.time() > lower.time()) ? higher : lower;
  }

  @Nullable Arrival get(int nth, Role role) {
    int at = (nth * ROLES + role.ordinal()) * FIELDS;
    return cells[at] == 0 ? null : new Arrival((int) cells[at] - 1, cells[at + 1], cells[at + 2]);
  }

  private void set(int nth, Role role, @Nullable Arrival arrival) {
    if (arrival != null) {
      int at = (nth * ROLES + role.ordinal()) * FIELDS;
      cells[at] = arrival.lane() + 1L;
      cells[at + 1] = arrival.time();
      cells[at + 2] = arrival.call();
    }
  }

  private int size() {
    return cells.length / ROLES / FIELDS;
  }
}
