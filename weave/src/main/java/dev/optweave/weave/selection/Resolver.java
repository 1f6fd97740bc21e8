package dev.optweave.weave.selection;

import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.names.Names;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Variables;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Selected.Caption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Turns a focus into instructions. */
public final class Resolver {
  private static final int LABEL_LENGTH = 120;

  private final CodeModule module;
  private final Anchors anchors;
  private final BitSet rows = new BitSet();

  private Resolver(CodeModule module) {
    this.module = module;
    anchors = new Anchors(module);
  }

  public static Selected resolve(CodeModule module, @Nullable Focus focus) {
    Resolver resolver = new Resolver(module);
    Caption caption =
        switch (focus) {
          case null -> null;
          case Focus.Lines lines -> resolver.lines(lines);
          case Focus.Function(Anchor anchor) -> resolver.function(anchor);
          case Focus.Loop(Anchor anchor) -> resolver.loop(anchor);
          case Focus.InlinedCall(Anchor anchor) -> resolver.inlinedCall(anchor);
          case Focus.Callee(String key) -> resolver.callee(key);
          case Focus.Code(List<CodeRange> ranges) -> resolver.code(ranges);
          case Focus.Variable(Anchor anchor, String name) -> resolver.variable(anchor, name);
          case Focus.Slice slice -> resolver.lines(slice.start());
        };
    return new Selected(module, resolver.rows, caption);
  }

  /** The code of a slice's lines, by recorded path, with what system headers inlined at them. */
  public static Selected resolve(CodeModule module, Focus.Slice slice, Map<String, BitSet> lines) {
    Resolver resolver = new Resolver(module);
    Map<Integer, BitSet> byFile = new HashMap<>();
    BitSet candidates = new BitSet();
    lines.forEach((name, some) -> byFile.put(module.sources().id(name), some));
    byFile.remove(-1);
    byFile
        .keySet()
        .forEach(
            file ->
                Arrays.stream(module.fileIndex().of(file).functions()).forEach(candidates::set));
    for (Function function : candidates.stream().mapToObj(module.functions()::get).toList()) {
      Attribution attribution = module.attribution(function);
      resolver.select(
          function,
          row -> {
            Position at = resolver.ownPosition(attribution, row);
            return at.isKnown()
                && byFile.get(at.file()) instanceof BitSet some
                && some.get(at.line());
          });
    }
    Position start = new Position(module.sources().id(slice.file()), slice.line(), 0);
    return new Selected(module, resolver.rows, new Caption(slice.label(), start));
  }

  private Position ownPosition(Attribution attribution, int row) {
    Position at = attribution.position(row);
    for (int scope = attribution.scopeOf(row);
        scope > 0 && at.isKnown() && module.sources().isSystemHeader(at.file());
        scope = attribution.parent(scope)) {
      at = attribution.callSite(scope);
    }
    return at;
  }

  private @Nullable Caption lines(Focus.Lines lines) {
    var index = module.fileIndex(); // Files get their ids as line tables are decoded.
    int file = module.sources().id(lines.file());
    if (file < 0) {
      return null;
    }
    int first = lines.first();
    int last = first == lines.last() ? module.sources().endOfLoopAt(file, first) : lines.last();
    LineRange range = new LineRange(file, first, last);
    int headerRow = -1;
    BitSet withCode = index.of(file).functionsAt(first, last);
    for (int candidate : index.of(file).functions()) {
      Function function = module.functions().get(candidate);
      if (first == lines.last() && isRegionOf(function, file, first)) {
        select(function, _ -> true);
        selectRegions(function, _ -> true);
      }
      List<MachineLoop> loops = module.loops(function);
      if (!withCode.get(candidate) && !range.startsAny(loops)) {
        continue;
      }
      Attribution attribution = module.attribution(function);
      boolean[] calls = callsWhere(attribution, call -> range.has(attribution.callSite(call)));
      select(
          function, row -> calls[attribution.scopeOf(row)] || range.has(attribution.position(row)));
      selectRegions(function, scope -> calls[scope]);
      for (int i = 0; i < loops.size(); i++) {
        MachineLoop loop = loops.get(i);
        if (calls[loop.scope()] || (range.has(loop.position()) && isWithin(loop, last))) {
          loop.rows().forEach(rows::set);
          headerRow =
              headerRow < 0 && loop.position().line() == first ? loop.headerRow() : headerRow;
          i = function.loops().subtreeEnd(i) - 1;
        }
      }
    }
    String name = lines.file().substring(lines.file().lastIndexOf('/') + 1);
    String label = name + ":" + first + (last > first ? "–" + last : "");
    return new Caption(label, new Position(file, first, 0), last, headerRow, null);
  }

  private record LineRange(int file, int first, int last) {
    boolean has(Position at) {
      return at.file() == file && at.line() >= first && at.line() <= last;
    }

    boolean startsAny(List<MachineLoop> loops) {
      return !loops.isEmpty() && loops.stream().anyMatch(loop -> has(loop.position()));
    }
  }

  private boolean isWithin(MachineLoop loop, int lastLine) {
    return loop.basis() != MachineLoop.Basis.SOURCE
        || module.sources().endOfLoopAt(loop.position().file(), loop.position().line()) <= lastLine;
  }

  private @Nullable Caption function(Anchor anchor) {
    Function function = anchors.function(anchor);
    if (function == null) {
      return null;
    }
    select(function, _ -> true);
    selectRegions(function, _ -> true);
    Position position = module.start(function);
    return new Caption(brief(module.names().of(function)), position, 0, function.entryRow(), null);
  }

  private @Nullable Caption loop(Anchor anchor) {
    MachineLoop loop = anchors.loop(anchor);
    if (loop == null) {
      return null;
    }
    loop.rows().forEach(rows::set);
    String label = "Loop " + loop.label() + " of " + brief(module.names().of(loop.function()));
    return new Caption(label, loop.position(), loop.position().line(), loop.headerRow(), null);
  }

  private @Nullable Caption inlinedCall(Anchor anchor) {
    Anchors.Scope call = anchors.scope(anchor);
    if (call == null) {
      return null;
    }
    Attribution attribution = module.attribution(call.function());
    selectCalls(call.function(), scope -> scope == call.scope());
    Position site = attribution.callSite(call.scope());
    String label = brief(module.scopeName(call.function(), call.scope())) + ", inlined";
    return new Caption(label, site, site.line(), -1, null);
  }

  private @Nullable Caption callee(String key) {
    Callees.Callee callee = module.callees().withKey(key);
    if (callee == null) {
      return null;
    }
    for (int host : callee.hosts()) {
      Function function = module.functions().get(host);
      selectCalls(function, scope -> module.callees().of(function, scope).equals(callee));
    }
    var declared = callee.declaration();
    String copies = callee.copies() == 1 ? "once" : callee.copies() + " times";
    return new Caption(
        brief(declared.qualifiedName()) + ", inlined " + copies,
        new Position(declared.file(), declared.line(), 0));
  }

  private @Nullable Caption code(List<CodeRange> ranges) {
    for (CodeRange range : ranges) {
      int first = module.rowAt(range.first());
      int last = module.rowAt(range.last());
      if (first >= 0 && last >= 0) {
        rows.set(Math.min(first, last), Math.max(first, last) + 1);
      }
    }
    if (rows.isEmpty()) {
      return null;
    }
    String label = module.address(rows.nextSetBit(0));
    label += rows.cardinality() > 1 ? "–" + module.address(rows.length() - 1) : "";
    return new Caption(label, Position.UNKNOWN);
  }

  private @Nullable Caption variable(Anchor anchor, String name) {
    Anchors.Scope scope = anchors.scope(anchor);
    if (scope == null) {
      return null;
    }
    Variables variables = module.variables(scope.function());
    Variable variable = anchors.variable(anchor, scope, variables, name);
    if (variable == null) {
      return null;
    }
    int[] live = variables.rowsNear(variable).toArray();
    List<InstructionText> texts = module.print(live, Syntax.ATT);
    for (int i = 0; i < live.length; i++) {
      int row = live[i];
      if (texts.get(i).operands().stream().anyMatch(it -> variables.holds(it, row, variable))) {
        rows.set(row);
      }
    }
    Position declared = new Position(variable.file(), variable.line(), 0);
    return new Caption("Variable " + brief(name), declared, variable.line(), -1, variable);
  }

  /** Takes a loop of an inlined call whole, although compilers put some of its code outside. */
  private void selectCalls(Function function, IntPredicate isPicked) {
    Attribution attribution = module.attribution(function);
    boolean[] calls = callsWhere(attribution, isPicked);
    select(function, row -> calls[attribution.scopeOf(row)]);
    selectRegions(function, scope -> calls[scope]);
    for (MachineLoop loop : module.loops(function)) {
      if (calls[loop.scope()]) {
        loop.rows().forEach(rows::set);
      }
    }
  }

  /** Takes the OpenMP regions that some scopes of a function start. */
  private void selectRegions(Function function, IntPredicate isPicked) {
    module.outlined().startedBy(function, isPicked).forEach(region -> select(region, _ -> true));
  }

  /** Whether a function was made of the OpenMP directive on a line. */
  private boolean isRegionOf(Function function, int file, int line) {
    return OutlinedRegions.isOutlined(function)
        && new LineRange(file, line, line).has(module.start(function));
  }

  /** By scope, whether it or a call around it is picked. */
  private static boolean[] callsWhere(Attribution attribution, IntPredicate isPicked) {
    boolean[] picked = new boolean[attribution.size()];
    for (int scope = 1; scope < picked.length; scope++) {
      picked[scope] = picked[attribution.parent(scope)] || isPicked.test(scope);
    }
    return picked;
  }

  private void select(Function function, IntPredicate isPicked) {
    function.body().rows().filter(isPicked).forEach(rows::set);
  }

  private static String brief(String name) {
    return Names.elide(Names.brief(name), LABEL_LENGTH);
  }
}
