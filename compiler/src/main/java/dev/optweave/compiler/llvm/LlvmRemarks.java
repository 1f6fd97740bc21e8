package dev.optweave.compiler.llvm;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Turns LLVM's records, in their order, into remarks. */
final class LlvmRemarks {
  private static final String VECTORIZER = "loop-vectorize";

  private final RemarkSink sink;

  /** The vectorizer gives its reasons first, at any line, and then its verdict at the loop. */
  private final List<Document> reasons = new ArrayList<>();

  LlvmRemarks(RemarkSink sink) {
    this.sink = sink;
  }

  /** Most of a file is statistics and attempts on single instructions. */
  static boolean wants(String kind, String pass, String name) {
    return switch (pass) {
      case "asm-printer",
          "prologepilog",
          "gvn",
          "size-info",
          "annotation-remarks",
          "stack-frame-layout",
          "sdagisel",
          "machine-scheduler" ->
          false;
      case "regalloc" -> name.startsWith("Loop");
      case "slp-vectorizer" -> kind.equals("Passed") || name.endsWith("NotBeneficial");
      default -> true;
    };
  }

  void accept(Document document) {
    String pass = document.origin().pass();
    if (!reasons.isEmpty()
        && !(pass.equals(VECTORIZER)
            && Objects.equals(document.origin().symbol(), reasons.getFirst().origin().symbol()))) {
      finish();
    }
    if (pass.equals(VECTORIZER)) {
      acceptVectorizer(document);
    } else if (pass.equals("regalloc")
        && !document.text().contains("spills")
        && !document.text().contains("reloads")) {
      sink.drop(1);
    } else {
      sink.add(remark(document));
    }
  }

  /** Reasons that no verdict followed stay where they were given. */
  void finish() {
    for (Document reason : reasons) {
      sink.add(
          isRefusal(reason)
              ? refusal(reason.origin(), reason, LlvmCauses.ofLoop(reason))
              : note(reason));
    }
    reasons.clear();
  }

  private void acceptVectorizer(Document document) {
    if (document.name().startsWith("Interleaving") && !document.kind().equals("Passed")) {
      sink.add(
          new Draft(document.origin(), Topic.UNROLLING, Outcome.REFUSED, document.text())
              .because(LlvmCauses.ofLoop(document)));
    } else if (document.kind().startsWith("Analysis")) {
      reasons.add(document);
    } else if (document.name().equals("Vectorized")) {
      sink.add(
          new Draft(document.origin(), Topic.VECTORIZATION, Outcome.DONE, document.text())
              .with(Detail.LANES, document.number("VectorizationFactor"))
              .with(Detail.INTERLEAVE, document.number("InterleaveCount")));
      reasons.forEach(reason -> sink.add(note(reason)));
      reasons.clear();
    } else if (document.name().equals("Interleaved")) {
      refuse(document.origin());
      sink.add(
          new Draft(document.origin(), Topic.UNROLLING, Outcome.DONE, document.text())
              .with(Detail.INTERLEAVE, document.number("InterleaveCount")));
    } else {
      if (document.name().equals("MissedDetails") && !reasons.isEmpty()) {
        sink.drop(1);
      } else {
        reasons.add(document);
      }
      refuse(document.origin());
    }
  }

  /** A vague reason is a consequence of the most telling one, and takes its cause. */
  private void refuse(Origin loop) {
    reasons.sort(Comparator.comparingInt(LlvmCauses::vagueness));
    for (Document reason : reasons) {
      Document telling = LlvmCauses.vagueness(reason) > 0 ? reasons.getFirst() : reason;
      sink.add(
          refusal(
              loop.site().line() > 0 ? loop : reason.origin(), reason, LlvmCauses.ofLoop(telling)));
    }
    reasons.clear();
  }

  private static boolean isRefusal(Document reason) {
    return reason.text().contains("not vectorized") || reason.name().endsWith("NotBeneficial");
  }

  private static Draft refusal(Origin loop, Document reason, Cause cause) {
    return new Draft(loop, Topic.VECTORIZATION, Outcome.REFUSED, reason.text())
        .because(cause)
        .blaming(reason.origin().site());
  }

  private static Draft note(Document reason) {
    return new Draft(reason.origin(), Topic.VECTORIZATION, Outcome.NOTE, reason.text());
  }

  private static Draft remark(Document document) {
    Topic topic = topic(document);
    Outcome outcome = outcome(document, topic);
    String text = document.text();
    if (topic == Topic.INLINING && text.contains(" at callsite ")) {
      text = text.substring(0, text.lastIndexOf(" at callsite "));
    }
    Draft draft = new Draft(document.origin(), topic, outcome, text);
    if (topic == Topic.INLINING) {
      draft.calling(document.arguments().get("Callee"));
    }
    if (outcome == Outcome.REFUSED) {
      return draft.because(
          topic == Topic.INLINING ? LlvmCauses.ofCall(document) : LlvmCauses.ofLoop(document));
    }
    return outcome == Outcome.DONE ? withDetails(draft, document) : draft;
  }

  private static Draft withDetails(Draft draft, Document document) {
    String text = document.text();
    long copies = document.number("UnrollCount");
    return switch (document.origin().pass()) {
      case "loop-unroll" ->
          draft
              .with(Detail.UNROLL, copies)
              .withIf(document.name().equals("FullyUnrolled"), Detail.FULLY_UNROLLED)
              .withIf(document.name().equals("Peeled"), Detail.PEELED);
      case "loop-unroll-and-jam" -> draft.with(Detail.UNROLL_AND_JAM, copies);
      case "loop-idiom" ->
          draft
              .withIf(text.contains("memset"), Detail.MEMSET)
              .withIf(text.contains("memcpy") || text.contains("memmove"), Detail.MEMCPY);
      case "loop-distribute" -> draft.with(Detail.FISSION);
      case "loop-fusion" -> draft.with(Detail.FUSION);
      case "loop-interchange" -> draft.with(Detail.INTERCHANGE);
      case "loop-versioning-licm" -> draft.with(Detail.ALIAS_VERSIONED);
      default -> draft;
    };
  }

  private static Outcome outcome(Document document, Topic topic) {
    if (topic == Topic.OTHER && !document.kind().equals("Passed")) {
      return Outcome.NOTE;
    }
    return switch (document.kind()) {
      case "Passed" -> document.name().equals("DontUnroll") ? Outcome.REFUSED : Outcome.DONE;
      case "Missed", "Failure" -> Outcome.REFUSED;
      default -> LlvmCauses.explainsRefusal(document) ? Outcome.REFUSED : Outcome.NOTE;
    };
  }

  private static Topic topic(Document document) {
    String pass = document.origin().pass();
    return switch (pass) {
      case "inline",
          "always-inline",
          "partial-inlining",
          "sample-profile-inline",
          "module-inline" ->
          Topic.INLINING;
      case "slp-vectorizer" -> Topic.SLP;
      case "loop-unroll", "TTI" -> Topic.UNROLLING;
      case "licm", "loop-versioning-licm", "simple-loop-unswitch", "machinelicm" -> Topic.HOISTING;
      case "loop-distribute",
          "loop-fusion",
          "loop-interchange",
          "loop-unroll-and-jam",
          "loop-flatten" ->
          Topic.LOOP_NEST;
      case "loop-idiom", "loop-delete" -> Topic.IDIOM;
      case "loop-data-prefetch" -> Topic.PREFETCHING;
      case "pipeliner" -> Topic.PIPELINING;
      case "openmp-opt" -> Topic.PARALLELIZATION;
      case "transform-warning" -> requested(document.name());
      default -> pass.startsWith("polly") ? Topic.LOOP_NEST : Topic.OTHER;
    };
  }

  /** The topic of a pragma that the optimizer could not follow. */
  private static Topic requested(String name) {
    return switch (name) {
      case "FailedRequestedVectorization" -> Topic.VECTORIZATION;
      case "FailedRequestedUnrolling", "FailedRequestedInterleaving" -> Topic.UNROLLING;
      default -> Topic.LOOP_NEST;
    };
  }
}
