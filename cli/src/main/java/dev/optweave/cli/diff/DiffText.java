package dev.optweave.cli.diff;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.core.Plural;
import dev.optweave.query.diff.Detail;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffRow;
import dev.optweave.query.diff.Measure;
import dev.optweave.query.diff.TraceDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** A diff for a terminal of some width. */
public final class DiffText {
  private static final int LABEL = 24;

  private final int width;
  private final List<String> lines = new ArrayList<>();

  private DiffText(int width) {
    this.width = width;
  }

  /**
   * The lines to print.
   *
   * @param most rows of each list, beside those that fail the gate
   */
  public static List<String> lines(Diff diff, int most, int width) {
    DiffText text = new DiffText(width);
    text.add(diff, most);
    return text.lines;
  }

  private void add(Diff diff, int most) {
    wrap("old  ", diff.old().path() + "  " + Phrases.build(diff.old()));
    wrap("new  ", diff.now().path() + "  " + Phrases.build(diff.now()));
    if (diff.related()) {
      if (diff.matchedFunctions().pairs() > 0 || diff.trace() == null) {
        lines.add(Phrases.matched(diff) + (Phrases.isQuiet(diff) ? " " + Phrases.quiet(diff) : ""));
      }
      List<Diff.Total> totals =
          diff.totals().stream().filter(it -> it.measure().change() != 0).toList();
      if (!totals.isEmpty()) {
        lines.add("");
      }
      for (Diff.Total total : totals) {
        field(
            total.name(),
            total.measure().describe()
                + total.details().stream().map(DiffText::ruling).collect(Collectors.joining()));
      }
      if (diff.trace() instanceof TraceDiff trace) {
        lines.addAll(TraceDiffText.lines(trace, most, width));
      }
    }
    if (diff.loops().size() + diff.functions().size() > most) {
      lines.add("");
      new Table<Diff.Count>()
          .fixed("CHANGE", it -> it.change().word())
          .number("LOOPS", Diff.Count::loops)
          .number("FUNCTIONS", Diff.Count::functions)
          .lines(diff.counts(), width)
          .forEach(line -> lines.add("  " + line));
    }
    addRows("loops", diff.loops(), most);
    addRows("functions", diff.functions(), most);
    List<String> notes = new ArrayList<>(diff.notes());
    if (diff.hiddenRows() > 0) {
      notes.add(
          "--all adds %s%s."
              .formatted(
                  Plural.of(diff.hiddenRows(), "changed row"),
                  diff.related() ? " of system code" : ""));
    }
    if (diff.gate() instanceof Diff.Gate gate && gate.verdict() != Diff.Gate.Verdict.UNDECIDED) {
      notes.add(Phrases.gate(gate));
    }
    if (!notes.isEmpty()) {
      lines.add("");
    }
    notes.forEach(note -> wrap("", note));
  }

  private void addRows(String noun, List<DiffRow> rows, int most) {
    // Where something really changed, rows that only show noise would bury it.
    List<DiffRow> telling = rows.stream().filter(row -> !isOnlyNoise(row)).toList();
    boolean showsAll = telling.isEmpty() || most == Integer.MAX_VALUE;
    List<DiffRow> shown = Phrases.first(showsAll ? rows : telling, most);
    if (!shown.isEmpty()) {
      lines.add("");
      lines.add(Phrases.heading(noun.toUpperCase(Locale.ROOT), shown.size(), rows.size()));
    }
    shown.forEach(this::addRow);
  }

  private static boolean isOnlyNoise(DiffRow row) {
    return row.details().isEmpty()
        && row.cost() instanceof Measure cost
        && cost.verdict() == Measure.Verdict.WITHIN_NOISE;
  }

  private void addRow(DiffRow row) {
    String title =
        row.kind() == DiffRow.Kind.LOOP
            ? Phrases.place(row)
                + " in "
                + Phrases.name(row)
                + "  "
                + Objects.requireNonNullElse(row.site().source(), "")
            : Phrases.name(row) + "  " + Phrases.place(row);
    lines.add(Text.elide(Text.escape(title.strip()), width));
    if (Phrases.cost(row) instanceof String cost) {
      field("cost", cost);
    } else if (row.details().isEmpty()) {
      field("unchanged", row.site().state());
    }
    for (Detail detail : row.details()) {
      field(detail.change().word(), Phrases.detail(row, detail) + ruling(detail));
      if (detail.remark() instanceof Detail.Quote remark) {
        field("", Phrases.remark(remark));
      }
    }
  }

  private static String ruling(Detail detail) {
    return detail.gate() == null
        ? ""
        : detail.gate() == Detail.Ruling.FAILS ? "  [FAILS]" : "  [accepted]";
  }

  private void field(String label, String value) {
    wrap("  " + Text.escape(label) + " ".repeat(Math.max(1, LABEL - label.length())), value);
  }

  /** A long value goes on under itself. */
  private void wrap(String head, String value) {
    int room = Math.max(20, width - head.length());
    String rest = Text.escape(value).strip();
    for (String lead = head; !rest.isEmpty(); lead = " ".repeat(head.length())) {
      int blank = rest.length() <= room ? -1 : rest.lastIndexOf(' ', room);
      int end =
          blank > 0
              ? blank
              : rest.length() > room && rest.indexOf(' ') > 0 ? rest.indexOf(' ') : rest.length();
      lines.add(lead + rest.substring(0, end));
      rest = rest.substring(end).strip();
    }
  }
}
