package dev.optweave.compiler.intel;

import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.TextLines;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a report of -qopt-report: for each routine its nested loops, each with numbered remarks.
 */
public final class IntelReport {
  private static final Pattern START =
      Pattern.compile(
          "(Begin|Global) optimization report for|Begin Inlining Report|LOOP BEGIN|Intel\\(R\\) Advisor can|Register allocation report for");
  private static final Pattern ROUTINE =
      Pattern.compile("(?:Begin|Global) optimization report for\\s*+:\\s*+(.*)");
  private static final Pattern BEGIN = Pattern.compile("(LOOP|OMP [A-Z ]+?) BEGIN(?: at (.*))?");
  private static final Pattern REMARK = Pattern.compile("remark\\s*+(?:#(\\d{1,9}))?:\\s*+(.*)");
  private static final Pattern OPENMP = Pattern.compile("(.*?[(:]\\d.*?):OMP:[^:]*+:\\s*+(.*)");
  private static final String INLINED = " inlined into ";

  private final RemarkSink sink;
  private final InliningReport inlining;
  private final Deque<IntelLoop> open = new ArrayDeque<>();
  private @Nullable String routine;

  private IntelReport(RemarkSink sink) {
    this.sink = sink;
    inlining = new InliningReport(sink);
  }

  public static boolean recognises(String head) {
    return START.matcher(head).find();
  }

  public static void read(TextLines lines, RemarkSink sink) throws IOException {
    IntelReport report = new IntelReport(sink);
    boolean isCut;
    try {
      for (String line; (line = lines.next()) != null; ) {
        report.accept(line);
      }
    } finally {
      isCut = !report.open.isEmpty() || report.inlining.isOpen();
      report.endRoutine();
    }
    if (isCut) {
      throw new EOFException();
    }
  }

  private void accept(String indented) {
    String line = indented.strip();
    if (line.isEmpty() || inlining.accept(indented)) {
      return;
    }
    if (TextLines.match(REMARK, line) instanceof MatchResult match) {
      if (open.peek() instanceof IntelLoop loop) {
        loop.add(match.group(1) == null ? 0 : Integer.parseInt(match.group(1)), match.group(2));
      } else {
        sink.drop(1);
      }
    } else if (TextLines.match(BEGIN, line) instanceof MatchResult match) {
      begin(Objects.requireNonNullElse(match.group(2), ""), match.group(1).equals("LOOP"));
    } else if (line.equals("LOOP END") || (line.startsWith("OMP ") && line.endsWith(" END"))) {
      if (open.poll() instanceof IntelLoop loop) {
        loop.end(sink);
      }
    } else if (line.startsWith("<") && open.peek() instanceof IntelLoop loop) {
      loop.label(line);
    } else if (TextLines.match(ROUTINE, line) instanceof MatchResult match) {
      endRoutine();
      routine = match.group(1);
    } else if (line.contains(":OMP:")
        && TextLines.match(OPENMP, line) instanceof MatchResult match) {
      sink.add(
          new Draft(
              new Origin("openmp", routine, Places.parse(match.group(1)), List.of()),
              Topic.PARALLELIZATION,
              Outcome.DONE,
              match.group(2)));
    }
  }

  /** Classic compilers name the outermost call that a loop was inlined through, and no other. */
  private void begin(String place, boolean isLoop) {
    int inlined = place.indexOf(INLINED);
    List<Site> chain =
        inlined < 0
            ? List.of()
            : List.of(Places.parse(place.substring(inlined + INLINED.length())));
    Origin origin = new Origin(isLoop ? "loop" : "openmp", routine, Places.parse(place), chain);
    open.push(new IntelLoop(origin, open.peek() instanceof IntelLoop outer && outer.isRemainder()));
  }

  private void endRoutine() {
    while (open.poll() instanceof IntelLoop loop) {
      loop.end(sink);
    }
    inlining.flush();
  }
}
