package dev.optweave.query.diff;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.optweave.core.InputException;
import dev.optweave.weave.EditedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The file of accepted changes, as one gate reads it. */
public final class Acceptances {
  public static final String DEFAULT_NAME = "optweave-accepted.json";
  private static final int VERSION = 1;
  private static final int MAX_MEBIBYTES = 32;
  private static final String LIST = "accepted";
  private static final List<String> FIELDS =
      List.of(
          "change",
          "function",
          "file",
          "loop",
          "occurrence",
          "offset",
          "callees",
          "percent",
          "reason");

  private final Path path;
  private final String text;
  private final ObjectNode root;
  private final List<Acceptance> entries = new ArrayList<>();
  private final Map<String, List<Integer>> byFunction = new HashMap<>();
  private final BitSet used = new BitSet();
  private final List<Acceptance> refused = new ArrayList<>();

  private Acceptances(Path path, String text) {
    this.path = path;
    this.text = text;
    JsonNode tree =
        text.isBlank()
            ? EditedJson.MAPPER.createObjectNode().put("version", VERSION)
            : EditedJson.tree(path, text);
    JsonNode version = tree.path("version");
    if (!(tree instanceof ObjectNode object) || !version.isInt() || version.intValue() < 1) {
      throw EditedJson.damaged(
          path,
          1,
          "not a file of accepted changes: it needs a \"version\" that is a number from 1");
    } else if (version.intValue() > VERSION) {
      throw new InputException(
          "%s: has format version %s, and this Optweave reads up to %d; update Optweave"
              .formatted(path, version, VERSION));
    } else if (!text.isBlank() && !tree.path(LIST).isArray()) {
      throw EditedJson.damaged(
          path, 1, "not a file of accepted changes: it needs a list called \"accepted\"");
    }
    root = object;
    for (int i = 0; i < root.path(LIST).size(); i++) {
      entries.add(entry(i));
      byFunction.computeIfAbsent(entries.getLast().function(), _ -> new ArrayList<>()).add(i);
    }
  }

  public static Acceptances none() {
    return new Acceptances(Path.of(DEFAULT_NAME), "");
  }

  /** A file that isn't there accepts nothing. */
  public static Acceptances read(Path path) {
    if (!Files.exists(path)) {
      return new Acceptances(path, "");
    }
    try {
      if (!Files.isRegularFile(path) || Files.size(path) > MAX_MEBIBYTES << 20) {
        throw new InputException(
            "%s: not a regular file of at most %d MiB".formatted(path, MAX_MEBIBYTES));
      }
      return new Acceptances(path, EditedJson.decode(path, Files.readAllBytes(path)));
    } catch (IOException e) {
      throw new InputException(path + ": cannot be read; check its permissions", e);
    }
  }

  /** Adds the changes that the gate failed on, and keeps all else. Returns how many those are. */
  public int saveRefused() {
    ArrayNode list = root.withArrayProperty(LIST);
    for (Acceptance change : refused) {
      int known =
          IntStream.range(0, entries.size())
              .filter(i -> entries.get(i).names(change))
              .findFirst()
              .orElse(-1);
      ObjectNode node = known >= 0 ? (ObjectNode) list.get(known) : add(list, change);
      widen(node, change, known < 0);
      if (known < 0) {
        entries.add(change);
        node.put("reason", "");
      }
    }
    try {
      Files.writeString(path, EditedJson.print(root, text.contains("\r\n") ? "\r\n" : "\n"));
    } catch (IOException e) {
      throw new InputException(
          path + ": cannot be written; name a writable file with --accepted", e);
    }
    return refused.size();
  }

  boolean covers(Acceptance change, double thresholdPercent) {
    boolean isCovered = false;
    for (int i : byFunction.getOrDefault(change.function(), List.of())) {
      if (entries.get(i).names(change)) {
        used.set(i);
        isCovered |= entries.get(i).allows(change, thresholdPercent);
      }
    }
    if (!isCovered) {
      refused.add(change);
    }
    return isCovered;
  }

  int unused(Set<Change> kinds) {
    return (int)
        IntStream.range(0, entries.size())
            .filter(i -> !used.get(i) && kinds.contains(entries.get(i).change()))
            .count();
  }

  private static ObjectNode add(ArrayNode list, Acceptance change) {
    ObjectNode node =
        list.addObject().put("change", change.change().word()).put("function", change.function());
    node.put("file", change.file()).put("loop", change.loop());
    node.put("occurrence", change.occurrence() > 1 ? (Integer) change.occurrence() : null)
        .put("offset", change.offset());
    node.removeNulls();
    return node;
  }

  /** Overloads and the instances of a template share an entry, which must allow them all. */
  private static void widen(ObjectNode node, Acceptance change, boolean isNew) {
    if (change.percent() == null) {
      node.remove("percent");
    } else if (isNew
        || (node.hasNonNull("percent")
            && Math.abs(change.percent()) > Math.abs(node.get("percent").asDouble()))) {
      node.put("percent", change.percent());
    }
    if (change.callees() instanceof List<String> callees && (isNew || node.hasNonNull("callees"))) {
      Set<String> all = new TreeSet<>(callees);
      node.path("callees").forEach(it -> all.add(it.asText()));
      all.forEach(node.putArray("callees")::add);
    }
  }

  private Acceptance entry(int index) {
    JsonNode node = root.path(LIST).path(index);
    if (!node.hasNonNull("change") || !node.hasNonNull("function")) {
      throw fault(index, "", "an entry needs a \"change\" and a \"function\"");
    }
    // A misspelt field would make an entry accept more than was meant.
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (wanted(field.getKey(), field.getValue()) instanceof String wanted
          && !field.getValue().isNull()) {
        throw fault(index, field.getKey(), "\"%s\" %s".formatted(field.getKey(), wanted));
      }
    }
    Change change;
    try {
      change =
          Change.named(node.get("change").asText(), List.of(), "optweave diff --help lists them");
    } catch (InputException e) {
      throw fault(index, "change", String.valueOf(e.getMessage()));
    }
    return new Acceptance(
        change,
        node.get("function").asText().strip(),
        node.path("file").textValue(),
        node.path("loop").textValue(),
        node.path("occurrence").asInt(1),
        node.hasNonNull("offset") ? node.get("offset").intValue() : null,
        node.hasNonNull("callees")
            ? node.get("callees").valueStream().map(JsonNode::asText).toList()
            : null,
        node.hasNonNull("percent") ? node.get("percent").doubleValue() : null);
  }

  /** What is wrong with a field, or null. */
  private static @Nullable String wanted(String field, JsonNode value) {
    return switch (field) {
      case "change", "function", "file", "loop", "reason" ->
          value.isTextual() ? null : "must be text";
      case "occurrence", "offset" ->
          value.isNumber() && value.canConvertToExactIntegral() && value.canConvertToInt()
              ? null
              : "must be a whole number";
      case "percent" -> value.isNumber() ? null : "must be a number";
      case "callees" ->
          value.isArray() && value.valueStream().allMatch(JsonNode::isTextual)
              ? null
              : "must be a list of names";
      default -> "is none of the fields " + String.join(", ", FIELDS);
    };
  }

  private InputException fault(int index, String field, String cause) {
    JsonPointer entry = JsonPointer.empty().appendProperty(LIST).appendIndex(index);
    return EditedJson.damaged(
        path,
        EditedJson.lineOf(text, field.isEmpty() ? entry : entry.appendProperty(field)),
        cause);
  }
}
