package dev.optweave.compiler.nvidia;

import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.TextLines;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what -Minfo prints, also from among a build's other output. A routine's name stands in
 * column 1. A message names a line but no file, unless it is nested under an include or a call.
 */
public final class MinfoListing {
  private static final Pattern START =
      Pattern.compile("^\\S[^\\r\\n]*:[ \\t]*+[\\r\\n]++[ \\t]++\\d++, ", Pattern.MULTILINE);
  private static final Pattern NUMBERED = Pattern.compile("(\\s++(\\d{1,9})), (.*)");
  private static final Pattern INCLUDE = Pattern.compile("include [\"'](.+)[\"']");
  private static final Pattern INLINED =
      Pattern.compile("(.+?) inlined, size=.*? file (.+) \\(\\d++\\)");
  private static final int DEEPEST = 256;

  /** A numbered entry, with the file and the chain of calls that those under it are in. */
  private record Level(int indent, @Nullable String file, List<Site> chain) {}

  private final RemarkSink sink;
  private final Deque<Level> levels = new ArrayDeque<>();
  private @Nullable String routine;
  private @Nullable Origin last;

  private MinfoListing(RemarkSink sink) {
    this.sink = sink;
  }

  public static boolean recognises(String head) {
    return START.matcher(head).find();
  }

  public static void read(TextLines lines, RemarkSink sink) throws IOException {
    MinfoListing listing = new MinfoListing(sink);
    for (String line; (line = lines.next()) != null; ) {
      listing.accept(line.stripTrailing().replace("\t", " ".repeat(8)));
    }
  }

  private void accept(String line) {
    Matcher numbered = NUMBERED.matcher(line);
    if (line.isEmpty()) {
      return;
    } else if (line.charAt(0) != ' ') {
      last = null;
      if (line.endsWith(":")) {
        routine = line.substring(0, line.length() - 1);
        levels.clear();
      }
    } else if (routine != null && numbered.matches()) {
      entry(numbered.end(1), Integer.parseInt(numbered.group(2)), numbered.group(3));
    } else if (last != null) {
      add(last, line.strip());
    }
  }

  /** Numbers are set flush right, so their end shows the depth. */
  private void entry(int indent, int line, String text) {
    while (!levels.isEmpty() && levels.element().indent >= indent) {
      levels.pop();
    }
    Level outer = Objects.requireNonNullElse(levels.peek(), new Level(0, null, List.of()));
    Site site = new Site(outer.file, line, 0);
    Level own = new Level(indent, outer.file, outer.chain);
    last = new Origin("minfo", routine, site, outer.chain);
    if (TextLines.match(INCLUDE, text) instanceof MatchResult match) {
      own = new Level(indent, match.group(1), outer.chain);
    } else if (TextLines.match(INLINED, text) instanceof MatchResult match) {
      sink.add(new Draft(last, Topic.INLINING, Outcome.DONE, text).calling(match.group(1)));
      own =
          new Level(
              indent,
              match.group(2),
              Stream.concat(Stream.of(site), outer.chain.stream()).toList());
    } else {
      add(last, text);
    }
    if (levels.size() < DEEPEST) {
      levels.push(own);
    }
  }

  private void add(Origin origin, String text) {
    MinfoMessages.remarks(origin, text).forEach(sink::add);
  }
}
