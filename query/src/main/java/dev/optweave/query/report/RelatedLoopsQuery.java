package dev.optweave.query.report;

import static dev.optweave.query.report.LoopReportQuery.MOST_ENTRIES;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The loops that a report leads to. They may lie in many functions, which take too long to examine
 * for a click to wait.
 *
 * @param instance the key of the report's loop
 */
public record RelatedLoopsQuery(Selection selection, String instance)
    implements Query<RelatedLoopsQuery.RelatedLoopsAnswer> {

  /**
   * The loops around one instance.
   *
   * @param copies of the same source loop, this one among them
   * @param others selected whole, and in neither the copies nor the nest
   */
  public record RelatedLoopsAnswer(
      List<LoopEntry> copies, boolean hasMoreCopies, List<LoopEntry> others) {}

  @Override
  public RelatedLoopsAnswer answer(Workspace workspace) {
    LoopInstance current = LoopInstance.withKey(workspace.explore(selection.module()), instance);
    SelectedLoops loops = new SelectedLoops(workspace, selection);
    SelectedLoops.Copies copies = loops.copiesOf(current);
    List<LoopInstance> listed = new ArrayList<>();
    for (LoopInstance copy : copies.instances()) {
      if (listed.size() < MOST_ENTRIES || copy.key().equals(instance)) {
        listed.add(copy);
      }
    }
    Set<String> sketched =
        new NestSketch(current, loops.in(current.function()))
            .boxes().stream().map(NestSketch.NestBox::instance).collect(Collectors.toSet());
    return new RelatedLoopsAnswer(
        listed.stream().map(LoopEntry::of).toList(),
        copies.hasMore() || listed.size() < copies.instances().size(),
        loops.whole().stream()
            .filter(it -> !sketched.contains(it.key()) && !it.position().equals(current.position()))
            .limit(MOST_ENTRIES)
            .map(LoopEntry::of)
            .toList());
  }
}
