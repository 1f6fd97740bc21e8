package dev.optweave.query.advise.edit;

import dev.optweave.capture.trial.Edit;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Sources;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source file that edits may be proposed for.
 *
 * @param path the one to patch, which is not the copy that a run keeps
 */
public record UsersFile(Path path, SourceText text) {
  /** Null for a system header, and for a file that is missing or whose lines may have moved. */
  public static @Nullable UsersFile of(Sources sources, int file) {
    SourceText text = sources.text(file);
    if (text == null || sources.isSystemHeader(file) || sources.isNewer(file)) {
      return null;
    }
    String recorded = sources.name(file);
    boolean isKept = text.path().toString().endsWith("/kept/sources" + recorded);
    return new UsersFile(isKept ? Path.of(recorded) : text.path(), text);
  }

  @Nullable Edit edit(List<Edit.Line> lines) {
    return lines.isEmpty() ? null : Edit.of(path, text.path(), lines);
  }
}
