package dev.optweave.capture.store;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the store holds for one output of a compiler.
 *
 * @param key the first of the keys that it is filed under
 * @param units like the link records, names of stored files
 * @param linkDirectory null for an object file
 */
record Manifest(
    String key,
    Path output,
    Instant time,
    List<String> units,
    List<String> linkRecords,
    @Nullable Path linkDirectory,
    List<String> linkArguments) {

  static Manifest read(Path file) throws IOException {
    Fields fields = Fields.read(file);
    try {
      return new Manifest(
          fields.one("key"),
          fields.path("output"),
          Instant.parse(fields.one("time")),
          fields.all("unit"),
          fields.all("link-record"),
          fields.optional("link-directory") == null ? null : fields.path("link-directory"),
          fields.all("link-argument"));
    } catch (DateTimeParseException e) {
      throw new IOException("its time is damaged", e);
    }
  }

  byte[] bytes() {
    return new Fields()
        .add("key", key)
        .add("output", output)
        .add("time", time)
        .addAll("unit", units)
        .addAll("link-record", linkRecords)
        .add("link-directory", linkDirectory)
        .addAll("link-argument", linkArguments)
        .bytes();
  }
}
