package dev.optweave.trace.analysis;

/** Some lengths of time. The least and the most mean nothing while there are none. */
public final class Durations {
  private long count;
  private long sum;
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;

  public Durations() {}

  public Durations(long count, long sumNanos, long leastNanos, long mostNanos) {
    if (count > 0) {
      this.count = count;
      sum = sumNanos;
      least = leastNanos;
      most = mostNanos;
    }
  }

  public long sumNanos() {
    return sum;
  }

  public long count() {
    return count;
  }

  public double meanNanos() {
    return (double) sum / (double) count;
  }

  public long leastNanos() {
    return least;
  }

  public long mostNanos() {
    return most;
  }

  void addAll(Durations others) {
    count += others.count;
    sum += others.sum;
    least = Math.min(least, others.least);
    most = Math.max(most, others.most);
  }

  void add(long nanos) {
    count++;
    sum += nanos;
    least = Math.min(least, nanos);
    most = Math.max(most, nanos);
  }
}
