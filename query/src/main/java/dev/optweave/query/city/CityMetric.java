package dev.optweave.query.city;

/**
 * Something that each function has a value of, and that a building can show.
 *
 * @param key links hold it, so it never changes
 * @param noun what a count is of, in the plural; or empty
 * @param change whether it is the new build's or run's value less the old one's
 */
public record CityMetric(
    String key, String label, String meaning, Basis basis, Unit unit, String noun, boolean change) {
  public enum Basis {
    MEASURED,
    SOURCE,
    BINARY
  }

  public enum Unit {
    COUNT,
    NANOSECONDS,
    /** From 0 to 1. */
    SHARE
  }

  static CityMetric count(String key, String label, String meaning, Basis basis, String noun) {
    return new CityMetric(key, label, meaning, basis, Unit.COUNT, noun, false);
  }

  static CityMetric of(String key, String label, String meaning, Basis basis, Unit unit) {
    return new CityMetric(key, label, meaning, basis, unit, "", false);
  }
}
