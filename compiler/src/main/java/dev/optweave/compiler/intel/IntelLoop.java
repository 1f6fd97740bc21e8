package dev.optweave.compiler.intel;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One copy of a loop in a report. Its remarks are read together, as some only add to others. */
final class IntelLoop {
  private record Line(int number, String text) {}

  private static final int MOST_LINES = 10_000;
  private static final int LANES = 15305;
  private static final int INTERLEAVE = 15399;
  private static final int DEPENDENCE = 15346;
  private static final int MULTIVERSIONED = 25228;
  private static final Pattern SIDE_COPY =
      Pattern.compile("Remainder|Peel|Alternate Alignment|Multiversioned v[2-9]");
  private static final Pattern LAST_NUMBER = Pattern.compile("(?<!\\d)(\\d{1,18})\\D*+$");
  private static final Pattern BETWEEN =
      Pattern.compile(
          "assumed \\w++ dependence between \\W*+([\\w.%]++).{0,4096}? and \\W*+([\\w.%]++)");
  private static final CauseTable CAUSES =
      new CauseTable()
          .add(Cause.REDUCTION_ORDER, "precise fp model|floating point induction")
          .add(Cause.CALL, "function call|a call|math function|svml|setjmp|destructors")
          .add(Cause.ALIASING, "multiversioning")
          .add(
              Cause.DEPENDENCE,
              "dependence|recurrent|live-out|reduction|assignment to a scalar|scalar assignment")
          .add(
              Cause.COST_MODEL,
              "inefficient|cost model|insufficient computational work|too large|complexity limits|compile time")
          .add(
              Cause.CONTROL_FLOW,
              "exit|control flow|condition|switch|goto|search loop|inner loop|outer loop|top test|exception|imperfect")
          .add(
              Cause.TRIP_COUNT,
              "trip count|iteration|control variable|uncountable|canonical|nonstandard")
          .add(Cause.ACCESS_PATTERN, "subscript|dereference|stride|aligned|volatile");

  private final Origin origin;
  private final List<Line> lines = new ArrayList<>();
  private boolean isRemainder;
  private long dropped;

  IntelLoop(Origin origin, boolean isInRemainder) {
    this.origin = origin;
    isRemainder = isInRemainder;
  }

  boolean isRemainder() {
    return isRemainder;
  }

  void label(String text) {
    isRemainder |= SIDE_COPY.matcher(text).find();
  }

  void add(int number, String text) {
    if (lines.size() < MOST_LINES) {
      lines.add(new Line(number, text));
    } else {
      dropped++;
    }
  }

  void end(RemarkSink sink) {
    for (Line line : lines) {
      if (remark(line) instanceof Draft draft) {
        sink.add(
            draft.withIf(
                isRemainder || line.text.toLowerCase(Locale.ROOT).startsWith("remainder"),
                Detail.REMAINDER));
      } else {
        dropped++;
      }
    }
    sink.drop(dropped);
  }

  /** The wording varies between versions, so numbers decide where they are known. */
  private @Nullable Draft remark(Line line) {
    return switch (line.number) {
      case 15300, 15301, 15439, 15440 -> vectorized(line);
      case DEPENDENCE -> refused(line, Topic.VECTORIZATION);
      case 15478 -> draft(line, Topic.VECTORIZATION, Outcome.NOTE);
      case 15382 -> draft(line, Topic.VECTORIZATION, Outcome.NOTE).because(Cause.CALL);
      case 15570, 25015 ->
          draft(line, Topic.OTHER, Outcome.NOTE)
              .with(Detail.ESTIMATED_TRIP_COUNT, lastNumber(line));
      case MULTIVERSIONED ->
          draft(line, Topic.VECTORIZATION, Outcome.NOTE).with(Detail.ALIAS_VERSIONED);
      case 25436 ->
          done(line, Topic.UNROLLING)
              .with(Detail.FULLY_UNROLLED)
              .with(Detail.UNROLL, lastNumber(line));
      case 25438, 25439 -> done(line, Topic.UNROLLING).with(Detail.UNROLL, lastNumber(line));
      case 25426, 25427 ->
          done(line, Topic.LOOP_NEST)
              .withIf(line.number == 25426, Detail.FISSION)
              .with(Detail.FISSION, lastNumber(line));
      case 25045, 25046 -> done(line, Topic.LOOP_NEST).with(Detail.FUSION);
      case 25444 -> done(line, Topic.LOOP_NEST).with(Detail.INTERCHANGE);
      case 25442, 25566 -> done(line, Topic.LOOP_NEST).with(Detail.TILE_SIZE, lastNumber(line));
      case 25440, 25540 ->
          done(line, Topic.LOOP_NEST).with(Detail.UNROLL_AND_JAM, lastNumber(line));
      case 25420, 25567 -> done(line, Topic.LOOP_NEST);
      case 25452 -> draft(line, Topic.LOOP_NEST, Outcome.NOTE).because(Cause.ACCESS_PATTERN);
      case 25399 -> done(line, Topic.IDIOM).with(Detail.MEMCPY);
      case 25408 -> done(line, Topic.IDIOM).with(Detail.MEMSET);
      case 25018, 25019 -> done(line, Topic.PREFETCHING);
      case 16200, 16201, 17109, 30000, 30008, 30017 -> done(line, Topic.PARALLELIZATION);
      default -> byWords(line);
    };
  }

  private @Nullable Draft byWords(Line line) {
    String text = line.text.toLowerCase(Locale.ROOT);
    if (text.contains("not vectorized")) {
      return refused(line, Topic.VECTORIZATION);
    } else if (text.contains("was vectorized")) {
      return vectorized(line);
    } else if (text.contains("not parallelized") || text.startsWith("parallel dependence")) {
      return refused(line, Topic.PARALLELIZATION);
    } else if (text.contains("interchange not done") || text.contains("not fused")) {
      return refused(line, Topic.LOOP_NEST);
    } else if (text.contains("hoisted") || text.contains("sinked")) {
      return done(line, Topic.HOISTING);
    } else if (text.contains("memset generated") || text.contains("memcpy generated")) {
      return done(line, Topic.IDIOM).with(text.contains("memset") ? Detail.MEMSET : Detail.MEMCPY);
    }
    // The rest of the vectorizer's remarks are statistics, one for each access and cost.
    return line.number / 1000 == 15 ? null : draft(line, Topic.OTHER, Outcome.NOTE);
  }

  private Draft vectorized(Line line) {
    return done(line, Topic.VECTORIZATION)
        .with(Detail.LANES, numberOf(LANES))
        .with(Detail.INTERLEAVE, numberOf(INTERLEAVE));
  }

  private Draft refused(Line line, Topic topic) {
    Cause cause = CAUSES.of(line.text);
    return draft(line, topic, Outcome.REFUSED)
        .because(cause == Cause.DEPENDENCE && isBetweenTwoNames() ? Cause.ALIASING : cause);
  }

  /** A dependence that is assumed between different variables means that they may overlap. */
  private boolean isBetweenTwoNames() {
    List<Matcher> pairs =
        lines.stream().map(line -> BETWEEN.matcher(line.text)).filter(Matcher::find).toList();
    return !pairs.isEmpty()
        && pairs.stream().noneMatch(pair -> pair.group(1).equals(pair.group(2)));
  }

  private Draft done(Line line, Topic topic) {
    return draft(line, topic, Outcome.DONE);
  }

  private Draft draft(Line line, Topic topic, Outcome outcome) {
    String pass = line.number == 0 ? origin.pass() : "#" + line.number;
    return new Draft(
        new Origin(pass, origin.symbol(), origin.site(), origin.inlinedAt()),
        topic,
        outcome,
        line.text);
  }

  private long numberOf(int remark) {
    return lines.stream()
        .filter(line -> line.number == remark)
        .mapToLong(IntelLoop::lastNumber)
        .findFirst()
        .orElse(-1);
  }

  private static long lastNumber(Line line) {
    Matcher number = LAST_NUMBER.matcher(line.text);
    return number.find() ? Long.parseLong(number.group(1)) : -1;
  }
}
