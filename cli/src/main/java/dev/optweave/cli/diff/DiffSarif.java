package dev.optweave.cli.diff;

import dev.optweave.cli.text.Sarif;
import dev.optweave.query.diff.Change;
import dev.optweave.query.diff.Detail;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffRow;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A diff as a log in SARIF 2.1.0, whose results are the changes for the worse and those gated. */
public final class DiffSarif {
  private final Path root;
  private final Sarif log;

  private DiffSarif(Path root) {
    this.root = root;
    log = new Sarif(root);
  }

  /**
   * The text of the log.
   *
   * @param root the checkout, from which files in it are named
   */
  public static String of(Diff diff, Path root, String version) {
    return new DiffSarif(root).text(diff, version);
  }

  private String text(Diff diff, String version) {
    for (Diff.Total total : diff.totals()) {
      for (Detail it : total.details()) {
        add(it, total.name() + ": " + it.text(), log.location(diff.now().path(), null, null));
      }
    }
    Stream.concat(diff.loops().stream(), diff.functions().stream()).forEach(row -> add(diff, row));
    List<String> doubts = diff.gate() == null ? List.of() : diff.gate().doubts();
    doubts.forEach(it -> log.addNotification("error", it));
    diff.notes().forEach(it -> log.addNotification("note", it));
    return log.text(doubts.isEmpty() && diff.related(), version);
  }

  private void add(Diff diff, DiffRow row) {
    DiffRow.Site site = row.site();
    // The path that was found may be that of a run's own copy.
    boolean isInCheckout = site.file() != null && site.file().startsWith(root + "/");
    String file = isInCheckout || site.path() == null ? site.file() : site.path();
    // A line of the old build would point at something else in the checkout.
    Integer line = file == null || row.now() == null ? null : site.line();
    Object location =
        log.location(file != null ? file : diff.now().path(), line, Phrases.name(row));
    for (Detail detail : row.details()) {
      String subject = (row.kind() == DiffRow.Kind.LOOP ? "Loop in " : "") + Phrases.name(row);
      String remark =
          detail.remark() == null ? "" : " The " + Phrases.remark(detail.remark()) + ".";
      add(
          detail,
          "%s: %s: %s.%s"
              .formatted(
                  subject,
                  detail.change().word().replace('-', ' '),
                  Phrases.detail(row, detail),
                  remark),
          location);
    }
  }

  private void add(Detail detail, String text, Object location) {
    if (detail.gate() == null && detail.effect() != Change.Effect.WORSE) {
      return;
    }
    String level =
        detail.gate() == Detail.Ruling.FAILS ? "error" : detail.gate() == null ? "warning" : "note";
    // Either all results of a run have suppressions or none has (3.27.23).
    List<Object> suppressions =
        detail.gate() == Detail.Ruling.ACCEPTED
            ? List.of(Sarif.object("kind", "external", "status", "accepted"))
            : List.of();
    log.addResult(detail.change().word(), detail.change().meaning(), level, text, location)
        .put("suppressions", suppressions);
  }
}
