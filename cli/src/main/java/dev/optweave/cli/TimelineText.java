package dev.optweave.cli;

import static dev.optweave.cli.text.Amounts.duration;

import dev.optweave.cli.SummaryCommand.Fact;
import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.query.summary.TraceSummary;
import dev.optweave.query.timeline.ByCounter;
import dev.optweave.query.timeline.ByCriticalPath;
import dev.optweave.query.timeline.ByFunction;
import dev.optweave.query.timeline.ByLane;
import dev.optweave.query.timeline.ByMessage;
import dev.optweave.query.timeline.ByObject;
import dev.optweave.query.timeline.ByPlacement;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.timeline.Statistics;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Seconds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statistics of a trace, for people to read. */
final class TimelineText {
  private TimelineText() {}

  static Table<ByFunction.Row> functions() {
    return new Table<ByFunction.Row>()
        .amount("SELF", row -> duration(row.exclusiveSeconds()))
        .amount("TOTAL", row -> duration(row.inclusiveSeconds()))
        .amount("CALLS", row -> Table.grouped(row.calls()) + (row.unlistedCalls() > 0 ? "*" : ""))
        .amount("LONGEST", row -> duration(row.longestSeconds()))
        .amount("IMBALANCE", row -> duration(row.imbalanceSeconds()))
        .amount("BYTES", row -> count(row.bytes()))
        .elastic("FUNCTION", row -> Cells.name(row.name()))
        .elastic("SOURCE", row -> place(row.file(), row.line()));
  }

  static Table<ByLane.Row> lanes(ByLane answer) {
    boolean threaded = answer.rows().stream().anyMatch(row -> row.threads() > 1);
    return new Table<ByLane.Row>()
        .fixed(answer.by().name(), row -> row.lane().equals("@") ? "unknown" : row.lane())
        .elastic("NAME", ByLane.Row::name)
        .elastic("HOST", row -> answer.by() == Topic.HOST ? "" : row.host())
        .amount("THREADS", row -> threaded ? count(row.threads()) : "")
        .amount("BUSY", row -> duration(row.busySeconds()))
        .amount("", row -> Amounts.percent(row.busyPercent()))
        .amount("IDLE", row -> duration(row.idleSeconds()))
        .amount("WAITED", row -> duration(row.waitSeconds()))
        .amount("CAUSED", row -> duration(row.causedWaitSeconds()))
        .amount("CRITICAL", row -> duration(row.criticalSeconds()))
        .number("CALLS", ByLane.Row::calls)
        .elastic(
            "METADATA",
            row ->
                row.metadata().entrySet().stream()
                    .map(Object::toString)
                    .collect(Collectors.joining(" ")));
  }

  static Table<ByMessage.Row> messages() {
    return new Table<ByMessage.Row>()
        .amount("FROM", row -> Objects.toString(row.from(), "?"))
        .amount("TO", row -> Objects.toString(row.to(), "?"))
        .number("COUNT", ByMessage.Row::count)
        .number("BYTES", ByMessage.Row::bytes)
        .amount("LATENCY", row -> duration(row.meanLatencySeconds()))
        .amount("LONGEST", row -> duration(row.mostLatencySeconds()))
        .amount("REPLIES", row -> count(row.roundTrips()))
        .amount("ROUND TRIP", row -> duration(row.meanRoundTripSeconds()))
        .amount("ONE-SIDED BYTES", row -> count(row.oneSidedBytes()))
        .fixed("", row -> Objects.equals(row.betweenHosts(), true) ? "between hosts" : "");
  }

  static Table<ByObject.Row> objects() {
    return new Table<ByObject.Row>()
        .amount("BUSY", row -> duration(row.busySeconds()))
        .amount("IDLE", row -> duration(row.idleSeconds()))
        .amount("BLOCKED", row -> duration(row.blockedSeconds()))
        .number("CALLS", ByObject.Row::calls)
        .amount("FROM", row -> (row.constructed() ? "" : "~") + Seconds.text(row.startSeconds()))
        .amount("TO", row -> (row.destroyed() ? "" : "~") + Seconds.text(row.endSeconds()))
        .fixed("LANE", ByObject.Row::lane)
        .fixed("ADDRESS", ByObject.Row::address)
        .elastic("CLASS", row -> Cells.name(row.className()));
  }

  static Table<ByWait.Row> waits() {
    return new Table<ByWait.Row>()
        .amount("WAITED", row -> duration(row.seconds()))
        .number("TIMES", ByWait.Row::count)
        .fixed("KIND", row -> Arguments.word(row.kind()))
        .fixed("LANE", ByWait.Row::lane)
        .elastic("IN", ByWait.Row::call)
        .elastic(
            "AT",
            row ->
                row.file() != null
                    ? place(row.file(), row.line())
                    : Cells.name(Objects.requireNonNullElse(row.function(), "")))
        .fixed(
            "CAUSE",
            row ->
                row.causeLane()
                    + (row.rootLane().equals(row.causeLane()) ? "" : " <- " + row.rootLane()))
        .elastic("ITS CALL", row -> Cells.name(Objects.requireNonNullElse(row.causeCall(), "")))
        .elastic("AT", row -> place(row.causeFile(), row.causeLine()));
  }

  static Table<ByCriticalPath.Row> criticalPath() {
    return new Table<ByCriticalPath.Row>()
        .amount("TIME", row -> duration(row.seconds()))
        .amount("SHARE", row -> Amounts.percent(row.percent()))
        .elastic("IN", row -> Cells.name(row.name()))
        .elastic("SOURCE", row -> place(row.file(), row.line()))
        .fixed("MOST ON", ByCriticalPath.Row::lane)
        .amount("THERE", row -> duration(row.laneSeconds()));
  }

  static Table<ByPlacement.Row> placement() {
    return new Table<ByPlacement.Row>()
        .amount("RANK", row -> Integer.toString(row.rank()))
        .elastic("HOST", ByPlacement.Row::host)
        .elastic("BETTER", ByPlacement.Row::betterHost);
  }

  static Table<ByCounter.Row> counters() {
    return new Table<ByCounter.Row>()
        .elastic("COUNTER", ByCounter.Row::name)
        .fixed("LANE", ByCounter.Row::lane)
        .number("READINGS", ByCounter.Row::readings)
        .amount("LEAST", row -> reading(row.least()))
        .amount("MEAN", row -> reading(row.mean()))
        .amount("MOST", row -> reading(row.most()))
        .amount("CHANGE", row -> reading(row.change()))
        .elastic("UNIT", ByCounter.Row::unit);
  }

  /** What people should know about the rows. */
  static List<String> notes(Statistics answer) {
    return switch (answer) {
      case ByFunction it when it.rows().stream().anyMatch(row -> row.unlistedCalls() > 0) ->
          List.of("* Some of these calls were only counted, and their time may be missing.");
      case ByLane it when it.imbalance() instanceof ByLane.Imbalance imbalance ->
          List.of(
              "The busiest of %s %s, %s, works %.0f%% more than the mean: %s against %s."
                  .formatted(
                      Table.grouped(imbalance.count()),
                      imbalance.among(),
                      imbalance.busiestLane(),
                      imbalance.percent(),
                      Seconds.text(imbalance.mostBusySeconds()),
                      Seconds.text(imbalance.meanBusySeconds())));
      case ByObject it -> notes(it);
      case ByWait it when it.waitSeconds() > 0 && it.laneSeconds() > 0 -> notes(it);
      case ByPlacement it when it.hosts() > 0 -> notes(it);
      default -> List.of();
    };
  }

  static List<Fact> facts(TraceSummary summary) {
    TraceSummary.TraceFacts trace = summary.trace();
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new Fact(
            "trace", trace.format() + (trace.creator() == null ? "" : ", by " + trace.creator())));
    Map<String, @Nullable String> known = new LinkedHashMap<>();
    known.put("digest of", trace.digestOf());
    known.put("length", duration(trace.seconds()));
    known.put("hosts", count(trace.hosts()));
    known.put(trace.ranks() == trace.processes() ? "ranks" : "processes", count(trace.processes()));
    known.put("lanes", Table.grouped(summary.lanes()));
    known.put("calls", Table.grouped(summary.calls()));
    known.put("  only counted", count(trace.unlistedCalls()));
    known.put("messages", count(summary.messages()));
    known.put("  bytes", count(summary.messageBytes()));
    known.put("collective calls", count(trace.collectives()));
    known.put("counters", count(trace.counters()));
    known.put("clocks moved by", duration(trace.clockOffsetSeconds()));
    known.forEach(
        (what, value) -> {
          if (value != null) {
            facts.add(new Fact(what, value));
          }
        });
    trace.throttled().forEach(name -> facts.add(new Fact("throttled", Cells.name(name))));
    return facts;
  }

  private static List<String> notes(ByObject objects) {
    List<String> notes = new ArrayList<>();
    if (objects.rows().isEmpty()) {
      notes.add("Objects are traced in C++ code that was built with optweave build --instrument.");
    } else if (objects.rows().stream().anyMatch(row -> !row.constructed() || !row.destroyed())) {
      notes.add("~ is a first or last call, where no constructor or destructor was seen.");
    }
    if (objects.unlistedCalls() > 0) {
      notes.add(
          Table.grouped(objects.unlistedCalls())
              + " calls were only counted, and have no object; see record --no-throttle.");
    }
    return notes;
  }

  private static List<String> notes(ByWait waits) {
    String sum =
        "The lanes waited for %s, which is %s of their time."
            .formatted(
                duration(waits.waitSeconds()),
                Amounts.percent(100 * waits.waitSeconds() / waits.laneSeconds()));
    return waits.rows().stream().allMatch(row -> row.rootLane().equals(row.causeLane()))
        ? List.of(sum)
        : List.of(sum, "A <- B: lane A was late because it was itself waiting, in the end for B.");
  }

  private static List<String> notes(ByPlacement it) {
    long all = it.bytesWithinHosts() + it.bytesBetweenHosts();
    String now =
        "Of %s bytes, %s went between hosts."
            .formatted(
                Table.grouped(all),
                it.bytesBetweenHosts() == 0
                    ? "none"
                    : Amounts.percent(it.bytesBetweenHosts(), all));
    if (it.betterBytesBetweenHosts() instanceof Long better) {
      return List.of(
          now,
          "With the better placement, %s would."
              .formatted(better == 0 ? "none" : Amounts.percent(better, all)));
    }
    return it.bytesBetweenHosts() == 0
        ? List.of(now)
        : List.of(now, "No better placement was found.");
  }

  private static @Nullable String count(long count) {
    return count == 0 ? null : Table.grouped(count);
  }

  private static String place(@Nullable String file, @Nullable Integer line) {
    return file == null ? "" : Cells.place(file, line);
  }

  private static String reading(double value) {
    boolean whole =
        Math.abs(value) < 1e15 && (value == Math.rint(value) || Math.abs(value) >= 1000);
    return whole ? Table.grouped(Math.round(value)) : String.format(Locale.ROOT, "%.4g", value);
  }
}
