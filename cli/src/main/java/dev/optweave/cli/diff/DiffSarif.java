package dev.optweave.cli.diff;

import dev.optweave.cli.text.Text;
import dev.optweave.query.diff.Change;
import dev.optweave.query.diff.Detail;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffRow;
import dev.optweave.server.wire.JsonText;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A diff as a log in SARIF 2.1.0, whose results are the changes for the worse and those gated. */
public final class DiffSarif {
  private static final String ROOT = "%SRCROOT%";

  private final Path root;
  private final List<Change> rules = new ArrayList<>();
  private final List<Object> results = new ArrayList<>();

  private DiffSarif(Path root) {
    this.root = root;
  }

  /**
   * The text of the log.
   *
   * @param root the checkout, from which files in it are named
   */
  public static String of(Diff diff, Path root, String version) {
    DiffSarif log = new DiffSarif(root);
    for (Diff.Total total : diff.totals()) {
      total
          .details()
          .forEach(
              it ->
                  log.add(
                      it,
                      total.name() + ": " + it.text(),
                      List.of(log.location(diff.now().path(), null, null))));
    }
    Stream.concat(diff.loops().stream(), diff.functions().stream())
        .forEach(row -> log.add(diff, row));
    Object driver =
        object(
            "name",
            "Optweave",
            "version",
            version,
            "rules",
            log.rules.stream().map(DiffSarif::rule).toList());
    Object run =
        object(
            "tool", object("driver", driver),
            "originalUriBaseIds",
                object(ROOT, object("uri", root.toUri().toASCIIString().replaceFirst("/?$", "/"))),
            "invocations", List.of(invocation(diff)),
            "results", log.results);
    return JsonText.of(
            object(
                "$schema",
                "https://json.schemastore.org/sarif-2.1.0.json",
                "version",
                "2.1.0",
                "runs",
                List.of(run)))
        + "\n";
  }

  private static Object invocation(Diff diff) {
    List<String> doubts = diff.gate() == null ? List.of() : diff.gate().doubts();
    List<Object> notifications = new ArrayList<>();
    doubts.forEach(it -> notifications.add(object("level", "error", "message", message(it))));
    diff.notes().forEach(it -> notifications.add(object("level", "note", "message", message(it))));
    return object(
        "executionSuccessful",
        doubts.isEmpty() && diff.related(),
        "toolExecutionNotifications",
        notifications);
  }

  private static Object rule(Change change) {
    return object("id", change.word(), "shortDescription", message(change.meaning()));
  }

  private void add(Diff diff, DiffRow row) {
    DiffRow.Site site = row.site();
    // The path that was found may be that of a run's own copy.
    boolean isInCheckout = site.file() != null && site.file().startsWith(root + "/");
    String file = isInCheckout || site.path() == null ? site.file() : site.path();
    // A line of the old build would point at something else in the checkout.
    Integer line = file == null || row.now() == null ? null : site.line();
    Object location = location(file != null ? file : diff.now().path(), line, Phrases.name(row));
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
          List.of(location));
    }
  }

  private void add(Detail detail, String text, List<Object> locations) {
    if (detail.gate() == null && detail.effect() != Change.Effect.WORSE) {
      return;
    } else if (!rules.contains(detail.change())) {
      rules.add(detail.change());
    }
    results.add(
        object(
            "ruleId",
            detail.change().word(),
            "ruleIndex",
            rules.indexOf(detail.change()),
            "level",
            detail.gate() == Detail.Ruling.FAILS
                ? "error"
                : detail.gate() == null ? "warning" : "note",
            "message",
            message(text),
            "locations",
            locations,
            // Either all results of a run have suppressions or none has (3.27.23).
            "suppressions",
            detail.gate() == Detail.Ruling.ACCEPTED
                ? List.of(object("kind", "external", "status", "accepted"))
                : List.of()));
  }

  private Object location(String file, @Nullable Integer line, @Nullable String function) {
    return object(
        "physicalLocation",
        object(
            "artifactLocation",
            artifact(file),
            "region",
            line == null ? null : object("startLine", line)),
        "logicalLocations",
        function == null
            ? null
            : List.of(object("fullyQualifiedName", function, "kind", "function")));
  }

  private Object artifact(String file) {
    String whole = file.startsWith("/") ? file : root + "/" + file.replaceFirst("^(\\./)+", "");
    String inside = root.toString().replaceFirst("/?$", "/");
    boolean isInside = whole.startsWith(inside) && !whole.contains("/../");
    String encoded =
        URLEncoder.encode(
                isInside ? whole.substring(inside.length()) : whole, StandardCharsets.UTF_8)
            .replace("+", "%20")
            .replace("%2F", "/");
    return isInside
        ? object("uri", encoded, "uriBaseId", ROOT)
        : object("uri", "file://" + encoded);
  }

  /** Braces would be placeholders (3.11.5), and brackets before a parenthesis a link (3.11.6). */
  private static Object message(String text) {
    return object(
        "text", Text.escape(text).replace("{", "{{").replace("}", "}}").replace("](", "] ("));
  }

  /** From names and values in turn. A name whose value is null is left out. */
  private static Map<String, Object> object(@Nullable Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      if (members[i + 1] instanceof Object value) {
        object.put(String.valueOf(members[i]), value);
      }
    }
    return object;
  }
}
