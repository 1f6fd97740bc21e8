package dev.optweave.cli.diff;

import dev.optweave.cli.text.Text;
import dev.optweave.query.diff.Detail;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffRow;
import dev.optweave.query.diff.TraceDiff;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A diff as a comment on a pull request, in GitHub's flavour of Markdown. */
public final class DiffMarkdown {
  /** GitHub refuses a comment of more than 65,536 characters. */
  private static final int MOST_CHARACTERS_OF_A_LIST = 28_000;

  private static final int MOST_WAITS = 20;

  private final StringBuilder text = new StringBuilder();

  private DiffMarkdown() {}

  public static String of(Diff diff, int most) {
    DiffMarkdown markdown = new DiffMarkdown();
    markdown.add(diff, most);
    return markdown.text.toString();
  }

  /**
   * All text that may be the user's stands in a code span, where no markup, link or mention works.
   * Only a table's bar ends one early, unless it is escaped.
   */
  static String code(String raw, boolean isInTable) {
    String plain = Text.escape(raw).strip();
    int longest =
        Pattern.compile("`+")
            .matcher(plain)
            .results()
            .mapToInt(it -> it.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(longest + 1);
    String padding = longest > 0 ? " " : "";
    String inner = isInTable ? plain.replace("\\|", "\\ |").replace("|", "\\|") : plain;
    return plain.isEmpty() ? "" : fence + padding + inner + padding + fence;
  }

  private void add(Diff diff, int most) {
    line("## Optweave diff\n");
    if (diff.gate() instanceof Diff.Gate gate) {
      line(
          gate.verdict() == Diff.Gate.Verdict.UNDECIDED
              ? "**The gate can't judge.**\n"
              : "**" + Phrases.gate(gate) + "**\n");
      gate.doubts().forEach(doubt -> line(code(doubt, false) + "\n"));
    }
    line("- Old: " + code(diff.old().path(), false) + " " + code(Phrases.build(diff.old()), false));
    line(
        "- New: "
            + code(diff.now().path(), false)
            + " "
            + code(Phrases.build(diff.now()), false)
            + "\n");
    if (diff.related()) {
      line(Phrases.matched(diff) + (Phrases.isQuiet(diff) ? " " + Phrases.quiet(diff) : "") + "\n");
      line("| Total | Change |\n|---|---|");
      for (Diff.Total total : diff.totals()) {
        line(
            "| %s | %s%s |"
                .formatted(
                    code(total.name(), true),
                    total.measure().describe(),
                    total.details().stream()
                        .map(DiffMarkdown::ruling)
                        .collect(Collectors.joining())));
      }
      line("");
      if (diff.trace() instanceof TraceDiff trace) {
        line(TraceDiffText.markdown(trace, Math.min(most, MOST_WAITS)));
      }
    }
    if (diff.loops().size() + diff.functions().size() > most) {
      line("| Change | Loops | Functions |\n|---|--:|--:|");
      diff.counts()
          .forEach(
              it ->
                  line(
                      "| %s | %d | %d |"
                          .formatted(it.change().word(), it.loops(), it.functions())));
      line("");
    }
    addRows("Loop", diff.loops(), most);
    addRows("Function", diff.functions(), most);
    diff.notes().forEach(note -> line("> " + code(note.replace("`", ""), false) + "\n"));
  }

  private void addRows(String noun, List<DiffRow> rows, int most) {
    if (rows.isEmpty()) {
      return;
    }
    line("### %ss\n\n| %s | Change | Detail |\n|---|---|---|".formatted(noun, noun));
    int start = text.length();
    int written = 0;
    for (DiffRow row :
        Phrases.first(rows, most).stream()
            .sorted(Comparator.comparing(it -> !Phrases.fails(it)))
            .toList()) {
      if (text.length() - start < MOST_CHARACTERS_OF_A_LIST) {
        addRow(row);
        written++;
      }
    }
    line(written < rows.size() ? "\nAnd %d more.\n".formatted(rows.size() - written) : "");
  }

  private void addRow(DiffRow row) {
    String title = code(Phrases.name(row), true) + "<br>" + code(Phrases.place(row), true);
    if (Phrases.cost(row) instanceof String cost) {
      line("| %s | cost | %s |".formatted(title, cost));
      title = "";
    }
    for (Detail detail : row.details()) {
      String remark =
          detail.remark() == null ? "" : "<br>" + code(Phrases.remark(detail.remark()), true);
      String told = Phrases.detail(row, detail);
      // Beside names of callees, only the CPU's and a library call's could come from elsewhere.
      boolean isOurs = detail.callees().isEmpty() && told.matches("[\\w ,.:%()+×-]*");
      line(
          "| %s | %s%s | %s%s |"
              .formatted(
                  title,
                  detail.change().word(),
                  ruling(detail),
                  isOurs ? told : code(told, true),
                  remark));
      title = "";
    }
  }

  private static String ruling(Detail detail) {
    return detail.gate() == null
        ? ""
        : detail.gate() == Detail.Ruling.FAILS ? " **fails**" : " (accepted)";
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
