package dev.optweave.trace;

import java.util.Locale;

/** What can be wrong with a trace, or left out of it, while the rest is still shown. */
public enum Problem {
  MISSING_LANE("lanes whose file is missing", "they are shown empty"),
  CUT_OFF("files that are cut off or damaged", "they are read as far as they go"),
  STOPPED("lanes whose recording stopped early", "the size cap was reached, or the disk was full"),
  TOTALS_ONLY("lanes that kept only totals", "they have no timeline and no wait states"),
  UNENDED_CALL("calls that never ended", "each ends with its caller or its lane"),
  STRAY_LEAVE("ends of calls that never began", "they are ignored"),
  OVERLAPPING_CALL("calls that overlap without nesting", "they are shown beside the call stack"),
  TOO_DEEP("calls nested too deeply to list", "their time counts for their callers"),
  OUT_OF_ORDER("events out of order", "each is moved to the time of the one before it"),
  MALFORMED_EVENT("events that lack a field or name something undefined", "they are skipped"),
  UNKNOWN_EVENT("events of kinds that aren't read", "they are skipped"),
  UNMATCHED_SEND("messages that were sent and never received", "they have no latency"),
  UNMATCHED_RECEIVE("messages that were received and never sent", "they aren't counted"),
  UNTRACED_PEER("messages to or from ranks without events", "waits for those ranks are unknown"),
  BACKWARD_MESSAGE(
      "messages that arrive before they are sent",
      "the clocks disagree, so latencies and short waits are uncertain");

  private final String plural;
  private final String consequence;

  Problem(String plural, String consequence) {
    this.plural = plural;
    this.consequence = consequence;
  }

  /** Such as "calls that never ended: 2; each ends with its caller or its lane". */
  public String describe(long count) {
    return String.format(Locale.ROOT, "%s: %,d; %s", plural, count, consequence);
  }
}
