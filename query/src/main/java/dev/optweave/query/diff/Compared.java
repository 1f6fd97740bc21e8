package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the explorer compares: two subjects, or else a pinned selection with the current one.
 *
 * @param old by default the first subject, as {@code new} is the next
 */
public record Compared(
    @Nullable String old, @JsonProperty("new") @Nullable String now, @Nullable Selection pinned) {
  DiffQuery query(@Nullable String search, boolean all) {
    return new DiffQuery(old, now, null, search, null, all, null, null, null, null);
  }

  Differences differences(Workspace workspace) {
    return query(null, false).differences(workspace, Set.of());
  }
}
