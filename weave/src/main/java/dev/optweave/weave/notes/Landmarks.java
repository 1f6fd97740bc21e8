package dev.optweave.weave.notes;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** What describing a site and finding it again both go by, in one build of one module. */
final class Landmarks {
  private static final int CALLEE_LENGTH = 80;

  final CodeModule module;
  final Routines routines;
  final PortablePaths paths;
  private final Map<Integer, Lazy<FileLines>> files = new ConcurrentHashMap<>();

  Landmarks(CodeModule module, Path folder) {
    this.module = module;
    routines = new Routines(module);
    paths = new PortablePaths(module, folder);
  }

  FileLines lines(int file) {
    return files.computeIfAbsent(file, _ -> new Lazy<>(() -> new FileLines(module, file))).get();
  }

  /** The callees that lead from a function to one of its scopes, outermost first. */
  List<String> callees(Function function, int scope) {
    Attribution attribution = module.attribution(function);
    List<String> names = new ArrayList<>();
    for (int call = scope; call > 0; call = attribution.parent(call)) {
      Declaration callee = attribution.declaration(call);
      // Template arguments hold the numbers of lambdas, which change with edits elsewhere.
      String name = callee == null ? "" : callee.name().replaceFirst("(?<!^operator)<.*", "");
      names.add(Names.elide(name, CALLEE_LENGTH));
    }
    return List.copyOf(names.reversed());
  }

  /** The place in a function's own text where a scope was inlined, directly or not. */
  Position through(Function function, int scope) {
    Attribution attribution = module.attribution(function);
    int call = scope;
    while (attribution.parent(call) > 0) {
      call = attribution.parent(call);
    }
    return attribution.callSite(call);
  }

  /** Whether a scope is reached through these callees, from this line unless that is 0. */
  boolean isReached(Function function, int scope, List<String> callees, int through) {
    return (through == 0 || through(function, scope).line() == through)
        && callees(function, scope).equals(callees);
  }

  /** The machine loops of one source loop in one inlined copy. */
  List<MachineLoop> loops(Function function, Position at, List<String> callees, int through) {
    return module.loops(function).stream()
        .filter(it -> isOnLine(it.position(), at))
        .filter(it -> isReached(function, it.scope(), callees, through))
        .toList();
  }

  /** The inlined calls of one callee on one line. */
  List<Integer> calls(Function function, Position at, List<String> callees, int through) {
    Attribution attribution = module.attribution(function);
    return IntStream.range(1, attribution.size())
        .filter(it -> isOnLine(attribution.callSite(it), at))
        .filter(it -> isReached(function, it, callees, through))
        .boxed()
        .sorted(Comparator.comparingInt(it -> attribution.callSite(it).column()))
        .toList();
  }

  private static boolean isOnLine(Position a, Position b) {
    return a.isKnown() ? a.file() == b.file() && a.line() == b.line() : !b.isKnown();
  }
}
