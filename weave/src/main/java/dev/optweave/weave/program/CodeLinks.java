package dev.optweave.weave.program;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.program.Groups;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which of a program's functions each function and inlined call of one module is a copy of. */
public final class CodeLinks {
  private final CodeModule module;
  private final int[] ofFunction;
  private final int[] ofCallee;
  private final Groups functions;
  private final Groups callees;
  private final Map<String, String> programPaths;
  private final Map<String, String> recordedPaths = new HashMap<>();

  /**
   * Takes the program's function, or -1, for each of the module's functions and callees, and the
   * program's path for each that the module records otherwise.
   */
  CodeLinks(
      CodeModule module,
      int programFunctions,
      int[] ofFunction,
      int[] ofCallee,
      Map<String, String> programPaths) {
    this.programPaths = programPaths;
    programPaths.forEach((recorded, path) -> recordedPaths.put(path, recorded));
    this.module = module;
    this.ofFunction = ofFunction;
    this.ofCallee = ofCallee;
    functions = new Groups(programFunctions, ofFunction.length, i -> ofFunction[i]);
    callees = new Groups(programFunctions, ofCallee.length, i -> ofCallee[i]);
  }

  public CodeModule module() {
    return module;
  }

  /** The program's function that a function (scope 0) or an inlined call is a copy of, or -1. */
  public int original(Function function, int scope) {
    return scope == 0
        ? ofFunction[function.index()]
        : ofCallee[module.callees().of(function, scope).index()];
  }

  /**
   * The program's function that a scope's code counts for, or -1. What is inlined from outside the
   * program, such as from the standard library, counts for the function that it is inlined into.
   */
  public int owner(Function function, int scope) {
    Attribution attribution = module.attribution(function);
    int at = scope;
    while (at > 0 && original(function, at) < 0) {
      at = attribution.parent(at);
    }
    return original(function, at);
  }

  /** The program's function that holds what a focus names, or -1. */
  int owner(Focus focus) {
    Anchors anchors = new Anchors(module);
    return switch (focus) {
      case Focus.Lines _, Focus.Slice _ -> -1;
      case Focus.Function(Anchor anchor) -> owner(anchors.scope(anchor));
      case Focus.Loop(Anchor anchor) -> owner(anchors.scope(anchor));
      case Focus.InlinedCall(Anchor anchor) -> owner(anchors.scope(anchor));
      case Focus.Variable(Anchor anchor, String _) -> owner(anchors.scope(anchor));
      case Focus.Callee(String key) ->
          module.callees().withKey(key) instanceof Callees.Callee it ? ofCallee[it.index()] : -1;
      case Focus.Code(List<CodeRange> ranges) ->
          ranges.isEmpty() ? -1 : ownerOfRow(module.rowAt(ranges.getFirst().first()));
    };
  }

  private int owner(Anchors.@Nullable Scope at) {
    return at == null ? -1 : owner(at.function(), at.scope());
  }

  /** The program's function that an instruction counts for; -1 if none, or for the row -1. */
  public int ownerOfRow(int row) {
    Function function = row < 0 ? null : module.code().functionOf(row);
    return function == null ? -1 : owner(function, module.attribution(function).scopeOf(row));
  }

  /** What the module calls one of the program's files; null if it doesn't name it. */
  @Nullable String recordedPath(String path) {
    return module.sources().id(path) >= 0 ? path : recordedPaths.get(path);
  }

  String programPath(String recorded) {
    return programPaths.getOrDefault(recorded, recorded);
  }

  /** Its copies that are not inlined: instances, clones and OpenMP regions. */
  public List<Function> copies(int programFunction) {
    return functions.of(programFunction).mapToObj(module.functions()::get).toList();
  }

  /** The largest copy that is not inlined, or else the inlined ones. Null if it left no code. */
  @Nullable Focus focus(int programFunction) {
    Optional<Function> largest =
        copies(programFunction).stream()
            .max(
                Comparator.comparing((Function it) -> !OutlinedRegions.isOutlined(it))
                    .thenComparingInt(it -> it.body().size()));
    if (largest.isPresent()) {
      return new Focus.Function(new Anchors(module).of(largest.get(), 0));
    }
    return callees
        .of(programFunction)
        .mapToObj(module.callees().all()::get)
        .max(Comparator.comparingInt(it -> it.instructions()))
        .map(it -> new Focus.Callee(it.key()))
        .orElse(null);
  }
}
