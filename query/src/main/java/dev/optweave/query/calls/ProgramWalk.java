package dev.optweave.query.calls;

import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.code.Places;
import dev.optweave.query.words.Name;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The calls or the includes of a whole program. Of includes, the callers are the includers. */
abstract class ProgramWalk implements Walk<ProgramWalk.Vertex> {
  /**
   * A call's target or a file, by its index.
   *
   * @param edge the first call or include that leads to it, or -1
   */
  record Vertex(int index, CallLink link, int count, int edge) {}

  final WholeProgram whole;
  final Program program;

  /** For each node that was made, the module that its focus is in. */
  final List<String> modules = new ArrayList<>();

  ProgramWalk(WholeProgram whole) {
    this.whole = whole;
    program = whole.program();
  }

  abstract String name(Vertex vertex);

  @Override
  public String id(Vertex vertex) {
    return String.valueOf(vertex.index);
  }

  @Override
  public CallLink link(Vertex vertex) {
    return vertex.link;
  }

  @Override
  public boolean canRecur(Vertex vertex) {
    return true;
  }

  @Override
  public boolean hasNeighbours(Vertex vertex, CallSide side) {
    return !neighbours(vertex, side).isEmpty();
  }

  CallNode node(Vertex it, Standing at, CallKind kind, int file, int line, Selection target) {
    modules.add(target.module());
    return new CallNode(
        at.key(),
        at.parent(),
        at.side(),
        kind,
        Name.of(name(it)),
        null,
        Places.of(program, file, line),
        it.link,
        it.count,
        0,
        false,
        at.recursive(),
        at.branch(),
        Objects.requireNonNullElse(target.focus(), new Focus.Code(List.of())));
  }

  static final class OfCalls extends ProgramWalk {
    private final Calls calls;
    private final boolean possible;

    OfCalls(WholeProgram whole, boolean possible) {
      super(whole);
      this.possible = possible;
      calls = program.calls();
    }

    @Override
    String name(Vertex vertex) {
      return calls.targetName(vertex.index);
    }

    @Override
    public boolean hasNeighbours(Vertex vertex, CallSide side) {
      return edges(vertex, side).findAny().isPresent();
    }

    /** The certain ones first, and of those the program's own. */
    @Override
    public List<Vertex> neighbours(Vertex vertex, CallSide side) {
      record End(int index, CallLink link) {}
      Map<End, Vertex> found = new LinkedHashMap<>();
      for (int call : edges(vertex, side).toArray()) {
        End end =
            new End(
                side == CallSide.CALLERS ? calls.caller(call) : calls.target(call), linkOf(call));
        found.merge(
            end,
            new Vertex(end.index, end.link, 1, call),
            (a, _) -> new Vertex(a.index, a.link, a.count + 1, a.edge));
      }
      return found.values().stream()
          .sorted(
              Comparator.comparing((Vertex it) -> !calls.isCertain(it.edge))
                  .thenComparing(it -> !isDefined(it))
                  .thenComparingInt(
                      it -> side == CallSide.CALLERS ? -it.count : calls.line(it.edge)))
          .toList();
    }

    @Override
    public CallNode node(Vertex it, Standing at) {
      if (isDefined(it)) {
        ProgramFunction function = program.functions().get(it.index);
        return node(
            it, at, CallKind.FUNCTION, function.file(), function.line(), whole.selection(it.index));
      }
      int caller = calls.caller(it.edge);
      int file = program.functions().get(caller).file();
      int line = calls.line(it.edge);
      CallKind kind = name(it).equals(Calls.UNKNOWN_TARGET) ? CallKind.INDIRECT : CallKind.EXTERNAL;
      return node(
          it,
          at,
          kind,
          file,
          line,
          line > 0 ? whole.selection(file, line, line) : whole.selection(caller));
    }

    private boolean isDefined(Vertex vertex) {
      return vertex.index < program.functions().size();
    }

    private IntStream edges(Vertex vertex, CallSide side) {
      IntStream all =
          side == CallSide.CALLERS
              ? calls.to(vertex.index)
              : isDefined(vertex) ? calls.from(vertex.index) : IntStream.empty();
      return all.filter(call -> possible || calls.isCertain(call));
    }

    private CallLink linkOf(int call) {
      return switch (calls.kind(call)) {
        case DIRECT -> CallLink.CALL;
        case TEMPLATE, INSTANCE -> CallLink.TEMPLATE;
        case DEPENDENT -> CallLink.DEPENDENT;
        case VIRTUAL -> CallLink.VIRTUAL;
        case INDIRECT -> CallLink.INDIRECT;
      };
    }
  }

  static final class OfIncludes extends ProgramWalk {
    OfIncludes(WholeProgram whole) {
      super(whole);
    }

    @Override
    String name(Vertex vertex) {
      return program.files().get(vertex.index).name();
    }

    /** The project's files first. */
    @Override
    public List<Vertex> neighbours(Vertex vertex, CallSide side) {
      Map<Integer, Vertex> found = new LinkedHashMap<>();
      for (int i = 0; i < program.includes().size(); i++) {
        Program.Include it = program.includes().get(i);
        boolean isUp = side == CallSide.CALLERS;
        if (vertex.index == (isUp ? it.included() : it.file())) {
          int other = isUp ? it.file() : it.included();
          found.putIfAbsent(other, new Vertex(other, CallLink.INCLUDE, 1, i));
        }
      }
      return found.values().stream()
          .sorted(Comparator.comparing(it -> program.files().get(it.index).system()))
          .toList();
    }

    /** An includer stands for its directive, and so does a header of the system. */
    @Override
    public CallNode node(Vertex it, Standing at) {
      boolean isSystem = program.files().get(it.index).system();
      int file = it.index;
      int line = 1;
      if (it.edge >= 0 && (isSystem || at.side() == CallSide.CALLERS)) {
        file = program.includes().get(it.edge).file();
        line = program.includes().get(it.edge).line();
      }
      return node(
          it,
          at,
          isSystem ? CallKind.EXTERNAL : CallKind.FUNCTION,
          file,
          line,
          whole.selection(file, line, line));
    }
  }
}
