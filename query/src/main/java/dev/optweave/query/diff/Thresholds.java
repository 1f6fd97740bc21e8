package dev.optweave.query.diff;

import dev.optweave.core.InputException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The percentages below which a change is neither reported nor fails a gate.
 *
 * @param share of a profile that a row must have in one of the runs
 */
public record Thresholds(double size, double cycles, double time, double share) {
  private static final Pattern SETTING =
      Pattern.compile("(size|cycles|time|share)=(\\d{1,6}(?:\\.\\d{1,6})?)%?");

  /** From words such as "time=3,size=20%". */
  static Thresholds parse(@Nullable String text) {
    Map<String, Double> given = new HashMap<>();
    for (String word : text == null ? new String[0] : text.split(",", -1)) {
      Matcher setting = SETTING.matcher(word.strip());
      if (!setting.matches()) {
        throw new InputException(
            "a threshold is size, cycles, time or share with a percentage, such as time=3, not '%s'"
                .formatted(word));
      }
      given.put(setting.group(1), Double.valueOf(setting.group(2)));
    }
    return new Thresholds(
        given.getOrDefault("size", 10.0),
        given.getOrDefault("cycles", 10.0),
        given.getOrDefault("time", 5.0),
        given.getOrDefault("share", 0.0));
  }

  double of(Change change) {
    return change.isMeasured() ? time : change.isEstimated() ? cycles : size;
  }
}
