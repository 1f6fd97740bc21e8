package dev.optweave.weave;

import dev.optweave.core.InputException;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.Notebook;
import dev.optweave.weave.selection.Resolver;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the user opened. Queries read it, from any thread. */
public final class Workspace {
  /**
   * Where to look for what the binaries name.
   *
   * @param sourceMaps each as OLD=NEW
   * @param records files and folders of compiler records; with none, they are looked for
   */
  public record Options(
      List<String> sourceMaps,
      List<Path> sourceRoots,
      List<Path> debugFolders,
      List<Path> records,
      @Nullable Path notesFile) {
    public static final Options DEFAULT =
        new Options(List.of(), List.of(), List.of(), List.of(), null);
  }

  private final List<Path> paths;
  private final Options options;
  private final Notebook notebook;
  private volatile Inputs inputs;
  private volatile @Nullable String stage;

  private Workspace(List<Path> paths, Options options) {
    this.paths = paths;
    this.options = options;
    notebook = new Notebook(options.notesFile());
    inputs = new Inputs(paths, options);
  }

  /** Checks that each file can be read, and analyses nothing yet. */
  public static Workspace open(List<Path> paths, Options options) {
    return new Workspace(paths, options);
  }

  /** Reads the files anew. If that fails, all stays as it was. */
  public void reload() {
    inputs = new Inputs(paths, options);
  }

  public List<String> changedFiles() {
    return inputs.changedFiles();
  }

  public List<String> warnings() {
    return inputs.warnings.list();
  }

  /** The stage of the analysis that is under way, if one is. */
  public @Nullable String stage() {
    return stage;
  }

  public Notebook notebook() {
    return notebook;
  }

  public Recent recent() {
    return inputs.recent;
  }

  /** What was opened, then the libraries that it loads. */
  public List<ModuleEntry> entries() {
    Inputs now = inputs;
    return Stream.concat(now.opened.stream(), now.libraries.get().stream()).toList();
  }

  /** The module of that id, or with none all that were opened. */
  public List<CodeModule> modules(@Nullable String id) {
    return id != null
        ? List.of(module(id))
        : inputs.opened.stream().map(entry -> entry.module().get()).toList();
  }

  /** A member of an archive also goes by its own file name. */
  public CodeModule module(String id) {
    return inputs.opened.stream()
        .filter(entry -> entry.id().equals(id))
        .findFirst()
        .or(() -> entries().stream().filter(entry -> isCalled(entry, id)).findFirst())
        .orElseThrow(
            () ->
                new InputException(
                    paths.getFirst() + ": has no member or library " + id + "; summary lists them"))
        .module()
        .get();
  }

  /** A module, with the indexes made that let the explorer answer at once. */
  public CodeModule explore(String id) {
    CodeModule module = module(id);
    if (!module.isIndexed()) {
      try {
        module.index(now -> stage = now);
      } finally {
        stage = null;
      }
    }
    return module;
  }

  /** Analyses the first module, so that the explorer need not wait for it. */
  public void preload() {
    explore(inputs.opened.getFirst().id());
  }

  public Selected resolve(Selection selection) {
    Recent recent = recent();
    CodeModule module = explore(selection.module());
    return recent.get(selection, Selected.class, () -> Resolver.resolve(module, selection.focus()));
  }

  private static boolean isCalled(ModuleEntry entry, String id) {
    return entry.id().equals(id) || entry.id().endsWith("(" + id + ")");
  }
}
