package dev.optweave.capture.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link KeptUnit} as the store describes it, with the names of stored files. */
record StoredUnit(
    Path source,
    Path directory,
    List<String> arguments,
    List<String> records,
    @Nullable String transformed) {

  static StoredUnit read(Path file) throws IOException {
    Fields fields = Fields.read(file);
    return new StoredUnit(
        fields.path("source"),
        fields.path("directory"),
        fields.all("argument"),
        fields.all("record"),
        fields.optional("transformed"));
  }

  List<String> files() {
    return Stream.concat(records.stream(), Stream.ofNullable(transformed)).toList();
  }

  byte[] bytes() {
    return new Fields()
        .add("source", source)
        .add("directory", directory)
        .addAll("argument", arguments)
        .addAll("record", records)
        .add("transformed", transformed)
        .bytes();
  }
}
