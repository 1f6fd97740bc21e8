package dev.optweave.cli.diff;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.query.diff.Amounts;
import dev.optweave.query.diff.Measure;
import dev.optweave.query.diff.TraceDiff;
import dev.optweave.query.diff.TraceDiff.CallChange;
import dev.optweave.query.diff.TraceDiff.TracedSite;
import dev.optweave.query.diff.TraceDiff.WaitChange;
import dev.optweave.query.diff.TraceDiff.WaitKindChange;
import dev.optweave.query.words.Seconds;
import dev.optweave.trace.analysis.WaitKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of what differs between two traces. */
final class TraceDiffText {
  private TraceDiffText() {}

  /** Each table comes after a blank line, and has at most so many rows. */
  static List<String> lines(TraceDiff diff, int most, int width) {
    List<String> lines = new ArrayList<>();
    TraceDiff shown = diff.first(most);
    add(
        lines,
        "WAITING BY KIND",
        diff.waitKinds().size(),
        times(WaitKindChange::seconds).fixed("KIND", it -> word(it.kind())),
        diff.waitKinds(),
        width);
    add(
        lines,
        "WAITING BY LINE",
        diff.waits().size(),
        times(WaitChange::seconds)
            .fixed("KIND", it -> word(it.kind()))
            .elastic("IN", WaitChange::call)
            .elastic("AT", TraceDiffText::place)
            .elastic(
                "FUNCTION",
                it -> site(it).function() instanceof String name ? Cells.name(name) : null),
        shown.waits(),
        width);
    add(
        lines,
        "OWN TIME OF TRACED CALLS",
        diff.calls().size(),
        times(CallChange::seconds)
            .number("OLD CALLS", it -> count(it.old()))
            .number("NEW CALLS", it -> count(it.now()))
            .elastic("FUNCTION", it -> Cells.name(it.name())),
        shown.calls(),
        width);
    return lines;
  }

  static String markdown(TraceDiff diff, int most) {
    StringBuilder text = new StringBuilder();
    for (WaitChange wait : diff.first(most).waits()) {
      text.append(
          "| %s | %s | %s | %s |\n"
              .formatted(
                  word(wait.kind()),
                  DiffMarkdown.code(wait.call(), true),
                  DiffMarkdown.code(place(wait), true),
                  Amounts.change(
                      wait.seconds().old(), wait.seconds().now(), Amounts.Unit.SECONDS)));
    }
    return text.isEmpty()
        ? ""
        : "### Waiting\n\n| Kind | In | At | Change |\n|---|---|---|---|\n" + text;
  }

  private static <R> Table<R> times(Function<R, Measure> seconds) {
    return new Table<R>()
        .amount("OLD", it -> Seconds.text(seconds.apply(it).old()))
        .amount("NEW", it -> Seconds.text(seconds.apply(it).now()))
        .amount(
            "CHANGE",
            it ->
                (seconds.apply(it).change() > 0 ? "+" : "")
                    + Seconds.text(seconds.apply(it).change()));
  }

  private static <R> void add(
      List<String> lines, String title, int total, Table<R> table, List<R> rows, int width) {
    if (!rows.isEmpty()) {
      lines.add("");
      lines.add(Phrases.heading(title, rows.size(), total));
      table.lines(rows, width - 2).forEach(line -> lines.add("  " + line));
    }
  }

  private static String word(WaitKind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static TracedSite site(WaitChange wait) {
    return Objects.requireNonNull(wait.now() == null ? wait.old() : wait.now());
  }

  private static String place(WaitChange wait) {
    String place = Cells.place(site(wait).file(), site(wait).line());
    if (site(wait).file() == null || !(wait.old() instanceof TracedSite old)) {
      return place;
    }
    String before = Cells.place(old.file(), old.line());
    return wait.now() == null
        ? place + " (old)"
        : before.equals(place) ? place : place + " (was " + before + ")";
  }

  private static long count(@Nullable TracedSite site) {
    return site == null ? 0 : site.count();
  }
}
