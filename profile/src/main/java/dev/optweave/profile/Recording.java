package dev.optweave.profile;

import org.jspecify.annotations.Nullable;

/** What a profile says of how it was made. */
public record Recording(
    String tool,
    @Nullable String host,
    @Nullable String architecture,
    @Nullable String cpu,
    @Nullable String command) {}
