package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The vectorizer's work on one loop. It makes an attempt for each vector size, best first, and
 * reports the failure of the last, which is often only that no such small vector exists. So the
 * cause is taken from the first attempt. Attempts after a success are about the epilogue.
 */
final class LoopAnalysis {
  private static final String NOT_VECTORIZED = "not vectorized";
  private static final String BARE_REFUSAL = "couldn't vectorize loop";
  private static final String IN_ORDER = "using an in-order (fold-left) reduction";
  private static final String DISTANCE = "dependence distance  = ";
  private static final List<String> NOTES =
      List.of(
          "*****",
          IN_ORDER,
          "vectorization factor = ",
          "vectorization_factor = ",
          "Updating vectorization factor to ",
          NOT_VECTORIZED,
          "Analyze phi",
          DISTANCE);

  /** A select is left in place of MIN_EXPR or MAX_EXPR only for floating point. */
  private static final Pattern MIN_OR_MAX =
      Pattern.compile(" (\\S++) [<>]=? (\\S++) \\? (\\1 : \\2|\\2 : \\1);");

  private static final Pattern FLOATING_PHI =
      Pattern.compile("PHI <.*(\\d\\.\\d+(e[+-]\\d+)?|Inf)\\(");

  private final Origin loop;
  private final List<List<Entry>> attempts = new ArrayList<>();
  private final List<Entry> reported = new ArrayList<>();
  private List<Entry> chosen = List.of();
  private boolean isVectorized;

  LoopAnalysis(Origin loop, List<Entry> nested) {
    this.loop = loop;
    List<Entry> attempt = new ArrayList<>();
    Map<String, List<Entry>> byMode = new HashMap<>();
    for (Entry entry : nested) {
      String text = entry.text();
      String mode = text.substring(text.lastIndexOf(' ') + 1);
      if (text.startsWith("***** Choosing vector mode")) {
        chosen = byMode.getOrDefault(mode, chosen);
      } else if (text.startsWith("***** Analysis")) {
        if (text.contains("succeeded")) {
          byMode.putIfAbsent(mode, attempt);
          chosen = chosen.isEmpty() ? attempt : chosen;
        }
        attempts.add(attempt);
        attempt = new ArrayList<>();
      } else {
        attempt.add(entry);
      }
    }
    attempts.add(attempt);
  }

  /** Whether a nested record is worth keeping until its scope ends. */
  static boolean canUse(Entry entry) {
    String text = entry.text();
    return switch (entry.kind()) {
      case SUCCESS, FAILURE -> true;
      case SCOPE -> false;
      case NOTE -> NOTES.stream().anyMatch(text::startsWith) || isLiveSelect(text);
    };
  }

  void addFailure(Entry entry) {
    if (!entry.text().isEmpty()) {
      reported.add(entry);
    }
  }

  boolean hasKnownLength() {
    return last(", niters = ") > 0;
  }

  /** The first success is the main loop's, and any other that of an epilogue. */
  Draft vectorized(Entry entry) {
    Draft draft =
        new Draft(entry.origin(), Topic.VECTORIZATION, Outcome.DONE, entry.text())
            .with(
                Detail.VECTOR_BITS,
                8 * Draft.numberAfter("using ", entry.text().replace("masked ", "")));
    if (isVectorized) {
      return draft.with(Detail.REMAINDER);
    }
    isVectorized = true;
    long updated = last("vectorization factor to ");
    return draft
        .with(Detail.LANES, updated > 0 ? updated : last("vectorization factor = "))
        .with(Detail.TRIP_COUNT, last(", niters = "))
        .withIf(inOrder() != null, Detail.IN_ORDER_REDUCTION);
  }

  /** Why the loop was refused, most telling first; or what spoils its vector code. */
  List<Draft> reasons() {
    if (isVectorized) {
      return inOrder() instanceof Entry note
          ? List.of(
              new Draft(loop, Topic.VECTORIZATION, Outcome.NOTE, note.text())
                  .because(Cause.REDUCTION_ORDER)
                  .with(Detail.IN_ORDER_REDUCTION))
          : List.of();
    }
    if (reported.isEmpty()) {
      return List.of();
    }
    List<Entry> first = attempts.getFirst();
    Entry telling = telling(first);
    List<Entry> reasons = new ArrayList<>();
    if (telling != null) {
      reasons.add(telling);
    }
    reported.stream().filter(entry -> !entry.text().startsWith(BARE_REFUSAL)).forEach(reasons::add);
    attempts.stream()
        .flatMap(List::stream)
        .filter(
            entry -> entry.kind() == Entry.Kind.FAILURE && entry.text().startsWith(NOT_VECTORIZED))
        .forEach(reasons::add);
    if (reasons.isEmpty()) {
      reasons.add(reported.getFirst());
    }
    Cause cause = cause(reasons.getFirst().text(), first);
    Map<String, Draft> distinct = new LinkedHashMap<>();
    for (Entry reason : reasons) {
      Draft draft =
          new Draft(loop, Topic.VECTORIZATION, Outcome.REFUSED, reason.text()).because(cause);
      // The statements that later attempts stumble over are not the ones in the way.
      distinct.putIfAbsent(
          reason.text(), distinct.isEmpty() ? draft.blaming(culprit(first, reason)) : draft);
    }
    return List.copyOf(distinct.values());
  }

  /**
   * What ended the first attempt. gcc empties the record of the decisive failure, and prints its
   * text at the end only if no other attempt followed. Else the records around it have to tell.
   */
  private @Nullable Entry telling(List<Entry> first) {
    if (attempts.size() <= 2) {
      for (Entry entry : reported) {
        if (GccCauses.LOOPS.find(entry.text()) != null) {
          return entry;
        }
      }
    }
    List<Entry> failures =
        first.stream()
            .filter(entry -> entry.kind() == Entry.Kind.FAILURE && !entry.text().isEmpty())
            .toList();
    for (Entry entry : failures.reversed()) {
      if (GccCauses.LOOPS.find(entry.text()) != null && !GccCauses.isPassing(entry.text())) {
        return entry;
      }
    }
    for (Entry entry : first) {
      if (entry.text().startsWith(NOT_VECTORIZED) || isTooShort(entry.text())) {
        return entry;
      }
    }
    // The cheap cost model of -O2 allows no test for overlap, and says so only in the emptied
    // record.
    return !failures.isEmpty()
            && failures.stream().noneMatch(entry -> entry.text().startsWith("bad "))
        ? failures.stream()
            .filter(entry -> entry.text().startsWith("versioning for alias"))
            .findFirst()
            .orElse(null)
        : null;
  }

  private static Cause cause(String text, List<Entry> attempt) {
    if (text.startsWith("bad data dependence")) {
      // Without a known distance, gcc could neither rule out an overlap nor test for it.
      boolean isProven =
          attempt.stream().anyMatch(entry -> Draft.numberAfter(DISTANCE, entry.text()) > 0);
      return isProven ? Cause.DEPENDENCE : Cause.ALIASING;
    }
    Cause cause = GccCauses.LOOPS.of(text);
    return cause == Cause.DEPENDENCE && isFloatingMinOrMax(attempt) ? Cause.REDUCTION_ORDER : cause;
  }

  private static boolean isTooShort(String text) {
    long iterations = Draft.numberAfter(", niters = ", text);
    return iterations > 0 && iterations < Draft.numberAfter("vectorization_factor = ", text);
  }

  private Site culprit(List<Entry> first, Entry reason) {
    for (Entry entry : first.reversed()) {
      if (entry.kind() == Entry.Kind.FAILURE && entry.text().isEmpty()) {
        return entry.origin().inlinedAt().equals(loop.inlinedAt())
            ? entry.origin().site()
            : Site.UNKNOWN;
      }
    }
    return reason.origin().site();
  }

  private static boolean isFloatingMinOrMax(List<Entry> attempt) {
    boolean isFloating =
        attempt.stream().anyMatch(entry -> FLOATING_PHI.matcher(entry.text()).find());
    return attempt.stream().anyMatch(entry -> entry.text().startsWith("Unknown def-use cycle"))
        && attempt.stream()
            .anyMatch(
                entry ->
                    isLiveSelect(entry.text())
                        && (isFloating || MIN_OR_MAX.matcher(entry.text()).find()));
  }

  private static boolean isLiveSelect(String text) {
    return text.startsWith("mark relevant") && text.contains("live 1") && text.contains(" ? ");
  }

  private @Nullable Entry inOrder() {
    return chosen.stream()
        .filter(entry -> entry.text().startsWith(IN_ORDER))
        .findFirst()
        .orElse(null);
  }

  /** The last number that the chosen attempt gave after some words, or -1. */
  private long last(String words) {
    return chosen.reversed().stream()
        .mapToLong(entry -> Draft.numberAfter(words, entry.text()))
        .filter(n -> n >= 0)
        .findFirst()
        .orElse(-1);
  }
}
