package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.TextLines;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads -fdump-tree-aprefetch-details-lineno. The pass names no lines, so they come from the
 * function's text, which follows its decisions: a prefetch stands before the access that it serves,
 * and a refused loop is where one of its memory references is.
 */
public final class PrefetchDump {
  private static final Pattern PLACE =
      Pattern.compile("\\s*+\\[(.{1,4096}?):(\\d{1,9}):(\\d{1,9})( discrim \\d++)?\\] (?!# DEBUG)");
  private static final Pattern SSA_NAME = Pattern.compile("(?<![\\w.])[\\w.]*_\\d++(?![\\w.(])");

  private final RemarkSink sink;
  private final Map<String, String> refusalsByName = new HashMap<>();
  private @Nullable String symbol;
  private @Nullable String reference;
  private boolean hasIssued;
  private int waitingPrefetches;

  private PrefetchDump(RemarkSink sink) {
    this.sink = sink;
  }

  public static boolean recognises(String head) {
    return DumpHeading.starts(head) && head.contains("Prefetching parameters:");
  }

  public static void read(TextLines lines, RemarkSink sink) throws IOException {
    PrefetchDump dump = new PrefetchDump(sink);
    for (String line; (line = lines.next()) != null; ) {
      dump.accept(line);
    }
    dump.start(null);
    lines.requireEnded();
  }

  private void accept(String line) {
    if (DumpHeading.symbol(line) instanceof String function) {
      start(function);
    } else if (line.startsWith("Processing loop")) {
      reference = null;
    } else if (line.startsWith("reference ") && reference == null) {
      reference =
          SSA_NAME.matcher(line).results().map(name -> name.group()).findFirst().orElse(null);
    } else if (line.startsWith("Not prefetching -- ")) {
      if (reference == null) {
        sink.drop(1);
      } else {
        refusalsByName.put(reference, line.strip());
      }
    } else if (line.startsWith("Issued") && line.contains("prefetch for reference")) {
      hasIssued = true;
    } else if (hasIssued && line.stripLeading().startsWith("__builtin_prefetch")) {
      waitingPrefetches++;
    } else if (waitingPrefetches > 0 || !refusalsByName.isEmpty()) {
      acceptStatement(line);
    }
  }

  private void acceptStatement(String line) {
    Matcher place = PLACE.matcher(line);
    if (!place.lookingAt()) {
      return;
    }
    Site site =
        new Site(
            place.group(1), Integer.parseInt(place.group(2)), Integer.parseInt(place.group(3)));
    Origin origin = new Origin("aprefetch", symbol, site, List.of());
    for (; waitingPrefetches > 0; waitingPrefetches--) {
      sink.add(new Draft(origin, Topic.PREFETCHING, Outcome.DONE, "Issued prefetch for reference"));
    }
    for (Matcher name = SSA_NAME.matcher(line); !refusalsByName.isEmpty() && name.find(); ) {
      if (refusalsByName.remove(name.group()) instanceof String text) {
        Cause cause = text.contains("roll only") ? Cause.TRIP_COUNT : Cause.COST_MODEL;
        sink.add(new Draft(origin, Topic.PREFETCHING, Outcome.REFUSED, text).because(cause));
      }
    }
  }

  private void start(@Nullable String function) {
    sink.drop((long) refusalsByName.size() + waitingPrefetches);
    refusalsByName.clear();
    waitingPrefetches = 0;
    hasIssued = false;
    reference = null;
    symbol = function;
  }
}
