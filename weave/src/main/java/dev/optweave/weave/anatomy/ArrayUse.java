package dev.optweave.weave.anatomy;

import dev.optweave.binary.induction.Evolution.Reference;
import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a loop goes through one array.
 *
 * @param name of the variable or symbol that its address comes from, if one was found
 * @param strideBytes from one source iteration to the next, or 0 where that isn't constant
 * @param prefetch the cache that it is prefetched into
 */
public record ArrayUse(
    @Nullable String name,
    Stream.Pattern pattern,
    long strideBytes,
    boolean reads,
    boolean writes,
    @Nullable String prefetch,
    List<Integer> rows) {

  private record Key(Object array, Object movement) {}

  /** The rows of a stencil are streams of one array, and are joined here. */
  static List<ArrayUse> of(Surroundings around, Shape shape, int iterations) {
    Map<Key, ArrayUse> uses = new LinkedHashMap<>();
    List<Stream> streams =
        shape.streams().stream()
            .filter(it -> it.pattern() != Stream.Pattern.INVARIANT && !isJumpTable(around, it))
            .toList();
    List<ArrayNames.Array> arrays = streams.stream().map(around.arrayNames.get()::of).toList();
    Map<Key, Long> covered = new HashMap<>();
    for (int i = 0; i < streams.size(); i++) {
      covered.merge(
          new Key(arrays.get(i), streams.get(i).stride()),
          streams.get(i).coveredBytes(),
          Long::sum);
    }
    for (int i = 0; i < streams.size(); i++) {
      Stream stream = streams.get(i);
      String name = arrays.get(i).name();
      // An unrolled loop can keep a register for each of an array's neighbouring pieces.
      long stride = Math.abs(stream.stride().amount());
      boolean fills =
          name != null
              && iterations > 1
              && stride > 0
              && covered.getOrDefault(new Key(arrays.get(i), stream.stride()), 0L) == stride;
      Stream.Pattern pattern = fills ? Stream.Pattern.UNIT : stream.pattern();
      List<Reference> all = stream.references();
      ArrayUse use =
          new ArrayUse(
              name,
              pattern,
              iterations == 0 ? 0 : stream.stride().amount() / iterations,
              all.stream().anyMatch(it -> it.access().reads()),
              stream.writes(),
              all.stream()
                  .filter(it -> it.operation().category() == Operation.Category.PREFETCH)
                  .findFirst()
                  .map(it -> cache(around, it.row()))
                  .orElse(null),
              all.stream().map(Reference::row).sorted().toList());
      uses.merge(new Key(name == null ? uses.size() : name, pattern), use, ArrayUse::and);
    }
    return withPrefetches(new ArrayList<>(uses.values()));
  }

  private static boolean isJumpTable(Surroundings around, Stream stream) {
    int row = stream.references().getLast().row();
    int last = around.blocks.lastRow(around.blocks.blockOf(row));
    return stream.pattern() != Stream.Pattern.UNIT
        && last - row <= 3
        && around.module.instructions().flow(last) == Flow.INDIRECT_JUMP;
  }

  /** A prefetch runs far ahead and covers no bytes, so it makes a stream of its own. */
  private static List<ArrayUse> withPrefetches(List<ArrayUse> uses) {
    for (ArrayUse ahead : List.copyOf(uses)) {
      for (int i = 0; i < uses.size() && !ahead.reads && !ahead.writes && ahead.name != null; i++) {
        ArrayUse use = uses.get(i);
        if (ahead.name.equals(use.name) && (use.reads || use.writes)) {
          uses.set(i, use.and(ahead));
          uses.remove(ahead);
          break;
        }
      }
    }
    return uses;
  }

  private ArrayUse and(ArrayUse other) {
    List<Integer> both = new ArrayList<>(rows);
    both.addAll(other.rows);
    both.sort(null);
    return new ArrayUse(
        name,
        pattern,
        strideBytes,
        reads || other.reads,
        writes || other.writes,
        prefetch == null ? other.prefetch : prefetch,
        both);
  }

  /** x86 names the level in the mnemonic (t0 is L1), AArch64 in the first operand (pldl2keep). */
  private static String cache(Surroundings around, int row) {
    InstructionText text = around.module.print(new int[] {row}, Syntax.ATT).getFirst();
    String words = text.mnemonic() + " " + text.operands().getFirst().text();
    if (words.startsWith("prefetchnta") || words.contains("strm")) {
      return "L1, non-temporal";
    } else if (words.startsWith("prefetcht1") || words.matches("prf.* p..l2.*")) {
      return "L2";
    } else if (words.startsWith("prefetcht2") || words.matches("prf.* p..l3.*")) {
      return "L3";
    }
    return words.startsWith("pr") ? "L1" : "unknown";
  }
}
