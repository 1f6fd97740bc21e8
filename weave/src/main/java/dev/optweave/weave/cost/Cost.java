package dev.optweave.weave.cost;

/**
 * What some code cost, for each event of a profile by its index. <i>Self</i> was spent in the code
 * itself. <i>Total</i> adds what was inlined into it, the loops inside it and what it called, and
 * counts a sample once however deep the recursion. Both are weights, in the event's own unit. Where
 * events were counted and not sampled, each is a sample.
 */
public final class Cost {
  private static final int SELF = 0;
  private static final int SELF_SAMPLES = 1;
  private static final int TOTAL = 2;
  private static final int TOTAL_SAMPLES = 3;
  private static final int FIELDS = 4;

  private final long[] values;

  Cost(int events) {
    values = new long[events * FIELDS];
  }

  public long self(int event) {
    return values[event * FIELDS + SELF];
  }

  public long selfSamples(int event) {
    return values[event * FIELDS + SELF_SAMPLES];
  }

  public long total(int event) {
    return values[event * FIELDS + TOTAL];
  }

  public long totalSamples(int event) {
    return values[event * FIELDS + TOTAL_SAMPLES];
  }

  public boolean isZero() {
    for (long value : values) {
      if (value != 0) {
        return false;
      }
    }
    return true;
  }

  /** The sum. Its totals are right only if no sample is in both. */
  public Cost plus(Cost other) {
    Cost sum = copy();
    sum.add(other);
    return sum;
  }

  Cost copy() {
    Cost copy = new Cost(events());
    copy.add(this);
    return copy;
  }

  void subtractTotal(Cost other) {
    for (int event = 0; event < events(); event++) {
      addTotal(event, -other.totalSamples(event), -other.total(event));
    }
  }

  public int events() {
    return values.length / FIELDS;
  }

  void addSelf(int event, long samples, long weight) {
    values[event * FIELDS + SELF] += weight;
    values[event * FIELDS + SELF_SAMPLES] += samples;
  }

  void addTotal(int event, long samples, long weight) {
    values[event * FIELDS + TOTAL] += weight;
    values[event * FIELDS + TOTAL_SAMPLES] += samples;
  }

  void add(Cost other) {
    for (int i = 0; i < values.length; i++) {
      values[i] += other.values[i];
    }
  }
}
