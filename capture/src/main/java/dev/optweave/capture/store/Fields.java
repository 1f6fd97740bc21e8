package dev.optweave.capture.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text of descriptions in the store and in runs: lines of "name value", and a last line "end".
 * A name may repeat. In a value, %, line feed and carriage return are %25, %0A and %0D.
 */
public final class Fields {
  private static final String END = "end";
  private static final long MOST_BYTES = 64 << 20;

  private final Map<String, List<String>> values = new LinkedHashMap<>();

  public static Fields read(Path file) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new IOException("it is too large");
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    List<String> lines = text.replaceFirst("^\uFEFF", "").stripTrailing().lines().toList();
    if (lines.isEmpty() || !lines.getLast().equals(END)) {
      throw new IOException("it is cut short");
    }
    Fields fields = new Fields();
    for (String line : lines) {
      String[] parts = line.split(" ", 2);
      if (parts.length == 2) {
        fields.add(
            parts[0], parts[1].replace("%0A", "\n").replace("%0D", "\r").replace("%25", "%"));
      }
    }
    return fields;
  }

  public Fields add(String name, @Nullable Object value) {
    if (value != null) {
      values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value.toString());
    }
    return this;
  }

  public Fields addAll(String name, Iterable<String> more) {
    more.forEach(value -> add(name, value));
    return this;
  }

  public List<String> all(String name) {
    return List.copyOf(values.getOrDefault(name, List.of()));
  }

  public @Nullable String optional(String name) {
    return values.containsKey(name) ? values.get(name).getFirst() : null;
  }

  public String one(String name) throws IOException {
    String value = optional(name);
    if (value == null) {
      throw new IOException("it has no " + name);
    }
    return value;
  }

  Path path(String name) throws IOException {
    try {
      return Path.of(one(name));
    } catch (InvalidPathException e) {
      throw new IOException("its " + name + " is no path", e);
    }
  }

  public byte[] bytes() {
    StringBuilder text = new StringBuilder();
    values.forEach(
        (name, all) -> {
          for (String value : all) {
            String escaped = value.replace("%", "%25").replace("\n", "%0A").replace("\r", "%0D");
            text.append(name).append(' ').append(escaped).append('\n');
          }
        });
    return text.append(END).append('\n').toString().getBytes(UTF_8);
  }
}
