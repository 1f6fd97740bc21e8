package dev.optweave.weave.code;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that compilers make of OpenMP regions, and the function each was taken from. */
public final class OutlinedRegions {
  /** What gcc (also for automatic parallelization), clang, flang and Intel add to the name. */
  private static final Pattern MARK =
      Pattern.compile(
          "\\._omp_(cpy)?fn\\.|\\._loopfn\\.|\\.omp_outlined|\\.omp_task_entry|\\.\\.omp_par|\\.DIR\\.OMP\\.|\\.extracted");

  private final CodeModule module;
  private final Map<Integer, Function> parents = new HashMap<>();
  private final Map<Integer, List<Function>> regions = new HashMap<>();

  /** By the origin of the source function that holds the directives, which all its copies share. */
  private final Map<Long, List<Function>> regionsByOrigin = new HashMap<>();

  /** A function (scope 0) or an inlined call that starts a region. */
  private record Host(Function function, int scope) {}

  OutlinedRegions(CodeModule module) {
    this.module = module;
    for (Function function : module.functions()) {
      if (isOutlined(function) && find(function) instanceof Host(Function parent, int scope)) {
        parents.put(function.index(), parent);
        regions.computeIfAbsent(parent.index(), _ -> new ArrayList<>()).add(function);
        Attribution attribution = module.attribution(parent);
        if (attribution.declaration(scope) != null) {
          regionsByOrigin
              .computeIfAbsent(attribution.origin(scope), _ -> new ArrayList<>())
              .add(function);
        }
      }
    }
  }

  /** Of several functions that the region's own was inlined into, this is the first. */
  public @Nullable Function parentOf(Function function) {
    return parents.get(function.index());
  }

  public List<Function> regionsOf(Function function) {
    return regions.getOrDefault(function.index(), List.of());
  }

  public static boolean isOutlined(Function function) {
    return function.symbol().indexOf('.') >= 0 && MARK.matcher(function.symbol()).find();
  }

  /** The regions that some scopes of a function start, with the regions nested in those. */
  public Set<Function> startedBy(Function function, IntPredicate isPicked) {
    if (parents.isEmpty()) {
      return Set.of();
    }
    Set<Function> started = new LinkedHashSet<>();
    if (isPicked.test(0)) {
      started.addAll(regionsOf(function));
      started.addAll(nestedIn(function));
    }
    Attribution attribution = module.attribution(function);
    for (int scope = 0; scope < attribution.size(); scope++) {
      if (isPicked.test(scope)) {
        started.addAll(regionsByOrigin.getOrDefault(attribution.origin(scope), List.of()));
      }
    }
    return started;
  }

  /** The regions whose directive has code in this region, or in one of those. */
  private List<Function> nestedIn(Function region) {
    if (!(parentOf(region) instanceof Function parent)) {
      return List.of();
    }
    List<Function> later = new ArrayList<>(regionsOf(parent));
    later.removeIf(it -> module.start(it).line() <= module.start(region).line());
    later.sort(Comparator.comparingInt(it -> module.start(it).line()));
    List<Function> found = new ArrayList<>(List.of(region));
    for (Function candidate : later) {
      if (found.stream().anyMatch(outer -> hasCodeAt(outer, module.start(candidate)))) {
        found.add(candidate);
      }
    }
    return found.subList(1, found.size());
  }

  private boolean hasCodeAt(Function function, Position line) {
    return function
        .body()
        .rows()
        .mapToObj(module.attribution(function)::position)
        .anyMatch(at -> at.file() == line.file() && at.line() == line.line());
  }

  private @Nullable Host find(Function region) {
    Matcher mark = MARK.matcher(region.symbol());
    String name = mark.find() ? region.symbol().substring(0, mark.start()) : "";
    List<Function> named = module.names().withSymbol(name);
    for (Function candidate : named) {
      if (named.size() == 1 || isInUnit(candidate, module.attribution(region).unit())) {
        return new Host(candidate, 0);
      }
    }
    return findByDeclaration(region, name);
  }

  /** For a parent that was inlined or renamed: a copy by name, else by the directive's line. */
  private @Nullable Host findByDeclaration(Function region, String name) {
    Position directive = module.start(region);
    Host nearest = null;
    int nearestLine = 0;
    for (int index : module.fileIndex().of(directive.file()).functions()) {
      Function candidate = module.functions().get(index);
      if (!isInUnit(candidate, module.attribution(region).unit())) {
        continue;
      }
      Attribution attribution = module.attribution(candidate);
      for (int scope = 0; scope < attribution.size() && !isOutlined(candidate); scope++) {
        if (attribution.declaration(scope) instanceof Declaration declared) {
          if (name.equals(Objects.requireNonNullElse(declared.linkageName(), declared.name()))) {
            return new Host(candidate, scope);
          } else if (declared.file() == directive.file()
              && declared.line() > nearestLine
              && declared.line() <= directive.line()) {
            nearest = new Host(candidate, scope);
            nearestLine = declared.line();
          }
        }
      }
    }
    return nearest;
  }

  private boolean isInUnit(Function function, @Nullable CompilationUnit unit) {
    return unit != null && unit.equals(module.attribution(function).unit());
  }
}
