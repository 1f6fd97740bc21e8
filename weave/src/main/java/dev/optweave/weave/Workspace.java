package dev.optweave.weave;

import dev.optweave.core.InputException;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.HottestCopy;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.notes.Notebook;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Resolver;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.subject.Subjects;
import dev.optweave.weave.trace.TracedRun;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the user opened. Queries read it, from any thread. */
public final class Workspace {
  /**
   * Where to look for what the binaries name.
   *
   * @param sourceMaps each as OLD=NEW
   * @param records files and folders of compiler records; with none, they are looked for
   * @param binaries files and folders of the binaries that a recording names
   */
  public record Options(
      List<String> sourceMaps,
      List<Path> sourceRoots,
      List<Path> debugFolders,
      List<Path> records,
      List<Path> binaries,
      @Nullable Path notesFile) {
    public static final Options DEFAULT =
        new Options(List.of(), List.of(), List.of(), List.of(), List.of(), null);

    public Options withRecords(List<Path> others) {
      return new Options(sourceMaps, sourceRoots, debugFolders, others, binaries, notesFile);
    }
  }

  private record Inputs(Subjects subjects, Recent recent, Recent selections) {
    Inputs(List<Path> paths, Options options, boolean readsAhead) {
      this(new Subjects(paths, options, readsAhead), new Recent(), new Recent());
    }
  }

  private final List<Path> paths;
  private final Options options;
  private final Notebook notebook;
  private final Map<Path, String> added = new LinkedHashMap<>();
  private final Map<Class<?>, Object> attached = new ConcurrentHashMap<>();
  private volatile Inputs inputs;
  private volatile @Nullable String stage;

  private Workspace(List<Path> paths, Options options, boolean readsAhead) {
    this.paths = paths;
    this.options = options;
    notebook = new Notebook(options.notesFile());
    inputs = new Inputs(paths, options, readsAhead);
  }

  /** Checks that each file can be read, and analyses nothing yet. */
  public static Workspace open(List<Path> paths, Options options) {
    return new Workspace(paths, options, false);
  }

  /** For a caller that will ask for the lines of all that a profile has sampled. */
  public static Workspace openForLines(List<Path> paths, Options options) {
    return new Workspace(paths, options, true);
  }

  /** Reads the files anew. If that fails, all stays as it was. */
  public synchronized void reload() {
    Inputs fresh = new Inputs(paths, options, false);
    added.forEach(fresh.subjects::add);
    inputs = fresh;
  }

  /** Opens one more binary, which a reload keeps. */
  public synchronized Subject add(Path path, String name) {
    Subject subject = inputs.subjects.add(path, name);
    added.put(path, name);
    return subject;
  }

  /** The one value of a type that lives as long as the workspace, through reloads. */
  public <T> T attached(Class<T> type, Supplier<T> maker) {
    return type.cast(attached.computeIfAbsent(type, _ -> maker.get()));
  }

  public List<String> changedFiles() {
    return inputs.subjects.changedFiles();
  }

  /** Adds to the warnings, for a query that gives less than it was asked for. */
  public void warn(String kind, String line) {
    inputs.subjects.warnings().add(kind, line);
  }

  public List<String> warnings() {
    return inputs.subjects.warnings().list();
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

  /**
   * For what depends on a selection. Those come and go with the pointer, and would push out the
   * rest.
   */
  public Recent recentOfSelections() {
    return inputs.selections;
  }

  /** In the order in which they were opened. */
  public List<Subject> subjects() {
    return inputs.subjects.all();
  }

  /** The subject of that id, or with none the first. */
  public Subject subject(@Nullable String id) {
    return subjects().stream()
        .filter(subject -> id == null || subject.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new InputException(id + ": is not among what was opened"));
  }

  public Subject subjectOf(String module) {
    return subjects().stream()
        .filter(subject -> subject.entries().stream().anyMatch(it -> it.id().equals(module)))
        .findFirst()
        .orElseThrow(() -> noModule(module));
  }

  /** Those of the scope's subject, which must have a profile. */
  public Costs costs(Scope scope) {
    return subject(scope.subject()).costs(scope);
  }

  /** Those of a module in the scope's lanes and time; null if its subject has no profile. */
  public @Nullable ModuleCosts costs(CodeModule module, Scope scope) {
    Subject subject = subjectOf(module.id());
    return subject.profile() == null ? null : subject.costs(scope).in(module);
  }

  /** What was opened, then the libraries that it loads. */
  public List<ModuleEntry> entries() {
    return Stream.concat(
            opened().stream(),
            subjects().stream().flatMap(it -> it.binaries().libraries().stream()))
        .toList();
  }

  /** The module of that id, or with none all that were opened. */
  public List<CodeModule> modules(@Nullable String id) {
    if (id != null) {
      return List.of(module(id));
    } else if (opened().isEmpty() && subject(null).isSource()) {
      throw new InputException(
          paths.getFirst()
              + ": is source, not a binary; give what was built from it, or use optweave code");
    } else if (opened().isEmpty()) {
      throw new InputException(
          paths.getFirst() + ": names no binary that is here; summary says which to fetch");
    }
    return opened().stream().map(entry -> entry.module().get()).toList();
  }

  /** A member of an archive also goes by its own file name. */
  public CodeModule module(String id) {
    return opened().stream()
        .filter(entry -> entry.id().equals(id))
        .findFirst()
        .or(() -> entries().stream().filter(entry -> isCalled(entry, id)).findFirst())
        .orElseThrow(() -> noModule(id))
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

  /** Reads the first trace and analyses the first module, so that the explorer need not wait. */
  public void preload() {
    if (subject(null).trace() instanceof TracedRun run) {
      run.trace();
    }
    opened().stream().findFirst().ifPresent(first -> explore(first.id()));
  }

  public Selected resolve(Selection selection) {
    Recent recent = recentOfSelections();
    CodeModule module = explore(selection.module());
    return recent.get(selection, Selected.class, () -> resolve(module, selection.focus()));
  }

  /** The costs that tell which copy of some code to show first; null without a profile. */
  public @Nullable ModuleCosts wholeCosts(CodeModule module) {
    return subjects().stream().anyMatch(subject -> subject.profile() != null)
        ? costs(module, Scope.whole(null))
        : null;
  }

  private Selected resolve(CodeModule module, @Nullable Focus focus) {
    if (focus instanceof Focus.Slice slice) {
      return Resolver.resolve(
          module, slice, subjectOf(module.id()).program().slices().linesIn(module, slice));
    }
    Selected selected = Resolver.resolve(module, focus);
    boolean hasCopies = focus instanceof Focus.Lines || focus instanceof Focus.Callee;
    return hasCopies && wholeCosts(module) instanceof ModuleCosts costs
        ? HottestCopy.of(selected, costs)
        : selected;
  }

  private static boolean isCalled(ModuleEntry entry, String id) {
    return entry.id().equals(id) || entry.id().endsWith("(" + id + ")");
  }

  private List<ModuleEntry> opened() {
    return subjects().stream().flatMap(subject -> subject.modules().stream()).toList();
  }

  private InputException noModule(String id) {
    return new InputException(
        paths.getFirst() + ": has no member or library " + id + "; summary lists them");
  }
}
