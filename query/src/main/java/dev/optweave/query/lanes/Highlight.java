package dev.optweave.query.lanes;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Calls;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which calls light up: those that the search finds; else those of the selected functions, or if
 * none of these is traced, the calls that the selected code made; else all of the picked function.
 */
public record Highlight(
    String subject, String search, @Nullable Selection selection, @Nullable String function) {

  public static Highlight of(
      Workspace workspace,
      String subject,
      @Nullable Selection selection,
      String search,
      @Nullable TraceEvent picked) {
    if (!search.isBlank() || selection != null) {
      return new Highlight(subject, search.strip(), search.isBlank() ? selection : null, null);
    } else if (picked == null || !picked.lasts()) {
      return new Highlight(subject, "", null, null);
    }
    TracedRun run = workspace.subject(subject).requireTrace();
    int region = picked.level(run.trace()).region(Calls.rowOf(picked.id()));
    return new Highlight(subject, "", null, run.name(region));
  }

  public boolean hasRegion(Workspace workspace, int region) {
    return matches(workspace).hasRegion(region);
  }

  Matches matches(Workspace workspace) {
    return workspace.recent().get(this, Matches.class, () -> find(workspace));
  }

  private Matches find(Workspace workspace) {
    TracedRun run = workspace.subject(subject).requireTrace();
    int count = run.trace().regions().size();
    BitSet regions = new BitSet();
    BitSet sites = new BitSet();
    if (!search.isEmpty()) {
      Words words = new Words(search);
      regions = those(count, region -> words.match(run.name(region)));
    } else if (function != null) {
      regions = those(count, region -> run.name(region).equals(function));
    } else if (selection != null) {
      Selected selected = workspace.resolve(selection);
      regions = selectedRegions(run, selected);
      if (regions.isEmpty()) {
        sites = those(run.trace().sites().size(), it -> isIn(selected, run.callSite(it)));
      }
    }
    return new Matches(run.trace(), regions, sites);
  }

  /** A region without an address, such as an MPI call, is known by its name. */
  private static BitSet selectedRegions(TracedRun run, Selected selected) {
    CodeModule module = selected.module();
    Set<String> names = new HashSet<>();
    Set<String> symbols = new HashSet<>();
    for (Function function : selected.functions()) {
      if (selected.has(function.entryRow())) {
        symbols.add(function.symbol());
        symbols.addAll(function.aliases());
        names.add(module.names().of(function));
      }
    }
    return those(
        run.trace().regions().size(),
        region -> {
          CodePlace place = run.definition(region);
          return place.module() == null
              ? symbols.contains(place.name()) || names.contains(place.name())
              : module.equals(place.module()) && symbols.contains(place.symbol());
        });
  }

  private static boolean isIn(Selected selected, CodePlace place) {
    int row = selected.module().equals(place.module()) ? CodeLink.row(place) : -1;
    return row >= 0 && selected.has(row);
  }

  private static BitSet those(int count, IntPredicate wanted) {
    return IntStream.range(0, count).filter(wanted).collect(BitSet::new, BitSet::set, BitSet::or);
  }
}
