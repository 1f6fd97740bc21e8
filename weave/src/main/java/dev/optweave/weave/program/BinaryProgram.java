package dev.optweave.weave.program;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Sources;
import dev.optweave.weave.program.MachineMetrics.Measure;
import dev.optweave.weave.program.Original.Copy;
import dev.optweave.weave.program.Original.Identity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The program that machine code and debug information show. Its functions are those of the source:
 * copies are gathered, and a function that was only inlined is one too, unless it is the system's.
 */
public final class BinaryProgram {
  /** A module's functions and callees, each with its source function if the program has that. */
  private static final class Copies {
    final CodeModule module;
    final @Nullable Original[] functions;
    final @Nullable Original[] callees;

    Copies(Originals of) {
      module = of.module();
      functions = new Original[of.functions().size()];
      callees = new Original[of.callees().size()];
    }
  }

  private final ProgramBuilder builder = new ProgramBuilder();
  private final Map<Identity, Original> byIdentity = new HashMap<>();
  private final Map<String, Integer> lastLines = new HashMap<>();
  private final Map<String, Integer> classes = new HashMap<>();

  private BinaryProgram() {}

  public static WholeProgram of(List<CodeModule> modules) {
    return new BinaryProgram().read(modules);
  }

  private WholeProgram read(List<CodeModule> modules) {
    List<Copies> copies = modules.stream().map(Originals::of).map(this::gather).toList();
    List<Original> originals = new ArrayList<>(byIdentity.values());
    originals.sort(Comparator.comparing(it -> it.identity));
    measure(originals);
    findLastLines(originals);
    addClasses(modules);
    originals.forEach(this::addFunction);
    List<CodeLinks> links =
        copies.stream()
            .map(
                it ->
                    new CodeLinks(
                        it.module,
                        originals.size(),
                        indexes(it.functions),
                        indexes(it.callees),
                        Map.of()))
            .toList();
    new MachineCalls(builder, links).addAll();
    return new WholeProgram(builder.ofBinary(), null, () -> links);
  }

  private Copies gather(Originals of) {
    CodeModule module = of.module();
    Copies copies = new Copies(of);
    for (Function function : module.functions()) {
      if (module.outlined().parentOf(function) == null) {
        copies.functions[function.index()] =
            of.functions().get(function.index()).map(this::original).orElse(null);
      }
    }
    for (int callee = 0; callee < copies.callees.length; callee++) {
      Identity identity = of.callees().get(callee);
      boolean isOwn = !identity.file().isEmpty() && !Sources.isSystemHeader(identity.file());
      copies.callees[callee] = isOwn ? original(identity) : byIdentity.get(identity);
    }
    gatherRegions(of, copies);
    module.functions().forEach(function -> offerCopies(copies, function));
    return copies;
  }

  private Original original(Identity identity) {
    return byIdentity.computeIfAbsent(identity, Original::new);
  }

  /** An OpenMP region belongs to the function that starts last before its directive. */
  private void gatherRegions(Originals of, Copies copies) {
    CodeModule module = of.module();
    NavigableMap<Identity, Original> sorted = new TreeMap<>();
    for (Function region : module.functions()) {
      if (module.outlined().parentOf(region) instanceof Function parent) {
        if (sorted.isEmpty()) {
          sorted.putAll(byIdentity);
        }
        Identity at = of.functions().get(region.index()).orElseThrow();
        var before = sorted.lowerEntry(new Identity(at.file(), at.line(), ""));
        copies.functions[region.index()] =
            before != null && at.line() > 0 && before.getKey().file().equals(at.file())
                ? before.getValue()
                : copies.functions[parent.index()];
      }
    }
  }

  private static void offerCopies(Copies copies, Function function) {
    CodeModule module = copies.module;
    Attribution attribution = module.attribution(function);
    int[] sizes = new int[attribution.size()];
    for (int scope = sizes.length - 1; scope > 0; scope--) {
      sizes[scope] += attribution.instructions(scope);
      sizes[attribution.parent(scope)] -= attribution.instructions(scope);
      if (copies.callees[module.callees().of(function, scope).index()] instanceof Original it) {
        it.offer(module, function, scope, sizes[scope]);
      }
    }
    if (copies.functions[function.index()] instanceof Original it) {
      int size = sizes[0] + attribution.instructions(0);
      if (module.outlined().parentOf(function) != null) {
        it.regions.add(new Copy(module, function, 0, size));
      } else {
        it.offer(module, function, 0, size);
      }
    }
  }

  private static void measure(List<Original> originals) {
    record Work(CodeModule module, Function function, Map<Integer, Measure> measures) {}
    IdentityHashMap<Function, Work> byFunction = new IdentityHashMap<>();
    List<Runnable> sums = new ArrayList<>();
    for (Original original : originals) {
      for (Copy copy : original.measured()) {
        Measure measure = new Measure();
        byFunction
            .computeIfAbsent(copy.function(), it -> new Work(copy.module(), it, new HashMap<>()))
            .measures()
            .put(copy.scope(), measure);
        sums.add(() -> original.measure.add(measure));
      }
    }
    List<Work> work = List.copyOf(byFunction.values());
    Parallel.forEach(
        work.size(),
        i -> MachineMetrics.take(work.get(i).module, work.get(i).function, work.get(i).measures));
    sums.forEach(Runnable::run);
  }

  /**
   * Line tables give some of an inlined call's lines to its caller, so the next function ends it.
   */
  private void findLastLines(List<Original> originals) {
    for (int i = 0; i < originals.size(); i++) {
      Identity it = originals.get(i).identity;
      Measure measure = originals.get(i).measure;
      for (int next = i + 1; next < originals.size(); next++) {
        Identity other = originals.get(next).identity;
        if (!other.file().equals(it.file()) || other.line() > measure.lastLine) {
          break;
        } else if (other.line() > it.line() && !other.name().startsWith(it.name() + "::")) {
          measure.lastLine = other.line() - 1;
        }
      }
      measure.lastLine = Math.max(measure.lastLine, Math.max(it.line(), 0));
      lastLines.merge(it.file(), measure.lastLine, Math::max);
    }
  }

  private void addClasses(List<CodeModule> modules) {
    record Declared(ClassType type, String file) {}
    List<Declared> own = new ArrayList<>();
    for (CodeModule module : modules) {
      for (ClassType type : module.binary().debugInfo().classes().all()) {
        if (type.file() >= 0 && !module.sources().isSystemHeader(type.file())) {
          own.add(new Declared(type, module.sources().name(type.file())));
          lastLines.merge(own.getLast().file, type.line(), Math::max);
        }
      }
    }
    for (Declared it : own) {
      String name = Originals.plain(it.type.name());
      int index =
          builder.type(
              new ProgramClass(
                  name, name, ProgramClass.Kind.CLASS, file(it.file), it.type.line(), 0));
      classes.put(name, index);
      for (ClassType.Base base : it.type.bases()) {
        String baseName = Originals.plain(base.name());
        if (!baseName.equals(name)) { // One instance of a template may derive from another.
          builder.base(index, baseName, baseName, base.virtual());
        }
      }
    }
  }

  private void addFunction(Original original) {
    Identity it = original.identity;
    Measure measure = original.measure;
    int line = Math.max(it.line(), 0);
    int lines = line == 0 ? Metrics.UNKNOWN : measure.lastLine - line + 1;
    int scope = it.name().lastIndexOf("::");
    original.index =
        builder.function(
            new ProgramFunction(
                it.name() + " " + it.file(),
                it.name(),
                original.symbol(),
                it.file().isEmpty() ? -1 : file(it.file()),
                line,
                line == 0 ? 0 : measure.lastLine,
                scope < 0 ? -1 : classes.getOrDefault(it.name().substring(0, scope), -1),
                new Metrics(lines, measure.branches + 1, measure.nesting, measure.operations),
                measure.loops.stream()
                    .distinct()
                    .sorted(Comparator.comparingInt(ProgramFunction.Loop::line))
                    .toList()));
  }

  private int file(String path) {
    return builder.file(
        new ProgramFile(path, lastLines.getOrDefault(path, 0), Sources.isSystemHeader(path)));
  }

  private static int[] indexes(@Nullable Original[] originals) {
    int[] indexes = new int[originals.length];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = originals[i] instanceof Original it ? it.index : -1;
    }
    return indexes;
  }
}
