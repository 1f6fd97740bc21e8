package dev.optweave.capture.record;

import dev.optweave.capture.run.Sampler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to record.
 *
 * @param sampler null for perf where it works, and else the timer
 * @param events in perf's words; with none, each node takes the best that it has
 * @param frequency samples a second, or 0 for the default
 * @param callGraph as perf's --call-graph takes it, or "none"
 * @param simulates whether the command runs once more, under callgrind
 */
public record Plan(
    @Nullable Sampler sampler,
    List<String> events,
    int frequency,
    String callGraph,
    int repeats,
    boolean simulates,
    @Nullable Tracing tracing) {}
