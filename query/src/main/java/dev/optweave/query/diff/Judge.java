package dev.optweave.query.diff;

import dev.optweave.core.Plural;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.Identities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules on the changes of a diff for a gate. It never passes what it couldn't see. */
final class Judge {
  private static final List<String> GROUPS = List.of("decisions", "time");

  private final Differences differences;
  private final Set<Change> kinds;
  private final Acceptances acceptances;
  private int failures;
  private int accepted;

  Judge(Differences differences, Set<Change> kinds, Acceptances acceptances) {
    this.differences = differences;
    this.kinds = kinds;
    this.acceptances = acceptances;
  }

  static Set<Change> kinds(@Nullable String words) {
    Set<Change> kinds = EnumSet.noneOf(Change.class);
    for (String word : words == null ? new String[0] : words.split(",", -1)) {
      switch (word.strip()) {
        case "time" -> kinds.add(Change.SLOWER);
        case "decisions" ->
            Arrays.stream(Change.values())
                .filter(
                    it ->
                        it.effect() == Change.Effect.WORSE && !it.isMeasured() && !it.isEstimated())
                .forEach(kinds::add);
        default -> kinds.add(Change.named(word.strip(), GROUPS, "see optweave diff --help"));
      }
    }
    return kinds;
  }

  Detail rule(Supplier<Acceptance> change, Detail detail) {
    if (!kinds.contains(detail.change()) || !differences.builds.areRelated()) {
      return detail;
    }
    boolean isAccepted =
        acceptances.covers(change.get(), differences.thresholds.of(detail.change()));
    accepted += isAccepted ? 1 : 0;
    failures += isAccepted ? 0 : 1;
    return detail.ruled(isAccepted ? Detail.Ruling.ACCEPTED : Detail.Ruling.FAILS);
  }

  /** Once all changes have been ruled on. A failure stands whatever else is in doubt. */
  Diff.Gate gate(List<Entry> asked) {
    List<String> doubts = doubts(asked);
    Diff.Gate.Verdict verdict =
        failures > 0
            ? Diff.Gate.Verdict.FAILED
            : doubts.isEmpty() ? Diff.Gate.Verdict.PASSED : Diff.Gate.Verdict.UNDECIDED;
    return new Diff.Gate(
        verdict, List.copyOf(kinds), failures, accepted, acceptances.unused(kinds), doubts);
  }

  private List<String> doubts(List<Entry> asked) {
    Builds builds = differences.builds;
    List<String> doubts = new ArrayList<>();
    if (kinds.stream().anyMatch(Change::needsLines)) {
      differences
          .withoutLines()
          .forEach(it -> doubts.add(it.path() + " has no debug information; compile with -g"));
      List<Entry> blind = asked.stream().filter(Judge::hasUnplacedLoops).toList();
      if (doubts.isEmpty() && !blind.isEmpty()) {
        String more =
            blind.size() > 1 ? " and " + Plural.of(blind.size() - 1, "more function") : "";
        doubts.add(
            "the loops of %s%s changed and have no debug information; compile with -g, or narrow the gate with --file or --function"
                .formatted(Identities.plain(blind.getFirst().function), more));
      }
    }
    if (!builds.areRelated()) {
      doubts.add(
          "little matches between %s and %s; compare two builds of one program"
              .formatted(builds.old.path(), builds.now.path()));
    } else if (asked.stream().noneMatch(it -> it.sites.old() != null && it.sites.now() != null)) {
      doubts.add("no function that both builds have fits --function and --file");
    }
    if (Stream.of(builds.old, builds.now)
        .allMatch(it -> it.modules().stream().anyMatch(builds.unpaired::contains))) {
      doubts.add(
          "each archive has members that match none of the other's; compare linked programs");
    }
    if (kinds.stream().anyMatch(Change::isEstimated)) {
      differences
          .estimates
          .problems()
          .forEach(it -> doubts.add("some loops have no estimate of cycles: " + it));
    }
    if (differences.costs == null
        && (kinds.stream().anyMatch(Change::isMeasured) || differences.thresholds.share() > 0)) {
      doubts.add("time needs two runs with samples; make each with optweave record --repeat 5");
    } else if (differences.costs != null && kinds.stream().anyMatch(Change::isMeasured)) {
      doubts.addAll(differences.costs.doubts());
    }
    return doubts.stream().distinct().toList();
  }

  private static boolean hasUnplacedLoops(Entry entry) {
    return entry.comparison instanceof Comparison comparison
        && entry.families.old() instanceof Family old
        && entry.families.now() instanceof Family now
        && !Comparison.isUnchanged(entry.families)
        && old.lead().loops().size() + now.lead().loops().size() > 0
        && (comparison.old().attribution(old.lead()).unit() == null
            || comparison.now().attribution(now.lead()).unit() == null);
  }
}
