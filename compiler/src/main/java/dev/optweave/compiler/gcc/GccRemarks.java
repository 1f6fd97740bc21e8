package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns gcc's top-level records, in their order, into remarks. */
final class GccRemarks {
  private record Loop(Site site, List<Site> inlinedAt) {
    Loop(Origin origin) {
      this(origin.site(), origin.inlinedAt());
    }
  }

  private final RemarkSink sink;
  private @Nullable LoopAnalysis analysis;
  private @Nullable String symbol;
  private long used;

  /** The function's vectorized loops of unknown length: they left a remainder at the same place. */
  private final Set<Loop> withRemainder = new HashSet<>();

  GccRemarks(RemarkSink sink) {
    this.sink = sink;
  }

  void accept(Entry entry, List<Entry> nested) {
    boolean isVectorizer = entry.origin().pass().equals("vect");
    boolean startsLoop = isVectorizer && entry.text().contains("analyze_loop_nest");
    if (startsLoop || !isVectorizer) {
      endAnalysis();
    }
    if (!Objects.equals(symbol, entry.origin().symbol())) {
      symbol = entry.origin().symbol();
      withRemainder.clear();
    }
    if (startsLoop) {
      analysis = new LoopAnalysis(entry.origin(), nested);
    } else if (isVectorizer && entry.kind() == Entry.Kind.FAILURE) {
      analysis(entry).addFailure(entry);
    } else {
      acceptOutcome(entry);
      nested.stream()
          .filter(child -> child.kind() == Entry.Kind.SUCCESS)
          .forEach(this::acceptOutcome);
    }
  }

  /** Returns how many records became remarks. */
  long finish() {
    endAnalysis();
    return used;
  }

  private LoopAnalysis analysis(Entry entry) {
    if (analysis == null) {
      analysis = new LoopAnalysis(entry.origin(), List.of());
    }
    return analysis;
  }

  private void endAnalysis() {
    if (analysis != null) {
      analysis.reasons().forEach(this::add);
      analysis = null;
    }
  }

  private void acceptOutcome(Entry entry) {
    if (entry.text().isEmpty() || entry.origin().site().line() == 0) {
      return;
    }
    if (entry.kind() == Entry.Kind.SUCCESS) {
      add(success(entry));
    } else if (entry.kind() == Entry.Kind.FAILURE && isFinalRefusal(entry)) {
      Topic topic = topic(entry.origin().pass());
      Draft refusal = new Draft(entry.origin(), topic, Outcome.REFUSED, entry.text());
      add(
          topic == Topic.INLINING
              ? refusal
                  .because(
                      GccCauses.INLINING.of(
                          entry.text().substring(entry.text().lastIndexOf(", ") + 1)))
                  .calling(node(entry, 1))
              : refusal.because(GccCauses.LOOPS.of(entry.text())));
    }
  }

  /** What the early inliner leaves is decided later. Other passes' failures are their own notes. */
  private static boolean isFinalRefusal(Entry entry) {
    return switch (entry.origin().pass()) {
      case "inline",
          "ldist",
          "linterchange",
          "unrolljam",
          "graphite",
          "parloops",
          "cunroll",
          "loop2_unroll" ->
          true;
      default -> false;
    };
  }

  private Draft success(Entry entry) {
    Origin origin = entry.origin();
    String text = entry.text();
    if (text.contains("loop vectorized using")) {
      LoopAnalysis loop = analysis(entry);
      if (!loop.hasKnownLength()) {
        withRemainder.add(new Loop(origin));
      }
      return loop.vectorized(entry);

    } else if (text.startsWith("basic block")) {
      return done(entry, Topic.SLP).with(Detail.VECTOR_BITS, 8 * Draft.numberAfter("using ", text));
    }
    Draft draft = done(entry, topic(origin.pass()));
    return switch (origin.pass()) {
      case "einline", "inline" -> draft.calling(node(entry, 0));
      case "vect" ->
          new Draft(origin, Topic.VECTORIZATION, Outcome.NOTE, text)
              .withIf(text.contains("aliasing"), Detail.ALIAS_VERSIONED)
              .withIf(text.contains("peeled"), Detail.PEELED);
      case "loop2_unroll" -> draft.with(Detail.UNROLL, Draft.numberAfter("unrolled ", text) + 1);
      case "cunroll", "cunrolli", "ivcanon" -> unrolled(entry);
      case "ldist" -> distributed(entry);
      case "linterchange" -> draft.with(Detail.INTERCHANGE);
      case "unrolljam" -> draft.with(Detail.UNROLL_AND_JAM, Draft.numberAfter("factor ", text));
      default -> draft;
    };
  }

  /** gcc counts back edges. Only before cunrolli is the test at the top, so that they are equal. */
  private Draft unrolled(Entry entry) {
    String text = entry.text().replaceFirst(" \\(header execution count.*", "");
    Draft draft = new Draft(entry.origin(), Topic.UNROLLING, Outcome.DONE, text);
    if (text.contains("peeled")) {
      return draft.with(Detail.PEELED);
    }
    long backEdges = Math.max(0, Draft.numberAfter("loop with ", text));
    long copies = entry.origin().pass().equals("cunrolli") ? Math.max(1, backEdges) : backEdges + 1;
    return draft
        .with(Detail.FULLY_UNROLLED)
        .with(Detail.UNROLL, copies)
        .withIf(withRemainder.contains(new Loop(entry.origin())), Detail.REMAINDER);
  }

  /** The record doesn't say which library function it calls. */
  private static Draft distributed(Entry entry) {
    long loops = Math.max(0, Draft.numberAfter("split to ", entry.text()));
    long calls = Math.max(0, Draft.numberAfter("loops and ", entry.text()));
    return done(entry, calls > 0 ? Topic.IDIOM : Topic.LOOP_NEST)
        .with(Detail.FISSION, loops + calls > 1 ? loops + calls : 0);
  }

  private static Draft done(Entry entry, Topic topic) {
    return new Draft(entry.origin(), topic, Outcome.DONE, entry.text());
  }

  private static Topic topic(String pass) {
    return switch (pass) {
      case "einline", "inline" -> Topic.INLINING;
      case "cunroll", "cunrolli", "loop2_unroll" -> Topic.UNROLLING;
      case "lim", "unswitch" -> Topic.HOISTING;
      case "ldist", "linterchange", "unrolljam", "graphite", "lsplit", "lversion" ->
          Topic.LOOP_NEST;
      case "parloops", "oaccloops", "omplower", "ompexp", "omp_oacc_kernels_decompose" ->
          Topic.PARALLELIZATION;
      default -> Topic.OTHER;
    };
  }

  private static @Nullable String node(Entry entry, int index) {
    return index < entry.nodes().size() ? entry.nodes().get(index) : null;
  }

  private void add(Draft draft) {
    used++;
    sink.add(draft);
  }
}
