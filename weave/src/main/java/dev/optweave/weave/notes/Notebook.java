package dev.optweave.weave.notes;

import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.NotesFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A workspace's notes and renamings: their file, and where they are in each module. */
public final class Notebook {
  private final NotesFile file;
  private final Map<String, Sites> sites = new ConcurrentHashMap<>();

  /** Without a path, the file is the default one of the working folder. */
  public Notebook(@Nullable Path path) {
    file = new NotesFile(path == null ? Path.of(NotesFile.DEFAULT_NAME) : path);
  }

  public NotesFile file() {
    return file;
  }

  public Sites sites(CodeModule module) {
    Path folder = Objects.requireNonNullElse(file.path().getParent(), file.path());
    return sites.compute(
        module.id(),
        (_, known) ->
            known != null && known.module().equals(module) ? known : new Sites(module, folder));
  }

  /** There are none while the file is damaged. */
  public RegisterNames registerNames(CodeModule module) {
    return new RegisterNames(sites(module), file.read().entries());
  }
}
