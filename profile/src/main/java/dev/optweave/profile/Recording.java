package dev.optweave.profile;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a profile says of how it was made. */
public record Recording(
    String tool,
    @Nullable String host,
    @Nullable String architecture,
    @Nullable String cpu,
    @Nullable String command)
    implements Serializable {}
