package dev.optweave.weave.notes;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.Site;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the functions of one build, and finds those that another build described. */
final class Routines {
  private final CodeModule module;
  private final Map<Integer, FunctionCode> codes = new ConcurrentHashMap<>();
  private final Lazy<Map<String, List<Function>>> clones;

  Routines(CodeModule module) {
    this.module = module;
    clones =
        new Lazy<>(
            () ->
                module.functions().stream()
                    .filter(it -> it.symbol().indexOf('.') >= 0)
                    .collect(Collectors.groupingBy(it -> Clones.origin(it.symbol()))));
  }

  FunctionCode code(Function function) {
    return codes.computeIfAbsent(function.index(), _ -> new FunctionCode(module, function));
  }

  Site.Routine describe(Function function) {
    return new Site.Routine(
        function.symbol(), unit(function), namesake(function), code(function).fingerprint());
  }

  boolean isUnchanged(Function function, Site.Routine routine) {
    return code(function).fingerprint().equals(routine.code());
  }

  /** The function and its clones, the likeliest first. */
  List<Function> find(Site.Routine routine) {
    String origin = Clones.origin(routine.symbol());
    List<Function> named =
        Stream.concat(
                module.names().withSymbol(origin).stream(),
                clones.get().getOrDefault(origin, List.of()).stream())
            .distinct()
            .toList();
    List<Function> inUnit =
        named.stream().filter(it -> Objects.equals(unit(it), routine.unit())).toList();
    // Only a function that had its name to itself can be followed to another unit.
    boolean moved =
        inUnit.isEmpty()
            && routine.namesake() == null
            && named.stream().allMatch(it -> namesake(it) == null);
    return (moved ? named : inUnit)
        .stream()
            .sorted(
                Comparator.comparing((Function it) -> !isUnchanged(it, routine))
                    .thenComparing(it -> !it.symbol().equals(routine.symbol()))
                    .thenComparing(it -> !Objects.equals(namesake(it), routine.namesake()))
                    .thenComparingInt(it -> -it.body().size()))
            .toList();
  }

  private @Nullable Integer namesake(Function function) {
    List<Function> named = module.names().withSymbol(function.symbol());
    return named.size() > 1 ? named.indexOf(function) : null;
  }

  private @Nullable String unit(Function function) {
    CompilationUnit unit = module.attribution(function).unit();
    return unit == null ? null : unit.name().substring(unit.name().lastIndexOf('/') + 1);
  }
}
