package dev.optweave.profile.tau;

import java.io.Serializable;

/** One thing that a TAU profile says of a thread, as it stands there. Rows count from 0 by nth. */
public sealed interface TauRow extends Serializable {
  /** Its timers were measured in a metric. */
  record Measured(long nth, int rank, int context, int thread, String metric) implements TauRow {}

  record Metadata(long nth, int rank, int context, int thread, String name, String value)
      implements TauRow {}

  record Cost(
      long nth,
      int rank,
      int context,
      int thread,
      String timer,
      String timerGroups,
      String metric,
      double calls,
      double exclusive,
      double inclusive)
      implements TauRow {}

  record UserEvent(
      long nth, int rank, int context, int thread, String name, double count, double mean)
      implements TauRow {}
}
