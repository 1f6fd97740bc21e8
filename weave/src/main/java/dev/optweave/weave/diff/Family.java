package dev.optweave.weave.diff;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.Parallel;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.notes.FunctionCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A function with its clones, its split-off parts and its OpenMP regions.
 *
 * @param members the function itself first, if it has code
 * @param code equal for families whose instructions differ only in addresses
 */
public record Family(List<Function> members, String code, long bytes) {
  public Function lead() {
    return members.getFirst();
  }

  /** All but the stubs of the procedure linkage table. */
  static List<Family> of(CodeModule module) {
    record Key(String stem, int unit) {}
    Map<Key, List<Function>> groups = new LinkedHashMap<>();
    for (Function function : module.functions()) {
      if (function.origin() != Origin.PLT) {
        int unit =
            module.attribution(function).unit() instanceof CompilationUnit it ? it.index() : -1;
        groups
            .computeIfAbsent(
                new Key(Identities.stem(function.symbol()), unit), _ -> new ArrayList<>(1))
            .add(function);
      }
    }
    List<List<Function>> all = List.copyOf(groups.values());
    return Parallel.map(all.size(), i -> of(module, all.get(i)));
  }

  private static Family of(CodeModule module, List<Function> members) {
    members.sort(
        Comparator.comparing(OutlinedRegions::isOutlined)
            .thenComparing(it -> it.symbol().indexOf('.') >= 0)
            .thenComparing(Function::symbol));
    return new Family(
        members,
        members.stream()
            .map(it -> new FunctionCode(module, it).fingerprint())
            .sorted()
            .collect(Collectors.joining()),
        members.stream().mapToLong(module.code()::bytes).sum());
  }
}
