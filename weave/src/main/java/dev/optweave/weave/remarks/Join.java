package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Attaches the remarks of one record file to the functions, inlined copies and loops they mean. */
final class Join {
  /** A place with the calls that it was inlined through, innermost first. */
  private record Trail(Position position, List<Position> chain) {}

  /** A loop statement, some calls further out than a remark's own place. */
  private record Around(Position statement, SourceLoop loop, int calls) {}

  private record Namesakes(Trail trail, Outcome outcome) {}

  private final CodeModule module;
  private final Copies copies;
  private final FileIds files;
  private final Candidate source;
  private final boolean isLinkedLater;
  private final Map<Integer, FunctionScopes> scopes = new HashMap<>();
  private final Map<Namesakes, Integer> namesakes = new HashMap<>();
  private final Map<String, List<Function>> routines = new HashMap<>();
  private final List<Placed> placed = new ArrayList<>();

  /**
   * @param isLinkedLater whether link-time optimization went on with the code after this file
   */
  Join(CodeModule module, Copies copies, FileIds files, Candidate source, boolean isLinkedLater) {
    this.module = module;
    this.copies = copies;
    this.files = files;
    this.source = source;
    this.isLinkedLater = isLinkedLater;
  }

  List<Placed> place(List<Remark> remarks) {
    for (Remark remark : remarks) {
      if (goesByPlace(remark)) {
        namesakes.merge(new Namesakes(trail(remark, List.of()), remark.outcome()), 1, Integer::sum);
      }
    }
    remarks.forEach(this::place);
    return placed;
  }

  /** Whether the compiler may inline the function, with the remark's code, after saying it. */
  static boolean precedesInlining(Remark remark) {
    return switch (remark.topic()) {
      case INLINING -> true;
      case HOISTING, IDIOM -> remark.compiler().equals("llvm");
      case UNROLLING ->
          remark.compiler().equals("llvm")
              && (remark.has(Detail.FULLY_UNROLLED) || remark.has(Detail.PEELED));
      default -> false;
    };
  }

  static boolean hasLinkageName(Remark remark) {
    return remark.symbol() != null
        && (remark.compiler().equals("gcc") || remark.compiler().equals("llvm"));
  }

  private void place(Remark remark) {
    List<Copy> hosts = hosts(remark);
    Trail trail = trail(remark, hosts);
    Around around = around(remark, trail);
    Set<Copy> found = new LinkedHashSet<>();
    for (Copy host : hosts) {
      within(host, remark, trail, around)
          .forEach(scope -> found.add(new Copy(host.function(), scope)));
    }
    if (goesByPlace(remark)) {
      byPlace(remark, trail, around, found);
    }
    Position loop = around == null ? null : around.statement;
    boolean isNoise = isSystemNoise(remark, trail, around);
    for (Copy copy : found) {
      placed.add(new Placed(remark, trail.position, copy.function(), copy.scope(), loop, isNoise));
    }
    // The linker keeps one unit's copy of an inline function: the others' remarks are of no code.
    if (found.isEmpty() && !isElsewhere(remark)) {
      placed.add(new Placed(remark, trail.position, null, -1, loop, isNoise));
    }
  }

  private boolean isElsewhere(Remark remark) {
    return remark.symbol() instanceof String symbol && !copies.functions(symbol).isEmpty();
  }

  /** The copies of the function that the compiler was working on. */
  private List<Copy> hosts(Remark remark) {
    if (!(remark.symbol() instanceof String symbol)) {
      return List.of();
    }
    if (!hasLinkageName(remark)) {
      return namedHosts(remark, symbol);
    }
    Stream<Copy> own = copies.functions(symbol).stream().map(function -> new Copy(function, 0));
    boolean travels =
        precedesInlining(remark) || (isLinkedLater && remark.outcome() == Outcome.DONE);
    return Stream.concat(own, travels ? copies.of(symbol).stream() : Stream.empty())
        .filter(copy -> (isLinkedLater && copy.scope() > 0) || isInUnit(copy.function()))
        .distinct()
        .toList();
  }

  /** Of overloads and other namesakes, only one that has code at the remark's line will do. */
  private List<Copy> namedHosts(Remark remark, String name) {
    List<Function> functions =
        routines.computeIfAbsent(
            name, _ -> copies.named(name).stream().filter(this::isInUnit).toList());
    if (functions.size() > 1) {
      functions =
          functions.stream()
              .filter(
                  function ->
                      !scopes(function)
                          .at(0, trail(remark, List.of(new Copy(function, 0))).position)
                          .isEmpty())
              .toList();
    }
    return functions.size() == 1 ? List.of(new Copy(functions.getFirst(), 0)) : List.of();
  }

  private boolean isInUnit(Function function) {
    CompilationUnit unit = module.attribution(function).unit();
    return source.unit() == null || unit == null || unit.equals(source.unit());
  }

  /** The scopes of a host that a remark is about, or -1 alone if there is no telling which. */
  private List<Integer> within(Copy host, Remark remark, Trail trail, @Nullable Around around) {
    FunctionScopes in = scopes(host.function());

    List<Integer> found;
    if (isInlinedCall(remark)) {
      List<Integer> calls =
          calls(in, remark, trail).stream()
              .filter(call -> call != host.scope() && in.attribution.contains(host.scope(), call))
              .toList();
      found =
          calls.stream()
              .filter(call -> in.hostOf(in.attribution.parent(call), trail.chain) == host.scope())
              .toList();
      if (!found.isEmpty() || (calls.isEmpty() && host.scope() > 0)) {
        return found;
      }
      found = calls;
    } else if (hasWholeChain(remark)) {
      found =
          in.through(
              host.scope(),
              trail.chain.subList(around == null ? 0 : around.calls, trail.chain.size()));
    } else {
      found = holders(in, host.scope(), trail.position, around);
      if (!trail.chain.isEmpty()) {
        List<Integer> outermost = in.callsAt(trail.chain.getLast());
        found =
            found.stream()
                .filter(
                    scope ->
                        outermost.stream().anyMatch(call -> in.attribution.contains(call, scope)))
                .toList();
      }
    }
    return found.size() == 1 ? found : List.of(-1);
  }

  /** Others give no chain, or only its outermost call. */
  private static boolean hasWholeChain(Remark remark) {
    return switch (remark.compiler()) {
      case "gcc" -> remark.topic() != Topic.PREFETCHING && remark.topic() != Topic.PIPELINING;
      case "intel" -> remark.topic() == Topic.INLINING;
      default -> false;
    };
  }

  private static List<Integer> holders(
      FunctionScopes in, int host, Position place, @Nullable Around around) {
    List<Integer> found =
        around == null ? in.at(host, place) : in.inLoop(host, place.file(), around.loop);
    if (found.isEmpty()) {
      found = in.declaredBefore(host, place);
    }
    return found.isEmpty() && in.attribution.subtreeEnd(host) == host + 1 ? List.of(host) : found;
  }

  /**
   * gcc's later inliner names no function, and its debug information has no linkage names for the
   * local functions of C++.
   */
  private boolean goesByPlace(Remark remark) {
    return remark.topic() == Topic.INLINING
        && remark.compiler().equals("gcc")
        && !(remark.symbol() instanceof String symbol && !copies.of(symbol).isEmpty());
  }

  private void byPlace(Remark remark, Trail trail, @Nullable Around around, Set<Copy> found) {
    // Each instance of a template has remarks of its own at the same place.
    if (namesakes.getOrDefault(new Namesakes(trail, remark.outcome()), 0) > 1) {
      return;
    }
    for (Function function :
        copies.functionsAt(trail.position).stream().filter(this::isInUnit).toList()) {
      FunctionScopes in = scopes(function);
      if (isInlinedCall(remark)) {
        calls(in, remark, trail).forEach(call -> found.add(new Copy(function, call)));
      } else {
        for (int scope : in.at(0, trail.position)) {
          if (in.hostOf(scope, trail.chain) >= 0) {
            found.add(
                new Copy(
                    function,
                    in.hostOf(scope, trail.chain.subList(0, around == null ? 0 : around.calls))));
          }
        }
      }
    }
  }

  /** The inlined calls at a remark's place. Several callees can share one, as in a macro. */
  private static List<Integer> calls(FunctionScopes in, Remark remark, Trail trail) {
    List<Integer> calls =
        in.callsAt(trail.position).stream()
            .filter(call -> in.hostOf(in.attribution.parent(call), trail.chain) >= 0)
            .toList();
    if (!(remark.callee() instanceof String callee)) {
      return calls;
    }
    List<Integer> exact =
        calls.stream()
            .filter(call -> Copies.isCopyOf(in.attribution.declaration(call), callee))
            .toList();
    return exact.isEmpty()
        ? calls.stream()
            .filter(call -> RoutineNames.mayMention(callee, in.attribution.declaration(call)))
            .toList()
        : exact;
  }

  static boolean isInlinedCall(Remark remark) {
    return remark.topic() == Topic.INLINING && remark.outcome() == Outcome.DONE;
  }

  /** gcc puts a loop at its exit test, which may have been inlined from a function without one. */
  private @Nullable Around around(Remark remark, Trail trail) {
    int outermost = isInlinedCall(remark) || !hasWholeChain(remark) ? 0 : trail.chain.size();
    for (int calls = 0; calls <= outermost; calls++) {
      Position at = calls == 0 ? trail.position : trail.chain.get(calls - 1);
      SourceText text = at.isKnown() ? module.sources().text(at.file()) : null;
      if (text == null) {
        return null;
      }
      int index = text.loops().innermostAt(at.line(), at.column());
      while (index >= 0 && isUnconfirmedMacro(text.loops().all().get(index), at)) {
        index = text.loops().all().get(index).parent();
      }
      if (index >= 0) {
        SourceLoop loop = text.loops().all().get(index);
        return new Around(new Position(at.file(), loop.line(), loop.column()), loop, calls);
      }
    }
    return null;
  }

  /** A compiler reports all of a loop macro's own code at the macro's name. */
  private static boolean isUnconfirmedMacro(SourceLoop loop, Position at) {
    return loop.kind() == SourceLoop.Kind.MACRO && !loop.controls(at.line(), at.column());
  }

  private boolean isSystemNoise(Remark remark, Trail trail, @Nullable Around around) {
    int file = around == null ? trail.position.file() : around.statement.file();
    return file >= 0
        ? module.sources().isSystemHeader(file)
        : remark.file() instanceof String path
            && Sources.isSystemHeader(FileIds.whole(path, source.directory()));
  }

  private Trail trail(Remark remark, List<Copy> hosts) {
    // NVIDIA's messages name no file when it is that of their routine.
    int own =
        hosts.isEmpty() || hasLinkageName(remark)
            ? -1
            : module.start(hosts.getFirst().function()).file();
    return new Trail(
        position(new Site(remark.file(), remark.line(), remark.column()), own),
        remark.inlinedAt().stream().map(site -> position(site, own)).toList());
  }

  private Position position(Site site, int usualFile) {
    int file = site.file() == null ? usualFile : files.of(site.file(), source.directory());
    return new Position(file, site.line(), site.column());
  }

  private FunctionScopes scopes(Function function) {
    return scopes.computeIfAbsent(
        function.index(), _ -> new FunctionScopes(function, module.attribution(function)));
  }
}
