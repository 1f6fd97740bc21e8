package dev.optweave.weave.diff;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.source.SourceText;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Sources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An old and a new build of one module, with their functions and source loops paired. */
public final class Comparison {
  /** Without symbols, the C library's start-up code is known only by its size and lack of loops. */
  private static final int MOST_START_UP_BYTES = 256;

  private final SourceVersions sources;
  private final Identities identities;
  private final Lazy<List<Pair<Family>>> functions = new Lazy<>(this::pairFunctions);
  private final Lazy<Map<Integer, Pair<Family>>> byOld = new Lazy<>(() -> index(true));
  private final Lazy<Map<Integer, Pair<Family>>> byNew = new Lazy<>(() -> index(false));
  private final Lazy<List<Pair<LoopStatement>>> loops = new Lazy<>(this::pairLoops);

  public Comparison(CodeModule old, CodeModule now) {
    for (CodeModule module : List.of(old, now)) {
      List<Function> all = module.functions();
      Parallel.forEach(all.size(), i -> module.attribution(all.get(i)));
    }
    sources = new SourceVersions(old, now);
    identities = new Identities(old, now);
  }

  /** Rows and functions are those of the module that was given; its loops may not be. */
  public CodeModule old() {
    return sources.old();
  }

  public CodeModule now() {
    return sources.now();
  }

  public CodeModule side(boolean isOld) {
    return isOld ? old() : now();
  }

  public SourceVersions sources() {
    return sources;
  }

  public Identities identities() {
    return identities;
  }

  public List<Pair<Family>> functions() {
    return functions.get();
  }

  /** Null for a stub of the procedure linkage table. */
  public @Nullable Pair<Family> pairOf(Function function, boolean isOld) {
    return (isOld ? byOld : byNew).get().get(function.index());
  }

  public boolean isUnchanged(Function function, boolean isOld) {
    return pairOf(function, isOld) instanceof Pair<Family> pair && isUnchanged(pair);
  }

  public List<Pair<LoopStatement>> loops() {
    return loops.get();
  }

  /** Whether a function differs in nothing but addresses. */
  public static boolean isUnchanged(Pair<Family> pair) {
    return pair.old() != null && pair.now() != null && pair.old().code().equals(pair.now().code());
  }

  /** The bytes of one build's own code, and of those that the other build has in some form. */
  public record Overlap(long bytes, long matched) {}

  /** Leaves out what unrelated programs share: start-up code, and that of system headers. */
  public Overlap overlap(boolean isOld) {
    CodeModule module = side(isOld);
    boolean hasLines = !module.binary().debugInfo().units().isEmpty();
    long bytes = 0;
    long matched = 0;
    for (Pair<Family> pair : functions()) {
      if (pair.side(isOld) instanceof Family family) {
        Position start = module.start(family.lead());
        if (hasLines
            ? start.isKnown() && !module.sources().isSystemHeader(start.file())
            : !isStartUp(module, family)) {
          bytes += family.bytes();
          matched += isMatched(pair, module, family) ? family.bytes() : 0;
        }
      }
    }
    return new Overlap(bytes, matched);
  }

  private boolean isMatched(Pair<Family> pair, CodeModule module, Family family) {
    if (pair.old() == null || pair.now() == null) {
      return identities.isShared(identities.of(module, family.lead(), 0));
    } else if (isUnchanged(pair)
        || !Set.of("main", "MAIN__").contains(Identities.stem(family.lead().symbol()))) {
      return true;
    }
    return sources.isAlike(old().start(pair.old().lead()).file());
  }

  private static boolean isStartUp(CodeModule module, Family family) {
    String symbol = family.lead().symbol();
    return symbol.matches(
            "_(start|init|fini)|(de)?register_tm_clones|frame_dummy|__do_global_dtors_aux|_dl_relocate_static_pie|call_weak_fn")
        || (family.lead().origin() != Origin.SYMBOL
            && family.bytes() <= MOST_START_UP_BYTES
            && module.loops(family.lead()).isEmpty());
  }

  private Map<Integer, Pair<Family>> index(boolean isOld) {
    Map<Integer, Pair<Family>> byFunction = new HashMap<>();
    for (Pair<Family> pair : functions()) {
      if (pair.side(isOld) instanceof Family family) {
        family.members().forEach(it -> byFunction.put(it.index(), pair));
      }
    }
    return byFunction;
  }

  private List<Pair<Family>> pairFunctions() {
    return new Pairing<>(Family.of(old()), Family.of(now()))
        .unique((it, _) -> stem(it))
        // Static functions of one name.
        .inOrder(
            (it, isOld) ->
                stem(it) instanceof String stem && start(it, isOld).isKnown()
                    ? List.of(stem, start(it, isOld).file(), unit(it, isOld))
                    : null)
        .inOrder(
            (it, isOld) -> stem(it) instanceof String stem ? List.of(stem, unit(it, isOld)) : null)
        .inOrder((it, _) -> stem(it))
        // Compilers mangle lambdas in their own ways, and parameters change.
        .evenly(
            (it, isOld) ->
                start(it, isOld).isKnown() && !isShared(it, isOld)
                    ? List.of(start(it, isOld), plainName(it, isOld))
                    : null)
        // Stripped of its name, or renamed.
        .inOrder((it, _) -> stem(it) == null ? it.code() : null)
        .inOrder((it, isOld) -> isShared(it, isOld) && stem(it) != null ? null : it.code())
        .all();
  }

  private static @Nullable String stem(Family family) {
    return family.lead().origin() == Origin.SYMBOL ? Identities.stem(family.lead().symbol()) : null;
  }

  private boolean isShared(Family family, boolean isOld) {
    String stem = stem(family);
    return stem != null
        && identities.isShared(stem)
        && identities.of(side(isOld), family.lead(), 0).equals(stem);
  }

  private String plainName(Family family, boolean isOld) {
    Declaration declared = side(isOld).attribution(family.lead()).declaration(0);
    return declared == null ? "" : Identities.plain(declared.name());
  }

  private Position start(Family family, boolean isOld) {
    Position at = inNewBuild(side(isOld).start(family.lead()), isOld);
    return new Position(at.file(), at.line(), 0);
  }

  private String unit(Family family, boolean isOld) {
    CompilationUnit unit = side(isOld).attribution(family.lead()).unit();
    return unit == null ? "" : unit.name().substring(unit.name().lastIndexOf('/') + 1);
  }

  private Position inNewBuild(Position at, boolean isOld) {
    return isOld ? sources.moved(at) : at;
  }

  private List<Pair<LoopStatement>> pairLoops() {
    return new Pairing<>(
            new LoopStatements(old(), identities, sources::moved).all(),
            new LoopStatements(now(), identities, at -> at).all())
        .unique(
            (it, isOld) -> text(it, isOld) instanceof String text ? List.of(owner(it), text) : null)
        .unique((it, isOld) -> place(it, isOld, true))
        .inOrder((it, isOld) -> place(it, isOld, false))
        .within((it, _) -> owner(it), this::alignLoops)
        // Rewritten beyond recognition. Taking it for a new loop would hide what it has lost.
        .inOrder((it, _) -> it.loops() ? List.of(owner(it), isOuter(it)) : null)
        .all();
  }

  private @Nullable Position place(LoopStatement loop, boolean isOld, boolean withColumn) {
    Position at = inNewBuild(loop.position(), isOld);
    return !at.isKnown() ? null : withColumn ? at : new Position(at.file(), at.line(), 0);
  }

  private static Object owner(LoopStatement loop) {
    return loop.copies().stream()
        .map(it -> it.chain().getFirst().toString())
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** All of a loop, which finds it after it has changed places with another. */
  private @Nullable String text(LoopStatement loop, boolean isOld) {
    Sources files = side(isOld).sources();
    Position at = loop.position();
    if (!(files.text(at.file()) instanceof SourceText text) || files.isSystemHeader(at.file())) {
      return null;
    }
    return IntStream.rangeClosed(at.line(), files.endOfLoopAt(at.file(), at.line()))
        .mapToObj(line -> Statements.key(Statements.at(text, line)))
        .collect(Collectors.joining());
  }

  /** The loops that are left in one function go together if they share lines. */
  private int[] alignLoops(List<LoopStatement> olds, List<LoopStatement> news) {
    List<Set<Object>> left = olds.stream().map(it -> marks(it, true)).toList();
    List<Set<Object>> right = news.stream().map(it -> marks(it, false)).toList();
    return Alignment.of(
        left.size(),
        right.size(),
        0,
        (i, j) -> {
          long shared = left.get(i).stream().filter(right.get(j)::contains).count();
          boolean isAlike = isOuter(olds.get(i)) == isOuter(news.get(j));
          return isAlike ? (int) (100 * shared / (left.get(i).size() + right.get(j).size())) : 0;
        });
  }

  private static boolean isOuter(LoopStatement loop) {
    return loop.copies().getFirst().anatomy().verdict() == Anatomy.Verdict.OUTER;
  }

  /**
   * Its lines by their places in the new build, and by their text for a function that has moved.
   */
  private Set<Object> marks(LoopStatement loop, boolean isOld) {
    int file = loop.position().file();
    SourceText text = side(isOld).sources().text(file);
    Map.Entry<Integer, String> function = sources.functionAround(loop.position(), isOld);
    Set<Object> marks = new HashSet<>();
    for (int line : loop.lines()) {
      Position at = inNewBuild(new Position(file, line, 0), isOld);
      marks.add(at.isKnown() ? at : isOld);
      marks.add(
          text != null
              ? Statements.key(Statements.at(text, line))
              : function != null ? line - function.getKey() : isOld);
    }
    marks.remove("}");
    return marks;
  }
}
