package dev.optweave.weave.selection;

import org.jspecify.annotations.Nullable;

/** What the user is looking at: a module, and what is picked in it. */
public record Selection(String module, @Nullable Focus focus) {}
