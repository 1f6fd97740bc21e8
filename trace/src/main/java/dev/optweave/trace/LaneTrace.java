package dev.optweave.trace;

import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one lane did.
 *
 * @param index its place in {@link Trace#lanes}
 * @param life from its first event to its last; null if it has none
 * @param spans phases, async operations and calls that don't nest, in levels without parents
 * @param sendCompletions where non-blocking sends were found complete
 * @param transfers one-sided and file operations
 * @param syncs what threads did to one another, and the ends of flows
 * @param marks named instants, and those at which regions were throttled
 * @param summedCalls empty, unless the trace was read by {@link Trace#sum}
 * @param clockOffsetNanos the most that aligning the clocks moved one of its times
 */
public record LaneTrace(
    int index,
    Lane lane,
    LaneRole role,
    @Nullable TimeWindow life,
    Calls calls,
    List<Level> spans,
    Events sends,
    Events sendCompletions,
    Events receives,
    Events collectives,
    Events transfers,
    Events syncs,
    Events marks,
    List<Series> series,
    RegionSums summedCalls,
    List<UnlistedCalls> unlistedCalls,
    List<UnlistedMessages> unlistedMessages,
    Map<String, String> metadata,
    long clockOffsetNanos,
    Map<Problem, Long> problems) {}
