package dev.optweave.weave.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Spot.Precision;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The costs of one module's analysed code. Each kind is added up once, when first asked for. The
 * maps hold what cost anything. A cost that was recorded by line reaches no instruction, and only
 * the loops that its line tells.
 */
public final class ModuleCosts {
  private record Scope(int function, int scope) {}

  private final Costs costs;
  private final CodeModule module;
  private final Lazy<Map<Integer, Cost>> rows = new Lazy<>(this::tallyRows);
  private final Lazy<Map<Function, Cost>> functions =
      new Lazy<>(() -> tally(spot -> Collections.singletonList(spot.function())));
  private final Lazy<Map<Scope, Cost>> scopes = new Lazy<>(() -> tally(this::scopesOf));
  private final Lazy<Map<MachineLoop, Cost>> loops =
      new Lazy<>(() -> tallyLoops(Precision.MACHINE_LOOP, loop -> loop));
  private final Lazy<Map<MachineLoop.Instance, Cost>> instances =
      new Lazy<>(() -> tallyLoops(Precision.INSTANCE, MachineLoop::instance));
  private final Lazy<Map<Position, Cost>> sourceLoops =
      new Lazy<>(
          () ->
              tallyLoops(
                  Precision.SOURCE_LOOP, it -> it.position().isKnown() ? it.position() : null));
  private final Lazy<Map<String, NavigableMap<Integer, Cost>>> lines = new Lazy<>(this::tallyLines);

  ModuleCosts(Costs costs, CodeModule module) {
    this.costs = costs;
    this.module = module;
  }

  /** Those of all modules. */
  public Costs all() {
    return costs;
  }

  public CodeModule module() {
    return module;
  }

  /** By the row of an instruction. A call's total has what it called. */
  public Map<Integer, Cost> rows() {
    return rows.get();
  }

  /** A function's self is that of all its instructions, inlined or not. */
  public Map<Function, Cost> functions() {
    return functions.get();
  }

  /** A loop's self leaves out the loops inside it, as does that of an instance or source loop. */
  public Map<MachineLoop, Cost> loops() {
    return loops.get();
  }

  public Map<MachineLoop.Instance, Cost> instances() {
    return instances.get();
  }

  /** By the position of the loop statement, over all its copies. */
  public Map<Position, Cost> sourceLoops() {
    return sourceLoops.get();
  }

  /** By the path of a file and the line. A line's total has what was inlined or called there. */
  public Map<String, NavigableMap<Integer, Cost>> lines() {
    return lines.get();
  }

  public NavigableMap<Integer, Cost> lines(int file) {
    NavigableMap<Integer, Cost> found = file < 0 ? null : lines().get(module.sources().name(file));
    return found == null ? Collections.emptyNavigableMap() : found;
  }

  public Cost ofRow(int row) {
    return rows().getOrDefault(row, costs.zero());
  }

  public Cost of(Function function) {
    return functions().getOrDefault(function, costs.zero());
  }

  /** Of a function (scope 0) or an inlined call. Its self leaves out what was inlined into it. */
  public Cost of(Function function, int scope) {
    return scopes.get().getOrDefault(new Scope(function.index(), scope), costs.zero());
  }

  public Cost of(MachineLoop loop) {
    return loops().getOrDefault(loop, costs.zero());
  }

  public Cost of(MachineLoop.Instance instance) {
    return instances().getOrDefault(instance, costs.zero());
  }

  public Cost ofSourceLoop(Position statement) {
    return sourceLoops().getOrDefault(statement, costs.zero());
  }

  public Cost ofLine(Position at) {
    return lines(at.file()).getOrDefault(at.line(), costs.zero());
  }

  /** Of any set of instructions. Each call goes through all stacks. */
  public Cost ofRows(IntPredicate isAmong) {
    return groupRows(row -> isAmong.test(row) ? true : null).getOrDefault(true, costs.zero());
  }

  /**
   * Of several sets of instructions at once, such as blocks. A row whose key is null is in none.
   */
  public <K> Map<K, Cost> groupRows(IntFunction<@Nullable K> keyOfRow) {
    return tally(spot -> Collections.singletonList(keyOfRow.apply(spot.row())));
  }

  private Map<Integer, Cost> tallyRows() {
    return tally(
        spot -> Collections.singletonList(spot.tells(Precision.INSTRUCTION) ? spot.row() : null));
  }

  private List<@Nullable Scope> scopesOf(Spot spot) {
    Attribution attribution = module.attribution(spot.function());
    List<@Nullable Scope> around = new ArrayList<>(2);
    int innermost = spot.tells(Precision.INSTANCE) ? attribution.scopeOf(spot.row()) : 0;
    for (int scope = innermost; scope >= 0; scope = attribution.parent(scope)) {
      around.add(new Scope(spot.function().index(), scope));
    }
    return around;
  }

  private <K> Map<K, Cost> tallyLoops(
      Precision needed, java.util.function.Function<MachineLoop, @Nullable K> keyOf) {
    return tally(
        spot -> {
          List<@Nullable K> keys = new ArrayList<>(2);
          // Copies of a loop that a line can't tell apart may lie in different loops too.
          boolean sharesOuter = spot.tells(Precision.INSTANCE) || needed == Precision.SOURCE_LOOP;
          for (MachineLoop loop : spot.loops(module)) {
            boolean known = keys.isEmpty() ? spot.tells(needed) : sharesOuter;
            keys.add(known ? keyOf.apply(loop) : null);
          }
          return keys;
        });
  }

  private Map<String, NavigableMap<Integer, Cost>> tallyLines() {
    Map<String, NavigableMap<Integer, Cost>> byFile = new HashMap<>();
    costs
        .<Line>tally(frame -> isHere(frame) ? costs.sites().lines(frame) : List.of())
        .forEach(
            (line, cost) ->
                byFile.computeIfAbsent(line.file(), _ -> new TreeMap<>()).put(line.line(), cost));
    return byFile;
  }

  private <K> Map<K, Cost> tally(java.util.function.Function<Spot, List<@Nullable K>> keysOf) {
    return costs.tally(
        frame ->
            isHere(frame) && costs.sites().spot(frame) instanceof Spot spot
                ? keysOf.apply(spot)
                : List.of());
  }

  private boolean isHere(int frame) {
    Image image = costs.sites().image(frame);
    return image.entry() != null && image.name().equals(module.id());
  }
}
