package dev.optweave.weave.notes.file;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.optweave.core.InputException;
import dev.optweave.weave.EditedJson;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the text of a notes file into checked JSON. */
final class NotesJson {
  static final int VERSION = 1;
  static final String NOTES = "notes";
  static final String RENAMINGS = "renamings";

  private NotesJson() {}

  static ObjectNode parse(Path file, String text) {
    if (text.isBlank()) {
      return EditedJson.MAPPER.createObjectNode().put("version", VERSION);
    }
    JsonNode root = EditedJson.tree(file, text);
    JsonNode version = root.path("version");
    if (!(root instanceof ObjectNode object) || !version.isInt() || version.intValue() < 1) {
      throw EditedJson.damaged(
          file, 1, "not a notes file: it needs a \"version\" that is a number from 1");
    }
    if (version.intValue() > VERSION) {
      throw new InputException(
          "%s: has format version %s, and this Optweave reads up to %d; update Optweave"
              .formatted(file, version, VERSION));
    }
    if (fault(root) instanceof Shapes.Fault(JsonPointer at, String cause)) {
      throw EditedJson.damaged(file, EditedJson.lineOf(text, at), cause);
    }
    return object;
  }

  private static Shapes.@Nullable Fault fault(JsonNode root) {
    if (!root.has(NOTES) && !root.has(RENAMINGS) && root.size() > 1) {
      return new Shapes.Fault(JsonPointer.empty(), "not a notes file: it has no \"notes\"");
    }
    Set<String> ids = new HashSet<>();
    for (String list : List.of(NOTES, RENAMINGS)) {
      JsonPointer at = JsonPointer.empty().appendProperty(list);
      JsonNode entries = root.path(list);
      if (root.has(list)
          && Shapes.checkList(entries, typeOf(list), at, '"' + list + '"')
              instanceof Shapes.Fault fault) {
        return fault;
      }
      for (int i = 0; i < entries.size(); i++) {
        JsonNode id = entries.path(i).path("id");
        if (!ids.add(id.asText())) {
          return new Shapes.Fault(
              at.appendIndex(i).appendProperty("id"), "an earlier entry has the id " + id + " too");
        }
      }
    }
    return null;
  }

  static Class<? extends Entry> typeOf(String list) {
    return list.equals(NOTES) ? Entry.Note.class : Entry.Renaming.class;
  }
}
