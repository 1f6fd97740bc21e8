package dev.optweave.query.variables;

import dev.optweave.binary.dwarf.Location;
import dev.optweave.binary.dwarf.Span;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.query.where.Locations;
import dev.optweave.query.words.Name;
import dev.optweave.weave.code.CodeModule;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One place that a variable lives in, as the compiler recorded.
 *
 * @param instructions over how many of the instructions in question
 */
public record Residence(Storage storage, String text, int instructions) {
  public enum Storage {
    REGISTER,
    MEMORY,
    CONSTANT,
    COMPUTED,
    PIECES
  }

  /** The places of a variable over ascending rows, the longest stay first. */
  static List<Residence> of(CodeModule code, Variable variable, int[] rows) {
    Map<String, Residence> places = new LinkedHashMap<>();
    BitSet counted = new BitSet();
    for (Span span : variable.spans()) {
      int first = indexFrom(code, rows, span.start());
      int end = Math.max(first, indexFrom(code, rows, span.end()));
      // Spans can overlap, and an instruction counts for the first of them.
      int count = end - first - counted.get(first, end).cardinality();
      if (count > 0) {
        counted.set(first, end);
        // A prologue and an epilogue address the frame in their own way, so look between them.
        long address = code.instructions().address(rows[(first + end) >>> 1]);
        String text = Name.of(Locations.describe(code, span.location(), address)).text();
        places.merge(
            text,
            new Residence(storage(span.location()), text, count),
            (a, b) -> new Residence(a.storage, text, a.instructions + b.instructions));
      }
    }
    return places.values().stream()
        .sorted(Comparator.comparingInt(it -> -it.instructions))
        .toList();
  }

  /** Whether {@link #of} gives any place. */
  static boolean exists(CodeModule code, Variable variable, int[] rows) {
    for (Span span : variable.spans()) {
      if (indexFrom(code, rows, span.start()) < indexFrom(code, rows, span.end())) {
        return true;
      }
    }
    return false;
  }

  private static int indexFrom(CodeModule code, int[] rows, long address) {
    int found = Arrays.binarySearch(rows, code.instructions().firstRowFrom(address));
    return found >= 0 ? found : -found - 1;
  }

  private static Storage storage(Location location) {
    return switch (location) {
      case Location.Register _ -> Storage.REGISTER;
      case Location.Memory _, Location.Frame _, Location.Static _ -> Storage.MEMORY;
      case Location.Constant _ -> Storage.CONSTANT;
      case Location.Computed _ -> Storage.COMPUTED;
      case Location.Pieces _ -> Storage.PIECES;
    };
  }
}
