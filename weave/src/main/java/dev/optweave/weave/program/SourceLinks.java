package dev.optweave.weave.program;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.program.Original.Identity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a program that was read from its source to a module, by names, lines and symbols. */
final class SourceLinks {
  private record Named(int file, String name) {}

  private final Program program;
  private final Map<String, List<String>> pathsByName = new HashMap<>();
  private final Map<Named, List<Integer>> byName = new HashMap<>();
  private final Map<String, Integer> bySymbol = new HashMap<>();

  SourceLinks(Program program) {
    this.program = program;
    for (ProgramFile file : program.files()) {
      pathsByName.computeIfAbsent(file.name(), _ -> new ArrayList<>()).add(file.path());
    }
    for (int i = 0; i < program.functions().size(); i++) {
      ProgramFunction it = program.functions().get(i);
      byName
          .computeIfAbsent(named(it.file(), Originals.plain(it.name())), _ -> new ArrayList<>())
          .add(i);
      if (it.symbol() instanceof String symbol) {
        bySymbol.merge(symbol, i, (_, _) -> -1);
      }
    }
  }

  CodeLinks join(CodeModule module) {
    Originals originals = Originals.of(module);
    Map<String, String> paths = new HashMap<>();
    for (int file = 0; file < module.binary().debugInfo().files().size(); file++) {
      if (programPath(module, file) instanceof String path) {
        paths.put(module.sources().name(file), path);
      }
    }
    int[] ofFunction = new int[module.functions().size()];
    for (Function function : module.functions()) {
      ofFunction[function.index()] =
          originals
              .functions()
              .get(function.index())
              .map(it -> find(it, paths))
              .map(found -> found >= 0 ? found : findBySymbol(function))
              .orElse(-1);
    }
    int[] ofCallee = originals.callees().stream().mapToInt(it -> find(it, paths)).toArray();
    return new CodeLinks(module, program.functions().size(), ofFunction, ofCallee, paths);
  }

  /** Names come first, since they last through edits. Lines find lambdas and OpenMP regions. */
  private int find(Identity it, Map<String, String> paths) {
    int file = paths.get(it.file()) instanceof String path ? program.file(path) : -1;
    if (file < 0) {
      return -1;
    }
    return byName.getOrDefault(named(file, it.name()), List.of()).stream()
        .min(Comparator.comparingInt(index -> distance(program.functions().get(index), it.line())))
        .orElseGet(() -> program.functionAt(file, it.line()));
  }

  private int findBySymbol(Function function) {
    return Stream.concat(Stream.of(function.symbol()), function.aliases().stream())
        .mapToInt(symbol -> bySymbol.getOrDefault(symbol.replaceFirst("[.@].*", ""), -1))
        .max()
        .orElse(-1);
  }

  /** The same file on this machine, or else the only one whose path ends most like it. */
  private @Nullable String programPath(CodeModule module, int file) {
    String recorded = module.sources().name(file);
    List<String> candidates =
        pathsByName.getOrDefault(recorded.substring(recorded.lastIndexOf('/') + 1), List.of());
    if (candidates.contains(recorded)) {
      return recorded;
    } else if (candidates.isEmpty() || module.sources().isSystemHeader(file)) {
      return null;
    } else if (module.sources().path(file) instanceof Path found
        && candidates.contains(real(found))) {
      return real(found);
    }
    int longest = candidates.stream().mapToInt(it -> sharedEnd(it, recorded)).max().orElse(0);
    List<String> best =
        candidates.stream().filter(it -> sharedEnd(it, recorded) == longest).toList();
    return best.size() == 1 ? best.getFirst() : null;
  }

  private static String real(Path path) {
    try {
      return path.toRealPath().toString();
    } catch (IOException _) {
      return path.toString();
    }
  }

  /** How many names two paths end with alike. */
  private static int sharedEnd(String a, String b) {
    List<String> first = List.of(a.split("/", -1)).reversed();
    List<String> second = List.of(b.split("/", -1)).reversed();
    int shared = 0;
    while (shared < Math.min(first.size(), second.size())
        && first.get(shared).equals(second.get(shared))) {
      shared++;
    }
    return shared;
  }

  private static int distance(ProgramFunction function, int line) {
    return Math.max(0, Math.max(function.line() - line, line - function.lastLine()));
  }

  /** Fortran's names have no case. */
  private static Named named(int file, String name) {
    return new Named(file, name.toLowerCase(Locale.ROOT));
  }
}
