package dev.optweave.binary.flow;

import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.unwind.CallFrames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the function that each part split off by the compiler belongs to. */
final class ColdParts {
  private static final List<String> SUFFIXES = List.of(".cold", ".__part.", ".eh");
  private static final int NONE = -1;
  private static final int SEVERAL = -2;

  private final List<Extent> extents;
  private final boolean[] called;
  private final boolean[] startIsBranchTarget;

  /** The one other extent that jumps into each extent. */
  private final int[] jumpers;

  private ColdParts(Disassembly code) {
    extents = code.extents;
    called = new boolean[extents.size()];
    startIsBranchTarget = new boolean[extents.size()];
    jumpers = new int[extents.size()];
    Arrays.fill(jumpers, NONE);
    for (int extent = 0; extent < extents.size(); extent++) {
      noteExits(code, extent);
    }
  }

  /** For each extent, the one that holds its function's entry, which is mostly itself. */
  static int[] owners(Disassembly code, CallFrames frames) {
    ColdParts parts = new ColdParts(code);
    int[] owners = new int[code.extents.size()];
    Arrays.setAll(owners, extent -> parts.ownerByJumps(extent, frames));
    parts.assignByName(owners);
    int[] proposed = owners.clone();
    for (int extent = 0; extent < owners.length; extent++) {
      if (proposed[proposed[extent]] != proposed[extent]) {
        owners[extent] = extent; // A part has no parts.
      }
    }
    return owners;
  }

  private void noteExits(Disassembly code, int extent) {
    int first = code.firstRows[extent];
    int end = code.firstRows[extent + 1];
    for (int row = first; row < end; row++) {
      int target = code.instructions.targets[row];
      if (target < 0 || (target >= first && target < end)) {
        continue;
      }
      int other = code.extentOf(target);
      if (code.instructions.isCall(row)) {
        called[other] = true;
      } else {
        jumpers[other] = jumpers[other] == NONE || jumpers[other] == extent ? extent : SEVERAL;
        startIsBranchTarget[other] |=
            target == code.firstRows[other] && code.instructions.flow(row) == Flow.CONDITIONAL_JUMP;
      }
    }
  }

  /** Without a name, a part shows by starting with a frame in place or by being branched to. */
  private int ownerByJumps(int index, CallFrames frames) {
    Extent extent = extents.get(index);
    if (extent.origin() != Origin.UNWIND || called[index] || jumpers[index] < 0) {
      return index;
    }
    int frame = frames.indexAt(extent.start());
    boolean isPart = startIsBranchTarget[index] || (frame >= 0 && frames.startsInsideFrame(frame));
    return isPart ? jumpers[index] : index;
  }

  private void assignByName(int[] owners) {
    Map<String, List<Integer>> partsByOwnerName = new HashMap<>();
    for (int index = 0; index < extents.size(); index++) {
      // LLVM also names functions that it outlines and calls "f.cold.1".
      for (Symbol symbol : called[index] ? List.<Symbol>of() : extents.get(index).symbols()) {
        String name = ownerName(symbol.name());
        if (name != null) {
          partsByOwnerName.computeIfAbsent(name, _ -> new ArrayList<>()).add(index);
        }
      }
    }
    for (int index = 0; index < extents.size() && !partsByOwnerName.isEmpty(); index++) {
      for (Symbol symbol : extents.get(index).symbols()) {
        for (int part : partsByOwnerName.getOrDefault(symbol.name(), List.of())) {
          // Static functions of several files can share a name.
          boolean sameFile =
              symbol.binding() != Symbol.Binding.LOCAL
                  || Objects.equals(symbol.file(), extents.get(part).symbols().getFirst().file());
          if (jumpers[part] == index || (sameFile && owners[part] == part)) {
            owners[part] = index;
          }
        }
      }
    }
  }

  /** The symbol of the function that a part is named after, or null if it names no part. */
  static @Nullable String ownerName(String symbol) {
    if (symbol.indexOf('.') < 0) {
      return null;
    }
    for (String suffix : SUFFIXES) {
      int at = symbol.lastIndexOf(suffix);
      if (at > 0 && symbol.substring(at + suffix.length()).chars().noneMatch(Character::isLetter)) {
        return symbol.substring(0, at);
      }
    }
    return null;
  }
}
