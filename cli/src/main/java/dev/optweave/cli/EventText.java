package dev.optweave.cli;

import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.profile.Event;
import dev.optweave.query.hot.EventRow;
import java.util.List;

/** How commands speak of a profile's events. */
final class EventText {
  static final String SKID =
      "Samples skid: the cost of an instruction often shows on one just after it.";
  private static final int MOST_COLUMNS = 4;

  private EventText() {}

  /** The events after the first that get a column. Many get none, and --event picks among them. */
  static List<EventRow> others(List<EventRow> events) {
    return events.isEmpty() || events.size() > MOST_COLUMNS
        ? List.of()
        : events.subList(1, events.size());
  }

  /** Such as "1,200 samples, 0.600 s". */
  static String amount(EventRow event) {
    String total =
        event.unit() == Event.Unit.NANOSECONDS
            ? Amounts.seconds(event.total() / 1e9)
            : Table.grouped(event.total()) + " events";
    return switch (event.basis()) {
      case SIMULATED -> total + ", simulated";
      case SAMPLED -> Table.grouped(event.samples()) + " samples, " + total;
      case PRECISE -> Table.grouped(event.samples()) + " precise samples, " + total;
    };
  }

  /** Says what the percentages are of, if there are any. */
  static void printBasis(List<EventRow> events, Terminal terminal) {
    if (!events.isEmpty()) {
      EventRow first = events.getFirst();
      terminal.print(Text.escape("100%% is %s: %s.".formatted(first.name(), amount(first))));
    }
  }

  static boolean skids(List<EventRow> events) {
    return !events.isEmpty() && events.getFirst().basis() == Event.Basis.SAMPLED;
  }
}
