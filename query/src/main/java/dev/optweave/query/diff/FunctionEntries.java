package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a row of each function of two builds. */
record FunctionEntries(Comparison comparison, Thresholds thresholds) {
  /** Less than this comes of alignment and the choice of registers. */
  private static final int LEAST_BYTES = 32;

  List<Entry> all() {
    List<Pair<Family>> functions = comparison.functions();
    return Parallel.map(functions.size(), i -> entry(functions.get(i)));
  }

  private Entry entry(Pair<Family> pair) {
    boolean isOld = pair.now() == null;
    CodeModule module = comparison.side(isOld);
    Function lead = pair.either().lead();
    Entry entry =
        new Entry(DiffRow.Kind.FUNCTION, module.names().all().get(lead.index()), comparison);
    entry.families = pair;
    entry.sites = new Pair<>(site(pair.old(), true), site(pair.now(), false));
    entry.isSystemCode = isSystemCode(pair.old(), true) && isSystemCode(pair.now(), false);
    entry.weight = Math.abs(bytes(pair.now()) - bytes(pair.old()));
    if (pair.old() instanceof Family old && pair.now() instanceof Family now) {
      if (!Comparison.isUnchanged(pair)) {
        compare(entry, old, now);
      }
    } else if (!comparison.identities().isShared(comparison.identities().of(module, lead, 0))) {
      String size = Amounts.of((double) pair.either().bytes(), Amounts.Unit.BYTES);
      entry.add(Detail.of(isOld ? Change.FUNCTION_REMOVED : Change.FUNCTION_ADDED, size, null));
    }
    return entry;
  }

  private void compare(Entry entry, Family old, Family now) {
    if (hasLines(old, true) && hasLines(now, false)) {
      CallSites before = calls(old, true);
      CallSites after = calls(now, false);
      addInlining(entry, after, before);
      addInlining(entry, before, after);
    } else {
      long before = vectorLoops(old, true);
      long after = vectorLoops(now, false);
      if ((before == 0) != (after == 0)) {
        String text = "%d to %d vectorized machine loops".formatted(before, after);
        entry.add(
            Detail.of(
                after == 0 ? Change.VECTORIZATION_LOST : Change.VECTORIZATION_GAINED, text, null));
      }
    }
    if (entry.weight >= LEAST_BYTES) {
      Measure.exact(
              Amounts.Unit.BYTES, (double) old.bytes(), (double) now.bytes(), thresholds.size())
          .details(Change.SIZE_INCREASED, Change.SIZE_DECREASED)
          .forEach(entry::add);
    }
  }

  private static void addInlining(Entry entry, CallSites calling, CallSites inlining) {
    List<CallSites.Call> calls = calling.inlinedBy(inlining);
    if (!calls.isEmpty()) {
      entry.add(calling.inlining(calls));
    }
  }

  private CallSites calls(Family family, boolean isOld) {
    CallSites calls = new CallSites(comparison, isOld);
    family.members().forEach(it -> calls.add(it, 0, it.body().rows()));
    return calls;
  }

  private long vectorLoops(Family family, boolean isOld) {
    return family.members().stream()
        .flatMap(it -> comparison.side(isOld).loops(it).stream())
        .filter(MachineLoop::isVectorized)
        .count();
  }

  private boolean hasLines(Family family, boolean isOld) {
    return comparison.side(isOld).attribution(family.lead()).unit() != null;
  }

  /** Code without lines beside code with them is the linker's, unless it has loops. */
  private boolean isSystemCode(@Nullable Family family, boolean isOld) {
    if (family == null) {
      return true;
    }
    CodeModule module = comparison.side(isOld);
    Position start = module.start(family.lead());
    return start.isKnown()
        ? module.sources().isSystemHeader(start.file())
        : !module.binary().debugInfo().units().isEmpty()
            && (hasLines(family, isOld) || family.lead().loops().size() == 0);
  }

  private static long bytes(@Nullable Family family) {
    return family == null ? 0 : family.bytes();
  }

  private DiffRow.@Nullable Site site(@Nullable Family family, boolean isOld) {
    if (family == null) {
      return null;
    }
    CodeModule module = comparison.side(isOld);
    Function lead = family.lead();
    int parts = family.members().size();
    String state =
        Amounts.of((double) family.bytes(), Amounts.Unit.BYTES)
            + (parts > 1 ? " in " + parts + " clones or regions" : "");
    return Entry.site(module, module.start(lead), null, lead, lead.entryRow(), state);
  }
}
