package dev.optweave.query.timeline;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.trace.analysis.Placement;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the ranks ran, in their order, and where they would send less between hosts.
 *
 * @param betterBytesBetweenHosts null unless a better placement was found
 */
public record ByPlacement(
    Topic by,
    int hosts,
    long bytesWithinHosts,
    long bytesBetweenHosts,
    @Nullable Long betterBytesBetweenHosts,
    List<Row> rows)
    implements Statistics, Listing<ByPlacement.Row> {

  public record Row(int rank, String host, @Nullable String betterHost) {}

  public static ByPlacement of(TracedRun run, Scope scope) {
    Placement placement = run.placement(scope);
    Placement.Better better = placement.better();
    return new ByPlacement(
        Topic.PLACEMENT,
        placement.hosts(),
        placement.bytesWithin(),
        placement.bytesBetween(),
        better == null ? null : better.bytesBetween(),
        run.trace().hostsByRank().entrySet().stream()
            .map(
                it ->
                    new Row(
                        it.getKey(),
                        it.getValue(),
                        better == null ? null : better.hostsByRank().get(it.getKey())))
            .toList());
  }
}
