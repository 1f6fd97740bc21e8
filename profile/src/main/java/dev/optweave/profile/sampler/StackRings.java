package dev.optweave.profile.sampler;

import dev.optweave.core.Cursor;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Restores copies of the stack, of which a sample has only the words that changed. */
final class StackRings {
  private static final int RING_WORDS = 8192;
  private static final int PAGE_WORDS = 256;

  /** Pages are made on first use: most threads touch few, and a program may start very many. */
  private final Map<Long, long[][]> rings = new HashMap<>();

  private final long[] stack = new long[RING_WORDS];

  void forget(long thread) {
    rings.remove(thread);
  }

  /** Reads the runs of changed words. The result holds until the next call. */
  MemorySegment stack(long thread, long top, int words, Cursor in) {
    if (words > RING_WORDS) {
      throw in.error("a stack of " + words + " words");
    }
    long[][] ring = rings.computeIfAbsent(thread, _ -> new long[RING_WORDS / PAGE_WORDS][]);
    while (!in.atEnd()) {
      long first = in.u32();
      for (long word = first, end = first + in.u32(); word < end; word++) {
        int slot = slot(top, word);
        long value = in.u64();
        page(ring, slot)[slot % PAGE_WORDS] = value;
      }
    }
    for (int word = 0; word < words; ) {
      int slot = slot(top, word);
      int count = Math.min(words - word, PAGE_WORDS - slot % PAGE_WORDS);
      if (ring[slot / PAGE_WORDS] instanceof long[] page) {
        System.arraycopy(page, slot % PAGE_WORDS, stack, word, count);
      } else {
        Arrays.fill(stack, word, word + count, 0);
      }
      word += count;
    }
    return MemorySegment.ofArray(stack).asSlice(0, (long) words * Long.BYTES);
  }

  private static int slot(long top, long word) {
    return (int) (((top >>> 3) + word) % RING_WORDS);
  }

  private static long[] page(long[][] ring, int slot) {
    if (ring[slot / PAGE_WORDS] == null) {
      ring[slot / PAGE_WORDS] = new long[PAGE_WORDS];
    }
    return ring[slot / PAGE_WORDS];
  }
}
