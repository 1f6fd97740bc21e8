package dev.optweave.cli.diff;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.core.Plural;
import dev.optweave.core.names.Names;
import dev.optweave.query.diff.Change;
import dev.optweave.query.diff.Detail;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffRow;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sentences of a diff that all its formats share. They hold the user's text unescaped. */
public final class Phrases {
  private Phrases() {}

  public static String gate(Diff.Gate gate) {
    String accepted =
        gate.accepted() == 0 ? "" : "; " + Plural.of(gate.accepted(), "change") + " accepted";
    String unused =
        gate.unusedAcceptances() == 0
            ? ""
            : "; " + Plural.of(gate.unusedAcceptances(), "accepted change") + " no longer found";
    return switch (gate.verdict()) {
      case PASSED -> "The gate passes" + accepted + unused + ".";
      case FAILED ->
          "The gate fails on " + Plural.of(gate.failures(), "change") + accepted + unused + ".";
      case UNDECIDED -> "The gate can't judge: " + String.join("; ", gate.doubts()) + ".";
    };
  }

  static String build(Diff.Build build) {
    String compiler = build.compiler() == null ? "" : build.compiler();
    String flags = build.ownFlags().isEmpty() ? "" : " " + String.join(" ", build.ownFlags());
    String repeats =
        build.repeats() > 1 ? (compiler.isEmpty() ? "" : ", ") + build.repeats() + " runs" : "";
    return compiler + flags + repeats;
  }

  static String heading(String title, int shown, int all) {
    return shown < all
        ? "%s (%s of %s; --top 0 lists all)"
            .formatted(title, Table.grouped(shown), Table.grouped(all))
        : title;
  }

  static String matched(Diff diff) {
    return "Matched %s and %s."
        .formatted(
            Plural.of(diff.matchedFunctions().pairs(), "function"),
            Plural.of(diff.matchedLoops().pairs(), "loop"));
  }

  static boolean isQuiet(Diff diff) {
    return diff.related()
        && diff.trace() == null
        && diff.counts().isEmpty()
        && diff.totals().stream().allMatch(it -> it.details().isEmpty());
  }

  static String quiet(Diff diff) {
    return diff.hiddenRows() > 0 ? "No changes in the program's own code." : "No changes.";
  }

  static String place(DiffRow row) {
    DiffRow.Site site = row.site();
    if (site.file() == null) {
      return site.module();
    }
    String place = Cells.place(site.file(), site.line());
    if (row.kind() == DiffRow.Kind.LOOP && row.old() instanceof DiffRow.Site old) {
      String before = Cells.place(old.file(), old.line());
      return row.now() == null
          ? place + " (old)"
          : before.equals(place) ? place : place + " (was " + before + ")";
    }
    return place;
  }

  static String name(DiffRow row) {
    return Names.elide(Cells.name(row.function()), 120);
  }

  static String detail(DiffRow row, Detail detail) {
    boolean isPartial = detail.copies() < row.copies() && detail.percent() == null;
    return detail.text()
        + (isPartial ? " (%d of %d copies)".formatted(detail.copies(), row.copies()) : "");
  }

  static String remark(Detail.Quote remark) {
    String meaning = remark.meaning() == null ? "" : " (" + remark.meaning() + ")";
    return "%s build: \"%s\"%s"
        .formatted(
            remark.build() == Detail.Side.OLD ? "old" : "new",
            Names.elide(remark.text(), 300),
            meaning);
  }

  /**
   * What is known of a row's speed beside its changes: a cost that is no change, or an estimate.
   */
  static @Nullable String cost(DiffRow row) {
    boolean isTold = row.changes().contains(Change.SLOWER) || row.changes().contains(Change.FASTER);
    return row.cost() == null || isTold ? null : row.cost().describe();
  }

  /** A change that fails the gate is never cut from a list. */
  static List<DiffRow> first(List<DiffRow> rows, int most) {
    return IntStream.range(0, rows.size())
        .filter(i -> i < most || fails(rows.get(i)))
        .mapToObj(rows::get)
        .toList();
  }

  static boolean fails(DiffRow row) {
    return row.details().stream().anyMatch(it -> it.gate() == Detail.Ruling.FAILS);
  }
}
