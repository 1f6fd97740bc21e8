package dev.optweave.profile.ranks;

/**
 * What timers measure.
 *
 * @param unit empty for a count
 */
public record Metric(String name, String unit) {
  public static final String MICROSECONDS = "µs";
  public static final Metric TIME = new Metric("TIME", MICROSECONDS);
}
