package dev.optweave.weave.code;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that compilers make of OpenMP regions, and the function each was taken from. */
public final class OutlinedRegions {
  /** What gcc (also for automatic parallelization), clang, flang and Intel add to the name. */
  private static final Pattern MARK =
      Pattern.compile(
          "\\._omp_(cpy)?fn\\.|\\._loopfn\\.|\\.omp_outlined|\\.omp_task_entry|\\.\\.omp_par|\\.DIR\\.OMP\\.");

  private final CodeModule module;
  private final Map<Integer, Function> parents = new HashMap<>();
  private final Map<Integer, List<Function>> regions = new HashMap<>();

  OutlinedRegions(CodeModule module) {
    this.module = module;
    for (Function function : module.functions()) {
      if (isOutlined(function) && find(function) instanceof Function parent) {
        parents.put(function.index(), parent);
        regions.computeIfAbsent(parent.index(), _ -> new ArrayList<>()).add(function);
      }
    }
  }

  public @Nullable Function parentOf(Function function) {
    return parents.get(function.index());
  }

  public List<Function> regionsOf(Function function) {
    return regions.getOrDefault(function.index(), List.of());
  }

  public static boolean isOutlined(Function function) {
    return function.symbol().indexOf('.') >= 0 && MARK.matcher(function.symbol()).find();
  }

  /**
   * By name; if the parent was inlined or renamed, the function that holds the directive's line.
   */
  private @Nullable Function find(Function region) {
    Attribution own = module.attribution(region);
    Matcher mark = MARK.matcher(region.symbol());
    String name = mark.find() ? region.symbol().substring(0, mark.start()) : "";
    List<Function> named = module.names().withSymbol(name);
    for (Function candidate : named) {
      if (named.size() == 1 || isInUnit(candidate, own.unit())) {
        return candidate;
      }
    }
    Position directive = own.position(region.entryRow());
    Function nearest = null;
    int nearestLine = 0;
    for (int index : module.fileIndex().of(directive.file()).functions()) {
      Function candidate = module.functions().get(index);
      Attribution attribution = module.attribution(candidate);
      for (int scope = 0; scope < attribution.size() && !isOutlined(candidate); scope++) {
        Position start = attribution.declared(scope);
        if (start.file() == directive.file()
            && start.line() > nearestLine
            && start.line() <= directive.line()
            && isInUnit(candidate, own.unit())) {
          nearest = candidate;
          nearestLine = start.line();
        }
      }
    }
    return nearest;
  }

  private boolean isInUnit(Function function, @Nullable CompilationUnit unit) {
    return unit != null && unit.equals(module.attribution(function).unit());
  }
}
