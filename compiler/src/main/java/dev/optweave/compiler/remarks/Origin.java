package dev.optweave.compiler.remarks;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a remark comes from: the pass, the function that it worked on, and the place in it. */
public record Origin(String pass, @Nullable String symbol, Site site, List<Site> inlinedAt) {}
