package dev.optweave.cli.text;

import dev.optweave.server.wire.JsonText;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A log of one run in SARIF 2.1.0. */
public final class Sarif {
  private static final String ROOT = "%SRCROOT%";

  private final Path root;
  private final List<Object> rules = new ArrayList<>();
  private final List<Object> results = new ArrayList<>();
  private final List<Object> notifications = new ArrayList<>();

  /** Takes the checkout, from which files in it are named. */
  public Sarif(Path root) {
    this.root = root;
  }

  /** Returns the result, which can take more members. */
  public Map<String, Object> addResult(
      String ruleId, String meaning, String level, String text, Object location) {
    Object rule = object("id", ruleId, "shortDescription", message(meaning));
    if (!rules.contains(rule)) {
      rules.add(rule);
    }
    Map<String, Object> result =
        object(
            "ruleId", ruleId,
            "ruleIndex", rules.indexOf(rule),
            "level", level,
            "message", message(text),
            "locations", List.of(location));
    results.add(result);
    return result;
  }

  public void addNotification(String level, String text) {
    notifications.add(object("level", level, "message", message(text)));
  }

  public String text(boolean successful, String version) {
    Object invocation =
        object("executionSuccessful", successful, "toolExecutionNotifications", notifications);
    Object run =
        object(
            "tool",
                object("driver", object("name", "Optweave", "version", version, "rules", rules)),
            "originalUriBaseIds",
                object(ROOT, object("uri", root.toUri().toASCIIString().replaceFirst("/?$", "/"))),
            "invocations", List.of(invocation),
            "results", results);
    Object log =
        object(
            "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
            "version", "2.1.0",
            "runs", List.of(run));
    return JsonText.of(log) + "\n";
  }

  public Map<String, Object> location(
      String file, @Nullable Integer line, @Nullable String function) {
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
  public static Object message(String text) {
    return object(
        "text", Text.escape(text).replace("{", "{{").replace("}", "}}").replace("](", "] ("));
  }

  /** From names and values in turn. A name whose value is null is left out. */
  public static Map<String, Object> object(@Nullable Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      if (members[i + 1] instanceof Object value) {
        object.put(String.valueOf(members[i]), value);
      }
    }
    return object;
  }
}
