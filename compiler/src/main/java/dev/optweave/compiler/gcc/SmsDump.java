package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;
import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.TextLines;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads -fdump-rtl-sms, the only trace of gcc's software pipelining. */
public final class SmsDump {
  private static final Pattern LOOP = Pattern.compile("SMS loop num: \\d++ (.+):(\\d{1,9})\\s*");
  private static final CauseTable REFUSALS =
      new CauseTable()
          .add(Cause.CONTROL_FLOW, "many exits|many bbs|loop_single_full_bb_p|loop inner or")
          .add(Cause.CALL, "loop-with-call")
          .add(Cause.COST_MODEL, "sched-failed")
          .add(
              Cause.OTHER,
              "doloop_register_get failed|loop-with-|subreg in lhs|create_ddg failed|sms failed");

  private SmsDump() {}

  /** A dump of RTL that has no such line yet is taken for it too: its first loop may come late. */
  public static boolean recognises(String head) {
    return DumpHeading.starts(head) && (head.contains("SMS ") || head.contains("NOTE_INSN_"));
  }

  public static void read(TextLines lines, RemarkSink sink) throws IOException {
    String symbol = null;
    Origin loop = null;
    // "SMS failed..." is followed by the reason, where there is one.
    Draft failure = null;
    for (String line; (line = lines.next()) != null; ) {
      if (failure != null && !line.contains("sched-failed")) {
        sink.add(failure);
      }
      failure = null;
      int start = line.indexOf("SMS ");
      String text = start < 0 ? "" : line.substring(start).strip();
      if (DumpHeading.symbol(line) instanceof String function) {
        symbol = function;
        loop = null;
      } else if (text.startsWith("SMS loop num")) {
        Matcher place = LOOP.matcher(text);
        loop =
            place.matches()
                ? new Origin(
                    "sms",
                    symbol,
                    new Site(place.group(1), Integer.parseInt(place.group(2)), 0),
                    List.of())
                : null;
        sink.drop(loop == null ? 1 : 0);
      } else if (loop != null && text.startsWith("SMS succeeded")) {
        sink.add(new Draft(loop, Topic.PIPELINING, Outcome.DONE, text));
      } else if (loop != null
          && !text.startsWith("SMS failed to")
          && REFUSALS.find(text) instanceof Cause cause) {
        Draft refusal =
            new Draft(loop, Topic.PIPELINING, Outcome.REFUSED, text.replaceFirst(" \\S+:\\d+$", ""))
                .because(cause);
        if (text.startsWith("SMS failed")) {
          failure = refusal;
        } else {
          sink.add(refusal);
        }
      }
    }
    lines.requireEnded();
  }
}
