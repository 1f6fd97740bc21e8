package dev.optweave.query.advise.parallel;

import static dev.optweave.query.advise.Evidence.Basis.MEASURED;
import static dev.optweave.query.advise.parallel.TraceRule.laneName;
import static dev.optweave.query.advise.parallel.TraceRule.percent;

import dev.optweave.core.names.Names;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Step;
import dev.optweave.query.timeline.ByCriticalPath;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.timeline.ByWait.Row;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Seconds;
import dev.optweave.query.words.Words;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A line at which lanes lose much time waiting for others. */
public final class Waiting implements TraceRule {
  private record Line(WaitKind kind, @Nullable String file, @Nullable Integer line) {}

  /** One cause stands out if it is behind this much of the waiting. */
  private static final double MAIN_CAUSE = 0.5;

  private static final double NOTABLE_CAUSE = 0.1;

  @Override
  public List<Proposal> propose(TracedRun run, Scope scope) {
    ByWait waits = ByWait.of(run, scope, new Words(null));
    Map<Line, List<Row>> byLine = new LinkedHashMap<>();
    for (Row row : waits.rows()) {
      // A thread that joins or sleeps on a condition does so by design, and frees its core.
      if (row.kind() != WaitKind.JOIN && row.kind() != WaitKind.CONDITION) {
        byLine
            .computeIfAbsent(new Line(row.kind(), row.file(), row.line()), _ -> new ArrayList<>())
            .add(row);
      }
    }
    return byLine.values().stream()
        .filter(rows -> seconds(rows) >= WORTHWHILE * waits.laneSeconds())
        .map(rows -> propose(run, scope, rows, seconds(rows) / waits.laneSeconds()))
        .toList();
  }

  private static Proposal propose(TracedRun run, Scope scope, List<Row> rows, double share) {
    Row first = rows.getFirst();
    List<Row> mostCaused =
        rows.stream()
            .collect(Collectors.groupingBy(Row::rootLane, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .max(Comparator.comparingDouble(Waiting::seconds))
            .orElseThrow();
    Row cause = mostCaused.getFirst();
    long lanes = rows.stream().map(Row::lane).distinct().count();
    boolean oneCause = seconds(mostCaused) > MAIN_CAUSE * seconds(rows);
    String who =
        lanes == 1
            ? laneName(first.lane()) + " waits"
            : String.format(Locale.ROOT, "%,d lanes wait", lanes);
    String summary = "%s in %s %s".formatted(who, first.call(), reason(first.kind()));
    Proposal proposal =
        new Proposal(kind(first.kind()), "less-waiting", site(run, scope, first), summary)
            .because(
                MEASURED,
                "%s in %d waits, which is %s of the lanes' time"
                    .formatted(
                        Seconds.text(seconds(rows)),
                        rows.stream().mapToLong(Row::count).sum(),
                        percent(share)));
    if (seconds(mostCaused) >= NOTABLE_CAUSE * seconds(rows)) {
      proposal.because(
          MEASURED,
          "%s causes %s of it%s"
              .formatted(
                  laneName(cause.rootLane()),
                  percent(seconds(mostCaused) / seconds(rows)),
                  causingCall(cause)));
    }
    if (oneCause && first.kind() != WaitKind.LOCK) {
      addWork(run, new Scope(scope.subject(), List.of(cause.rootLane()), scope.window()), proposal);
    }
    return proposal
        .advising(Change.of(remedy(first, oneCause ? laneName(cause.rootLane()) : null)))
        .costing(share);
  }

  /** What the cause did, while the run as a whole depended on it. */
  private static void addWork(TracedRun run, Scope cause, Proposal proposal) {
    ByCriticalPath.of(run, cause, new Words(null)).rows().stream()
        .filter(step -> step.kind() == null || !step.kind().isIdle())
        .findFirst()
        .ifPresent(
            step ->
                proposal.because(
                    MEASURED,
                    "on the critical path it spends %s in %s%s"
                        .formatted(
                            Seconds.text(step.seconds()),
                            step.kind() == RegionKind.FUNCTION
                                ? Names.brief(step.name())
                                : step.name(),
                            at(step.file(), step.line()))));
  }

  private static Site site(TracedRun run, Scope scope, Row row) {
    CodePlace place =
        run.waits(scope).keySet().stream()
            .map(key -> run.callSite(key.site()))
            .filter(
                it ->
                    Objects.equals(it.file(), row.file()) && Objects.equals(it.line(), row.line()))
            .findFirst()
            .orElse(CodePlace.UNKNOWN);
    String text = place.module() == null ? null : Place.textOf(place.module(), place.position());
    return new Site(
        row.module(),
        row.file() == null ? null : place.symbol(),
        row.function(),
        row.file(),
        row.line(),
        text);
  }

  private static String causingCall(Row row) {
    if (!row.rootLane().equals(row.causeLane())) {
      return ", by holding up " + laneName(row.causeLane());
    } else if (row.causeCall() == null) {
      return "";
    }
    String how =
        row.kind() == WaitKind.LOCK ? ", holding the lock from its " : ", by coming late to its ";
    return how + row.causeCall() + at(row.causeFile(), row.causeLine());
  }

  private static String at(@Nullable String file, @Nullable Integer line) {
    return (file == null || line == null) ? "" : " at " + new Place(file, line).brief();
  }

  private static String kind(WaitKind kind) {
    return switch (kind) {
      case LATE_SENDER -> "late-sender";
      case LATE_RECEIVER -> "late-receiver";
      case LOCK -> "lock-contention";
      case BARRIER -> "barrier-wait";
      default -> "collective-wait";
    };
  }

  private static String reason(WaitKind kind) {
    return switch (kind) {
      case LATE_SENDER -> "for messages that are sent late";
      case LATE_RECEIVER -> "for receives that are posted late";
      case LOCK -> "for a lock that another thread holds";
      default -> "for the last to arrive";
    };
  }

  private static Step remedy(Row row, @Nullable String cause) {
    String lighten = cause == null ? "even out the work before it" : "move work off " + cause;
    return switch (row.kind()) {
      case LATE_SENDER ->
          Step.byHand(
              lighten
                  + ", send sooner, or give the receiver work of its own to do until the message is needed",
              Risk.CORRECTNESS,
              "Work that is moved before a receive must not need its data.");
      case LATE_RECEIVER ->
          Step.byHand(
              "post the receive sooner with MPI_Irecv, or send with MPI_Isend and wait later",
              Risk.CORRECTNESS,
              "A buffer must be left alone until its request completes.");
      case LOCK ->
          Step.byHand(
              "do less while the lock is held, or give each thread data of its own and merge it afterwards",
              Risk.CORRECTNESS,
              "What leaves the lock must not touch shared data.");
      case BARRIER ->
          Step.byHand(
              lighten
                  + (row.call().contains("omp ")
                      ? ", as schedule(dynamic) does; or use nowait if nothing needs the barrier"
                      : ", or drop the barrier if nothing needs it"),
              Risk.CORRECTNESS,
              "A barrier may order accesses to shared memory or files.");
      default ->
          Step.byHand(
              lighten + ", or start the collective in its non-blocking form and wait later",
              Risk.CORRECTNESS,
              "Its buffers must be left alone until it completes.");
    };
  }

  private static double seconds(List<Row> rows) {
    return rows.stream().mapToDouble(Row::seconds).sum();
  }
}
