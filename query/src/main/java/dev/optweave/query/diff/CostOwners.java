package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.loops.MachineLoop;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each sample to a loop's row and to a function's, in a way that inlining doesn't change. Its
 * loop is the innermost on its stack. Its function is the innermost that has code of its own in
 * either build.
 */
final class CostOwners {
  /** The rows of a call path. */
  record Owners(@Nullable Entry loop, @Nullable Entry function) {}

  private record Code(boolean isOld, String module, int function, int loop) {}

  private record Inlined(Comparison comparison, String identity) {}

  private record Outside(String image, @Nullable String symbol) {}

  private final Builds builds;
  private final Map<Code, Entry> byCode = new HashMap<>();
  private final Map<Inlined, Entry> byIdentity = new HashMap<>();
  private final Map<Outside, Entry> outside = new LinkedHashMap<>();

  /** Loops that trade their work with another in one of the builds count as that one. */
  private final Map<Entry, Entry> merged = new HashMap<>();

  CostOwners(Builds builds, List<Entry> entries, boolean hasCallers) {
    this.builds = builds;
    List.of(true, false).forEach(isOld -> entries.forEach(entry -> index(entry, isOld)));
    List.of(true, false).forEach(isOld -> entries.forEach(entry -> merge(entry, isOld)));
    byCode.values().removeIf(it -> !merged.containsKey(it) && !isComparable(it, hasCallers));
  }

  /** The rows that were made for code which is in no comparison, such as the C library's. */
  Collection<Entry> outside() {
    return outside.values();
  }

  Owners of(CallFrame frame, Owners caller, boolean isOld) {
    return switch (frame.place()) {
      case CallFrame.InLoop(CodeModule module, MachineLoop loop) ->
          byCode.get(new Code(isOld, module.id(), loop.function().index(), loop.index()))
                  instanceof Entry entry
              ? new Owners(merged.getOrDefault(entry, entry), caller.function)
              : caller;
      case CallFrame.InScope(CodeModule module, Function function, int scope) when scope > 0 ->
          builds.comparisonOf(module.id(), isOld) instanceof Comparison comparison
                  && byIdentity.get(
                          new Inlined(
                              comparison, comparison.identities().of(module, function, scope)))
                      instanceof Entry entry
              ? new Owners(caller.loop, entry)
              : caller;
      case CallFrame.InScope(CodeModule module, Function function, _) ->
          new Owners(
              caller.loop,
              byCode.get(new Code(isOld, module.id(), function.index(), -1)) instanceof Entry entry
                  ? entry
                  : outside(frame, function.symbol(), isOld));
      case CallFrame.Outside(Routine routine) ->
          new Owners(caller.loop, outside(frame, routine.symbol(), isOld));
      case CallFrame.InCallee _ -> caller;
    };
  }

  private Entry outside(CallFrame frame, @Nullable String symbol, boolean isOld) {
    String image = builds.commonName(frame.image().name(), isOld);
    Entry entry =
        outside.computeIfAbsent(
            new Outside(image, symbol), _ -> new Entry(DiffRow.Kind.FUNCTION, frame.name(), null));
    DiffRow.Site site =
        new DiffRow.Site(frame.image().name(), null, null, null, null, symbol, null, "in " + image);
    entry.sites = isOld ? new Pair<>(site, entry.sites.now()) : new Pair<>(entry.sites.old(), site);
    entry.isSystemCode = true;
    return entry;
  }

  private void index(Entry entry, boolean isOld) {
    if (!(entry.comparison instanceof Comparison comparison)) {
      return;
    }
    CodeModule module = comparison.side(isOld);
    if (entry.families.side(isOld) instanceof Family family) {
      family
          .members()
          .forEach(it -> byCode.put(new Code(isOld, module.id(), it.index(), -1), entry));
      byIdentity.putIfAbsent(
          new Inlined(comparison, comparison.identities().of(module, family.lead(), 0)), entry);
    } else if (entry.statements.side(isOld) instanceof LoopStatement statement) {
      for (LoopCopy copy : statement.copies()) {
        copy.machineLoops()
            .forEach(
                it ->
                    byCode.put(
                        new Code(isOld, module.id(), it.function().index(), it.index()), entry));
      }
    }
  }

  private void merge(Entry entry, boolean isOld) {
    if (!(entry.comparison instanceof Comparison comparison
        && entry.copies.side(isOld) instanceof LoopCopy copy)) {
      return;
    }
    Function function = copy.anatomy().function();
    for (Finding finding : copy.anatomy().findings()) {
      boolean isFused = finding.kind() == Finding.Kind.FUSION && copy.anatomy().main() == null;
      boolean isSwapped =
          finding.kind() == Finding.Kind.INTERCHANGE
              && entry.details.containsKey(
                  isOld ? Change.INTERCHANGE_LOST : Change.INTERCHANGE_GAINED);
      if ((isFused || isSwapped)
          && function.loopOf(finding.rows().getFirst()) >= 0
          && byCode.get(
                  new Code(
                      isOld,
                      comparison.side(isOld).id(),
                      function.index(),
                      function.loopOf(finding.rows().getFirst())))
              instanceof Entry other) {
        merged.put(isFused ? entry : other, isFused ? other : entry);
      }
    }
  }

  /**
   * Whether its samples stand for the same work in both builds. If not, they go to what is around.
   */
  private static boolean isComparable(Entry entry, boolean hasCallers) {
    if (!(entry.statements.old() instanceof LoopStatement old
        && entry.statements.now() instanceof LoopStatement now)) {
      return true;
    }
    boolean movesCalls =
        entry.details.containsKey(Change.INLINING_LOST)
            || entry.details.containsKey(Change.INLINING_GAINED);
    return old.loops() == now.loops() && (hasCallers || !movesCalls);
  }
}
