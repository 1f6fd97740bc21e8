package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the instances of source loops that a selection is about. */
final class SelectedLoops {
  /** A loop of a header may have thousands of copies. */
  private static final int MOST_FUNCTIONS = 40;

  /** A click waits for no more functions to be examined than have this many instructions. */
  private static final int CLICK_INSTRUCTIONS = 3000;

  /** The instances of one source loop, the most telling first. */
  record Copies(List<LoopInstance> instances, boolean hasMore) {}

  private final Workspace workspace;
  private final String module;
  private final CodeModule code;
  private final @Nullable Focus focus;
  private final @Nullable ModuleCosts costs;
  private final int event;

  SelectedLoops(Workspace workspace, Selection selection) {
    this.workspace = workspace;
    module = selection.module();
    code = workspace.explore(module);
    focus = selection.focus();
    costs = workspace.wholeCosts(code);
    event = costs == null || costs.all().events().isEmpty() ? 0 : costs.all().event(null);
  }

  /** The loop that is selected or stands around the lines; else one that holds selected code. */
  @Nullable LoopInstance main() {
    if (focus == null || focus instanceof Focus.Function) {
      return null;
    }
    if (focus instanceof Focus.Loop(var anchor)) {
      return new Anchors(code).loop(anchor) instanceof MachineLoop loop ? owner(loop) : null;
    }
    return around(CLICK_INSTRUCTIONS).stream()
        .findFirst()
        .or(() -> whole(CLICK_INSTRUCTIONS).stream().findFirst())
        .or(() -> touched(selectedBy(focus), CLICK_INSTRUCTIONS).findFirst())
        .orElse(null);
  }

  /**
   * The copies of the loop that stands around selected lines, and then the loops that are selected
   * whole. Without either, those that hold selected code.
   */
  List<LoopInstance> all() {
    Map<String, LoopInstance> all = new LinkedHashMap<>();
    around(Integer.MAX_VALUE).forEach(it -> all.put(it.key(), it));
    whole().forEach(it -> all.putIfAbsent(it.key(), it));
    return all.isEmpty()
        ? touched(selectedBy(focus), Integer.MAX_VALUE).toList()
        : List.copyOf(all.values());
  }

  private List<LoopInstance> around(int instructions) {
    if (focus instanceof Focus.Lines lines && statementAround(lines) instanceof Position at) {
      return fewOf(selectedBy(at), _ -> true, instructions)
          .flatMap(function -> in(function).stream())
          .filter(it -> it.position().file() == at.file() && it.position().line() == at.line())
          .sorted(byInterest())
          .toList();
    }
    return List.of();
  }

  /** Those whose main machine loop is selected whole, the most telling first. */
  List<LoopInstance> whole() {
    return whole(Integer.MAX_VALUE);
  }

  private List<LoopInstance> whole(int instructions) {
    Selected selected = selectedBy(focus);
    return touched(selected, instructions)
        .filter(
            it -> it.mainLoop() instanceof MachineLoop loop && loop.rows().allMatch(selected::has))
        .toList();
  }

  Copies copiesOf(LoopInstance instance) {
    Position at = instance.position();
    if (!at.isKnown()) {
      return new Copies(List.of(instance), false);
    }
    Selected selected = selectedBy(at);
    List<LoopInstance> copies =
        Stream.concat(fewOf(selected, _ -> true, Integer.MAX_VALUE), Stream.of(instance.function()))
            .mapToInt(Function::index)
            .distinct()
            .mapToObj(code.functions()::get)
            .flatMap(function -> in(function).stream())
            .filter(it -> it.position().equals(at))
            .sorted(byInterest())
            .toList();
    return new Copies(copies, selected.functions().size() > MOST_FUNCTIONS);
  }

  /** The function that holds the selection, or that starts last above a line without code. */
  @Nullable Function function() {
    Selected selected = selectedBy(focus);
    if (selected.size() == 0 && focus instanceof Focus.Lines(String file, int first, int _)) {
      int id = code.sources().id(file);
      return Arrays.stream(code.fileIndex().of(id).functions())
          .mapToObj(code.functions()::get)
          .filter(it -> code.start(it).file() == id && code.start(it).line() <= first)
          .max(Comparator.comparingInt(it -> code.start(it).line()))
          .orElse(null);
    }
    return selected.functions().stream()
        .min(Comparator.comparing(it -> it.loops().size() == 0))
        .orElse(null);
  }

  List<LoopInstance> in(Function function) {
    return LoopInstance.in(code, function);
  }

  @Nullable LoopInstance owner(MachineLoop loop) {
    return in(loop.function()).stream().filter(it -> it.owns(loop)).findFirst().orElse(null);
  }

  /** Those with a selected instruction in their machine loops' own blocks. */
  private Stream<LoopInstance> touched(Selected selected, int instructions) {
    return fewOf(
            selected,
            function -> selected.rows(function).anyMatch(row -> function.loopOf(row) >= 0),
            instructions)
        .flatMap(function -> touched(selected, function))
        .sorted(byInterest());
  }

  private Stream<LoopInstance> touched(Selected selected, Function function) {
    Set<MachineLoop.Instance> touched =
        selected
            .rows(function)
            .map(function::loopOf)
            .filter(loop -> loop >= 0)
            .mapToObj(loop -> code.loops(function).get(loop).instance())
            .collect(Collectors.toSet());
    return in(function).stream()
        .filter(
            it -> it.mainLoop() instanceof MachineLoop loop && touched.contains(loop.instance()));
  }

  /** With a profile, the costliest come first. */
  private Comparator<LoopInstance> byInterest() {
    return Comparator.comparingLong((LoopInstance it) -> -weight(it))
        .thenComparing(LoopInstance.BY_INTEREST);
  }

  private long weight(LoopInstance instance) {
    return costs != null
            && !costs.functions().isEmpty()
            && instance.mainLoop() instanceof MachineLoop loop
        ? costs.of(loop.instance()).self(event)
        : 0;
  }

  private long weight(Function function) {
    return costs == null || costs.functions().isEmpty() ? 0 : costs.of(function).self(event);
  }

  /**
   * The most telling of a selection's functions, whose loops several threads examine. Past the
   * first, they have at most so many instructions.
   */
  private Stream<Function> fewOf(Selected selected, Predicate<Function> test, int instructions) {
    Function main = selected.size() == 0 ? null : code.code().functionOf(selected.mainRow());
    List<Function> candidates =
        selected.functions().stream()
            .sorted(
                Comparator.comparing((Function it) -> it.loops().size() == 0)
                    .thenComparing(it -> !it.equals(main))
                    .thenComparingLong(it -> -weight(it)))
            .toList();
    List<Function> few = new ArrayList<>();
    long left = instructions;
    for (int i = 0; i < candidates.size() && few.size() < MOST_FUNCTIONS; i++) {
      Function function = candidates.get(i);
      if ((few.isEmpty() || function.body().size() <= left) && test.test(function)) {
        left -= few.isEmpty() ? 0 : function.body().size();
        few.add(function);
      }
    }
    LoopInstance.in(code, few);
    return few.stream();
  }

  private @Nullable Position statementAround(Focus.Lines lines) {
    int file = code.sources().id(lines.file());
    SourceText text = file < 0 ? null : code.sources().text(file);
    return text == null
        ? null
        : text.loops().all().stream()
            .filter(it -> it.line() <= lines.first() && it.lastLine() >= lines.last())
            .max(Comparator.comparingInt(SourceLoop::line))
            .map(it -> new Position(file, it.line(), 0))
            .orElse(null);
  }

  private Selected selectedBy(Position statement) {
    String file = code.sources().name(statement.file());
    return selectedBy(new Focus.Lines(file, statement.line(), statement.line()));
  }

  private Selected selectedBy(@Nullable Focus picked) {
    return workspace.resolve(new Selection(module, picked));
  }
}
