package dev.optweave.trace.analysis;

/** Some lengths of time. The least and the most mean nothing while there are none. */
public final class Durations {
  private long count;
  private long sum;
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;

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

  void add(long nanos) {
    count++;
    sum += nanos;
    least = Math.min(least, nanos);
    most = Math.max(most, nanos);
  }
}
