package dev.optweave.weave.notes.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.optweave.weave.EditedJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A notes file in memory. It is changed as JSON, so that fields of later releases survive. */
public final class Contents {
  private static final List<String> LISTS = List.of(NotesJson.NOTES, NotesJson.RENAMINGS);

  /** By place and not by age: additions from two clones then seldom meet in a merge. */
  private static final Comparator<JsonNode> ORDER =
      Comparator.comparing((JsonNode it) -> it.path("on").path("binary").asText())
          .thenComparing(it -> it.path("on").path("file").asText(""))
          .thenComparingInt(it -> it.path("on").path("line").path("number").asInt())
          .thenComparing(it -> it.path("id").asText());

  private final Path file;
  private final ObjectNode root;
  private final String lineEnd;

  Contents(Path file, byte[] bytes) {
    this.file = file;
    String text = EditedJson.decode(file, bytes);
    root = NotesJson.parse(file, text);
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    LISTS.forEach(root::withArrayProperty);
  }

  /** The notes, then the renamings. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (String list : LISTS) {
      root.path(list).forEach(node -> entries.add(entry(list, node)));
    }
    return entries;
  }

  public @Nullable Entry find(String id) {
    for (String list : LISTS) {
      if (indexOf(list, id) >= 0) {
        return entry(list, root.path(list).path(indexOf(list, id)));
      }
    }
    return null;
  }

  /** Adds an entry, or changes those fields of the one with its id that differ. */
  public void put(Entry entry) {
    String list = entry instanceof Entry.Note ? NotesJson.NOTES : NotesJson.RENAMINGS;
    ObjectNode fields = EditedJson.MAPPER.valueToTree(entry);
    if (root.path(list).path(indexOf(list, entry.id())) instanceof ObjectNode stored) {
      if (entry(list, stored).on().equals(entry.on())) {
        fields.remove("on");
      }
      stored.setAll(fields);
    } else {
      root.withArrayProperty(list).add(fields);
    }
  }

  /** Takes an entry out, and gives the text of a notes file that holds it alone. */
  public String remove(String id) {
    ObjectNode removed = root.objectNode().put("version", NotesJson.VERSION);
    for (String list : LISTS) {
      int index = indexOf(list, id);
      if (index >= 0) {
        removed.withArrayProperty(list).add(root.withArrayProperty(list).remove(index));
      }
    }
    return removed.toString();
  }

  /** Puts back what {@link #remove} gave, unless it is back already. */
  public void restore(String removed) {
    ObjectNode other = NotesJson.parse(file, removed);
    for (String list : LISTS) {
      for (JsonNode node : other.path(list)) {
        if (find(node.path("id").asText()) == null) {
          root.withArrayProperty(list).add(node);
        }
      }
    }
  }

  byte[] bytes() {
    for (String list : LISTS) {
      ArrayNode entries = root.withArrayProperty(list);
      List<JsonNode> sorted = entries.valueStream().sorted(ORDER).toList();
      entries.removeAll().addAll(sorted);
    }
    return EditedJson.print(root, lineEnd).getBytes(UTF_8);
  }

  private int indexOf(String list, String id) {
    JsonNode entries = root.path(list);
    return IntStream.range(0, entries.size())
        .filter(i -> entries.path(i).path("id").asText().equals(id))
        .findFirst()
        .orElse(-1);
  }

  private static Entry entry(String list, JsonNode node) {
    return EditedJson.MAPPER.convertValue(node, NotesJson.typeOf(list));
  }
}
