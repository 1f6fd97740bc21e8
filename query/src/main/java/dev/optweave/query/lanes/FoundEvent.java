package dev.optweave.query.lanes;

import org.jspecify.annotations.Nullable;

/** The answer to a search for one event. */
public record FoundEvent(@Nullable TraceEvent event) {}
