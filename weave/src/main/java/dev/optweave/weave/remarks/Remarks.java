package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the compilers said about a module. Lists keep their order: a loop's best reason is first.
 */
public final class Remarks {
  public static final String HOW_TO_GET =
      "Rebuild with optweave build -- COMMAND, or compile with -g -fsave-optimization-record; name records that lie elsewhere with --records PATH.";

  private record LoopIn(int function, Position statement) {}

  private final CodeModule module;
  private final List<Path> files;
  private final long dropped;
  private final List<Placed> all;
  private final Warnings warnings = new Warnings();
  private final BitSet recordedUnits = new BitSet();
  private final Map<Integer, List<Placed>> byFunction = new HashMap<>();
  private final Map<LoopIn, List<Placed>> byLoop = new HashMap<>();
  private final Lazy<Map<Long, List<Placed>>> byLine;

  /**
   * Finds, reads and joins the records.
   *
   * @param named files and folders to read in place of those that a search would find
   */
  public Remarks(CodeModule module, List<Path> named) {
    this.module = module;
    List<Loading.Loaded> loaded = new Loading(module, warnings).load(named);
    module.warnings().addAll(warnings);
    files = loaded.stream().map(file -> file.source().path()).distinct().toList();
    dropped = loaded.stream().mapToLong(Loading.Loaded::dropped).sum();
    all =
        Reconciliation.of(module, loaded.stream().flatMap(file -> file.placed().stream()).toList());
    for (Loading.Loaded file : loaded) {
      record(file.source().unit());
    }
    for (Placed placed : all) {
      if (placed.function() instanceof Function function) {
        byFunction.computeIfAbsent(function.index(), _ -> new ArrayList<>()).add(placed);
        record(module.attribution(function).unit());
        // Without the source text a machine loop stands at a line, as does a remark on it.
        if (placed.loop() != null || placed.remark().topic() != Topic.INLINING) {
          Position loop = Objects.requireNonNullElse(placed.loop(), lineOf(placed.position()));
          byLoop
              .computeIfAbsent(new LoopIn(function.index(), loop), _ -> new ArrayList<>(2))
              .add(placed);
        }
      }
    }
    byLine =
        new Lazy<>(
            () ->
                all.stream()
                    .collect(Collectors.groupingBy(placed -> Copies.line(placed.position()))));
  }

  /** Whether records of the function's unit were read, so that their silence means something. */
  public boolean hasRecords(Function function) {
    return byFunction.containsKey(function.index())
        || (module.attribution(function).unit() instanceof CompilationUnit unit
            && recordedUnits.get(unit.index()));
  }

  /** The files that were read. */
  public List<Path> files() {
    return files;
  }

  /** How many records were left out as the compiler's own debugging notes and statistics. */
  public long dropped() {
    return dropped;
  }

  /** Those about the records, which the module has too. */
  public List<String> warnings() {
    return warnings.list();
  }

  public List<Placed> all() {
    return all;
  }

  public List<Placed> in(Function function) {
    return byFunction.getOrDefault(function.index(), List.of());
  }

  /** What is about a loop or its own statements, in that copy or in an unknown one. */
  public List<Placed> ofLoop(MachineLoop.Instance instance) {
    int function = instance.function();
    List<Placed> found = byLoop.get(new LoopIn(function, instance.position()));
    if (found == null) {
      found = byLoop.getOrDefault(new LoopIn(function, lineOf(instance.position())), List.of());
    }
    return found.stream()
        .filter(placed -> placed.scope() < 0 || holder(placed) == instance.scope())
        .toList();
  }

  /** What was said about inlining the call that a scope stands for. */
  public List<Placed> ofCall(Function function, int scope) {
    return in(function).stream()
        .filter(placed -> placed.scope() == scope && Join.isInlinedCall(placed.remark()))
        .toList();
  }

  public List<Placed> atLine(int file, int line) {
    return byLine.get().getOrDefault(Copies.line(new Position(file, line, 0)), List.of());
  }

  /** The scope whose text holds a remark's loop or place, or -1. */
  public int holder(Placed placed) {
    return placed.function() instanceof Function function
            && placed.scope() > 0
            && Join.isInlinedCall(placed.remark())
        ? module.attribution(function).parent(placed.scope())
        : placed.scope();
  }

  private void record(@Nullable CompilationUnit unit) {
    if (unit != null) {
      recordedUnits.set(unit.index());
    }
  }

  private static Position lineOf(Position position) {
    return new Position(position.file(), position.line(), 0);
  }
}
