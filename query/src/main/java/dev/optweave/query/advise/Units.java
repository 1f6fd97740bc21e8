package dev.optweave.query.advise;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the compile commands of a module's functions. It runs none of them. */
final class Units {
  private record Key(int unit, String source) {}

  private final CodeModule code;
  private final @Nullable KeptBuild build;
  private final Map<Key, Unit> known = new ConcurrentHashMap<>();

  Units(CodeModule code) {
    this.code = code;
    build = code.keptBuild();
  }

  Unit of(Function function) {
    CompilationUnit unit = code.attribution(function).unit();
    if (unit == null) {
      return new Unit(code.id(), Family.GCC, null, null, null);
    }
    // gcc's link-time optimization puts all code into units without a source.
    Position start = code.start(function);
    String source =
        unit.name().endsWith("<artificial>") && start.isKnown()
            ? code.sources().name(start.file())
            : unit.name().startsWith("/") ? unit.name() : unit.directory() + "/" + unit.name();
    return known.computeIfAbsent(new Key(unit.index(), source), _ -> unit(unit, source));
  }

  private Unit unit(CompilationUnit unit, String source) {
    KeptUnit kept =
        (build == null ? Stream.<KeptUnit>empty() : build.units().stream())
            .filter(it -> commonTail(it, source) > 0)
            .max(Comparator.comparingInt(it -> commonTail(it, source)))
            .orElse(null);
    String producer = unit.producer();
    List<String> options =
        kept != null
            ? kept.arguments()
            : producer.contains(" -") ? List.of(producer.split(" ", -1)) : null;
    return new Unit(source, family(producer), options, build, kept);
  }

  /** The build may have rewritten the start of the paths in the debug information. */
  private static int commonTail(KeptUnit unit, String source) {
    List<String> one = List.of(unit.source().toString().split("/", -1)).reversed();
    List<String> other = List.of(source.replace("/./", "/").split("/", -1)).reversed();
    int same = 0;
    while (same < Math.min(one.size(), other.size()) && one.get(same).equals(other.get(same))) {
      same++;
    }
    return same;
  }

  private static Family family(String producer) {
    if (producer.contains("Intel(R)")) {
      return producer.contains("Fortran") ? Family.IFX : Family.ICX;
    } else if (producer.matches("(?s)\\s*(NV|nv|PG).*")) {
      return Family.NVIDIA;
    } else if (producer.startsWith("GNU")) {
      return Family.GCC;
    }
    return producer.contains("flang")
        ? Family.FLANG
        : producer.contains("clang") ? Family.CLANG : Family.GCC;
  }
}
