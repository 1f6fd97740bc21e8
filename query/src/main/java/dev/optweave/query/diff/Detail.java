package dev.optweave.query.diff;

import dev.optweave.core.names.Names;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change of a row.
 *
 * @param percent how much a measure grew, or with a minus shrank; null if it was 0 or is no measure
 * @param callees those that a change of inlining or of calls is about
 * @param copies how many copies of a loop changed so
 * @param gate null unless a gate asks for this kind of change
 */
public record Detail(
    Change change,
    Change.Effect effect,
    String text,
    @Nullable Quote remark,
    @Nullable Double percent,
    List<String> callees,
    int copies,
    @Nullable Ruling gate) {
  /**
   * What a compiler recorded.
   *
   * @param meaning the cause of a refusal in plain words, inferred from the text
   */
  public record Quote(Side build, String text, @Nullable String meaning) {}

  public enum Side {
    OLD,
    NEW;

    static Side of(boolean isOld) {
      return isOld ? OLD : NEW;
    }
  }

  public enum Ruling {
    FAILS,
    ACCEPTED
  }

  static Detail of(Change change, String text, @Nullable Quote remark) {
    return new Detail(change, change.effect(), text, remark, null, List.of(), 1, null);
  }

  static Detail ofMeasure(Change change, String text, double old, double now) {
    return new Detail(
        change, change.effect(), text, null, Amounts.percent(old, now), List.of(), 1, null);
  }

  /** The text is the lead and the first few callees. */
  static Detail ofCallees(
      Change change, String lead, Collection<String> callees, @Nullable Quote remark) {
    List<String> names = callees.stream().distinct().toList();
    String more = names.size() > 3 ? " and " + (names.size() - 3) + " more" : "";
    String text =
        names.stream()
            .limit(3)
            .map(Detail::shortName)
            .collect(Collectors.joining(", ", lead + " ", more));
    return new Detail(change, change.effect(), text, remark, null, names, 1, null);
  }

  /** With only the class or namespace that is nearest to it. */
  static String shortName(String qualified) {
    int start = qualified.lastIndexOf("::", qualified.lastIndexOf("::") - 1);
    return Names.elide(qualified.substring(start < 0 ? 0 : start + 2).strip(), 60);
  }

  /** With the same change of another copy. */
  Detail and(Detail other) {
    Detail worst =
        other.percent != null && percent != null && Math.abs(other.percent) > Math.abs(percent)
            ? other
            : this;
    return new Detail(
        change,
        effect,
        worst.text,
        remark != null ? remark : other.remark,
        worst.percent,
        Stream.concat(callees.stream(), other.callees.stream()).distinct().toList(),
        copies + other.copies,
        gate);
  }

  Detail ruled(@Nullable Ruling ruling) {
    return new Detail(change, effect, text, remark, percent, callees, copies, ruling);
  }
}
