package dev.optweave.query.words;

import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import org.jspecify.annotations.Nullable;

/** A line of a source file, by the path that the compiler recorded. */
public record Place(String file, int line) {
  public static @Nullable Place of(CodeModule module, Position position) {
    return position.isKnown()
        ? new Place(module.sources().name(position.file()), position.line())
        : null;
  }

  public static @Nullable String fileOf(CodeModule module, Position position) {
    return position.file() < 0 ? null : module.sources().name(position.file());
  }

  public static @Nullable Integer lineOf(Position position) {
    return position.isKnown() ? position.line() : null;
  }

  /** The line's text, cut to a length that a row can hold, if the file was found. */
  public static @Nullable String textOf(CodeModule module, Position position) {
    String text = module.sources().line(position);
    return text == null ? null : Name.of(text).text();
  }

  /** Such as "heat.c:12". */
  public String brief() {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }
}
