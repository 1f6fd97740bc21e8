package dev.optweave.compiler.intel;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.TextLines;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The trees of calls in a report, in which indentation shows what was inlined into what. */
final class InliningReport {
  private record Level(int indent, Site site) {}

  private static final int DEEPEST = 256;
  private static final Pattern CLASSIC_ROUTINE =
      Pattern.compile("INLINE REPORT: \\((.*)\\) \\[[^\\]]*+\\] (.*)");
  private static final Pattern CALL = Pattern.compile("-> (?:([A-Z]++)(?: \\(MANUAL\\))?: )?(.*)");
  private static final Pattern CLASSIC_CALL =
      Pattern.compile("(\\(\\d++,\\d++\\)) (.*?)(?: \\(isz.*)?");
  private static final Pattern ONEAPI_CALL = Pattern.compile("(.*) (\\S+\\(\\d++,\\d++\\))(.*)");
  private static final CauseTable CAUSES =
      new CauseTable().add(Cause.COST_MODEL, "profitable|exceed|too |cost|cold|>");

  private final RemarkSink sink;
  private final Deque<Level> levels = new ArrayDeque<>();
  private @Nullable String routine;
  private @Nullable String file;
  private boolean isOpen;

  // A call that was left: its reason may follow on the next line.
  private @Nullable Origin left;
  private String leftCallee = "";
  private String leftText = "";

  InliningReport(RemarkSink sink) {
    this.sink = sink;
  }

  /** Whether oneAPI's section has begun and not ended. */
  boolean isOpen() {
    return isOpen;
  }

  /** Returns whether the line was one of this part. */
  boolean accept(String indented) {
    String line = indented.strip();
    if (line.startsWith("[[") && left != null) {
      leftText += " " + line;
      return true;
    }
    flush();
    if (line.startsWith("-> ") && TextLines.match(CALL, line) instanceof MatchResult match) {
      call(indented.indexOf('-'), Objects.requireNonNullElse(match.group(1), ""), match.group(2));
    } else if (line.startsWith("COMPILE FUNC: ")) {
      start(line.substring("COMPILE FUNC: ".length()), null);
    } else if (line.startsWith("INLINE REPORT")
        && TextLines.match(CLASSIC_ROUTINE, line) instanceof MatchResult match) {
      start(match.group(1), Places.parse(match.group(2)).file());
    } else if (line.startsWith("----") && line.contains("Inlining Report")) {
      isOpen = line.contains("Begin");
    } else {
      return false;
    }
    return true;
  }

  void flush() {
    if (left != null) {
      Cause cause =
          CAUSES.of(
              leftText
                  .substring(leftText.indexOf(leftCallee) + leftCallee.length())
                  .replaceAll("<\\d+>", ""));
      sink.add(
          new Draft(left, Topic.INLINING, Outcome.REFUSED, leftText)
              .calling(leftCallee)
              .because(cause));
      left = null;
    }
  }

  private void start(String name, @Nullable String itsFile) {
    routine = name;
    file = itsFile;
    levels.clear();
  }

  private void call(int indent, String verdict, String rest) {
    while (!levels.isEmpty() && levels.element().indent >= indent) {
      levels.pop();
    }
    Site site = Site.UNKNOWN;
    String callee = "";
    String figures = "";
    if (TextLines.match(CLASSIC_CALL, rest) instanceof MatchResult match) {
      // A call inside an inlined one is in a file that the classic report doesn't name.
      site = levels.isEmpty() ? Places.parse(Objects.toString(file, "") + match.group(1)) : site;
      callee = match.group(2);
    } else if (TextLines.match(ONEAPI_CALL, rest) instanceof MatchResult match) {
      site = Places.parse(match.group(2));
      callee = match.group(1);
      figures = match.group(3);
    }
    Origin origin = new Origin("ipo", routine, site, levels.stream().map(Level::site).toList());
    if (levels.size() < DEEPEST) {
      levels.push(new Level(indent, site));
    }
    String text = (verdict.isEmpty() ? "not inlined: " : verdict + ": ") + callee + figures;
    if (site.line() == 0 || callee.startsWith("llvm.")) {
      sink.drop(1);
    } else if (verdict.equals("INLINE")) {
      sink.add(new Draft(origin, Topic.INLINING, Outcome.DONE, text).calling(callee));
    } else if (verdict.isEmpty() || verdict.equals("EXTERN")) {
      left = origin;
      leftCallee = callee;
      leftText = text;
    } else {
      sink.drop(1);
    }
  }
}
