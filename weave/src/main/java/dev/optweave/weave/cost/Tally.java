package dev.optweave.weave.cost;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds up costs by what frames lie in: functions, lines, loops or any other kind of key. */
final class Tally<K> {
  static final int NONE = -1;
  private static final int[] NO_KEYS = {NONE};

  private final int events;
  private final IntFunction<List<@Nullable K>> keysOf;
  private final int[] @Nullable [] keysByFrame;
  private final Map<K, Integer> numbers = new HashMap<>();
  private final List<K> keys = new ArrayList<>();
  private final List<Cost> costs = new ArrayList<>();

  /** By key, the first stack after those whose total it has been given. */
  private final IntList countedUntil = new IntList();

  /**
   * Starts at zero.
   *
   * @param keysOf all that a frame lies in, asked once. The first, unless null, has it as its own.
   */
  Tally(int events, int frames, IntFunction<List<@Nullable K>> keysOf) {
    this.events = events;
    this.keysOf = keysOf;
    keysByFrame = new int[frames][];
  }

  void add(StackCosts stacks) {
    for (int stack = 0; stack < stacks.size(); stack++) {
      int[] own = keys(stacks.frame(stack));
      if (own[0] != NONE) {
        stacks.addSelf(stack, costs.get(own[0]));
      }
      for (int key : own) {
        if (key != NONE && stack >= countedUntil.get(key)) {
          stacks.addTotal(stack, costs.get(key));
          countedUntil.set(key, stacks.subtreeEnd(stack));
        }
      }
    }
  }

  /** Those that cost anything. */
  Map<K, Cost> result() {
    Map<K, Cost> result = LinkedHashMap.newLinkedHashMap(keys.size());
    for (int key = 0; key < keys.size(); key++) {
      if (!costs.get(key).isZero()) {
        result.put(keys.get(key), costs.get(key));
      }
    }
    return Collections.unmodifiableMap(result);
  }

  Cost cost(int key) {
    return costs.get(key);
  }

  /** The numbers of a frame's keys, each once. There is always a first, which may be none. */
  int[] keys(int frame) {
    int[] known = keysByFrame[frame];
    if (known == null) {
      List<@Nullable K> found = keysOf.apply(frame);
      known = found.isEmpty() ? NO_KEYS : new int[found.size()];
      for (int i = 0; i < found.size(); i++) {
        K key = found.get(i);
        known[i] = key == null || found.indexOf(key) < i ? NONE : number(key);
      }
      keysByFrame[frame] = known;
    }
    return known;
  }

  private int number(K key) {
    Integer known = numbers.putIfAbsent(key, keys.size());
    if (known != null) {
      return known;
    }
    keys.add(key);
    costs.add(new Cost(events));
    countedUntil.add(0);
    return keys.size() - 1;
  }
}
