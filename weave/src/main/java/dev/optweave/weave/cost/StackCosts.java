package dev.optweave.weave.cost;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The call stacks that cost anything, as a tree in preorder. A stack is its caller's stack and one
 * more of the profile's frames.
 */
public final class StackCosts {
  private final int events;
  private final int[] callers;
  private final int[] frames;
  private final int[] subtreeEnds;
  private final Amounts self;
  private final Amounts total;

  /** Samples and weight by stack and event. */
  static final class Amounts {
    private final long[][] samples;
    private final long[][] weights;

    Amounts(int events, int stacks) {
      samples = new long[events][stacks];
      weights = new long[events][stacks];
    }

    void add(int event, int stack, long count, long weight) {
      samples[event][stack] += count;
      weights[event][stack] += weight;
    }

    private void add(int stack, Amounts other, int from) {
      for (int event = 0; event < samples.length; event++) {
        add(event, stack, other.samples[event][from], other.weights[event][from]);
      }
    }

    private boolean hasAny(int stack) {
      for (long[] counts : samples) {
        if (counts[stack] != 0) {
          return true;
        }
      }
      return false;
    }
  }

  /** Takes stacks in which each comes after its caller's, which is -1 for an outermost frame. */
  StackCosts(int count, IntUnaryOperator callerOf, IntUnaryOperator frameOf, Amounts amounts) {
    events = amounts.samples.length;
    int[] sizes = new int[count];
    int kept = 0;
    for (int stack = count - 1; stack >= 0; stack--) {
      if (sizes[stack] > 0 || amounts.hasAny(stack)) {
        sizes[stack]++;
        kept++;
        int caller = callerOf.applyAsInt(stack);
        if (caller >= 0) {
          sizes[caller] += sizes[stack];
        }
      }
    }
    callers = new int[kept];
    frames = new int[kept];
    subtreeEnds = new int[kept];
    self = new Amounts(events, kept);
    total = new Amounts(events, kept);
    int[] numbers = new int[count];
    int nextRoot = 0;
    for (int stack = 0; stack < count; stack++) {
      if (sizes[stack] > 0) {
        int from = callerOf.applyAsInt(stack);
        int caller = from < 0 ? -1 : numbers[from];
        int at = caller < 0 ? nextRoot : subtreeEnds[caller];
        if (caller < 0) {
          nextRoot += sizes[stack];
        } else {
          subtreeEnds[caller] += sizes[stack];
        }
        numbers[stack] = at;
        callers[at] = caller;
        frames[at] = frameOf.applyAsInt(stack);
        subtreeEnds[at] = at + 1;
        self.add(at, amounts, stack);
      }
    }
    for (int stack = kept - 1; stack >= 0; stack--) {
      total.add(stack, self, stack);
      if (callers[stack] >= 0) {
        total.add(callers[stack], total, stack);
      }
    }
  }

  public int size() {
    return frames.length;
  }

  /** The stack without its innermost frame, or -1. */
  public int caller(int stack) {
    return callers[stack];
  }

  /** The innermost frame, as the profile numbers it. */
  public int frame(int stack) {
    return frames[stack];
  }

  /** Of the samples that have exactly this stack. */
  public long samples(int stack, int event) {
    return self.samples[event][stack];
  }

  public long weight(int stack, int event) {
    return self.weights[event][stack];
  }

  public boolean isSampled(int stack) {
    return self.hasAny(stack);
  }

  boolean hasCallers() {
    return Arrays.stream(callers).anyMatch(caller -> caller >= 0);
  }

  int events() {
    return events;
  }

  int subtreeEnd(int stack) {
    return subtreeEnds[stack];
  }

  void addSelf(int stack, Cost cost) {
    for (int event = 0; event < events; event++) {
      cost.addSelf(event, self.samples[event][stack], self.weights[event][stack]);
    }
  }

  void addTotal(int stack, Cost cost) {
    for (int event = 0; event < events; event++) {
      cost.addTotal(event, total.samples[event][stack], total.weights[event][stack]);
    }
  }
}
