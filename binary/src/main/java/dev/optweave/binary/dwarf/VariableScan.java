package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.LongList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the parameters and local variables in one function's entries. */
final class VariableScan {
  /**
   * Entries may share a list, so a small damaged file could otherwise ask for any amount of heap.
   */
  private static final int MAX_SPANS = 4_000_000;

  private static final long[] NO_CODE = {};

  /** An entry whose children are being read, with the start and end of each of its ranges. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(int scope, long[] bounds, boolean inEmptyCall) {}

  private final Unit unit;
  private final Scopes scopes;
  private final Die die;
  private final RangeLists ranges;
  private final Deque<Block> open = new ArrayDeque<>();
  private final List<Span> frameBases = new ArrayList<>();
  private final Map<Long, String> typeNames = new HashMap<>();
  private final List<Variable> variables;
  private final int function;
  private int nextScope;
  private int spanCount;

  private VariableScan(Unit unit, Scopes scopes, int function, List<Variable> variables) {
    this.unit = unit;
    this.scopes = scopes;
    this.function = function;
    this.variables = variables;
    die = new Die(unit, scopes.entryOffset(function), Window.SCAN);
    ranges = new RangeLists(unit);
    nextScope = function + 1;
  }

  static List<Variable> read(Unit unit, Scopes scopes, int function) {
    List<Variable> variables = new ArrayList<>();
    try {
      new VariableScan(unit, scopes, function, variables).run();
    } catch (InputException e) {
      unit.context().skipped(e, "the rest of a function's variables are");
    }
    return List.copyOf(variables);
  }

  private void run() {
    die.next();
    enter(function, NO_CODE, false);
    if (open.isEmpty()) {
      return;
    }
    for (LocationLists.Entry base :
        LocationLists.read(die, Attribute.FRAME_BASE, open.getLast().bounds())) {
      add(
          base.start(),
          base.end(),
          Expressions.locate(unit, base.expression(), null, Constants.UNTYPED),
          frameBases);
    }
    while (!open.isEmpty() && spanCount <= MAX_SPANS) {
      if (die.next()) {
        visit(open.getLast());
      } else {
        open.removeLast();
      }
    }
  }

  private void visit(Block block) {
    switch (die.tag()) {
      case Tag.FORMAL_PARAMETER, Tag.VARIABLE, Tag.CONSTANT -> {
        try {
          variable(Die.at(unit, die.offset()), block);
        } catch (InputException e) {
          unit.context().skipped(e, "a variable is");
        }
        die.skipTree();
      }
      case Tag.LEXICAL_BLOCK,
          Tag.TRY_BLOCK,
          Tag.CATCH_BLOCK,
          Tag.COMMON_BLOCK,
          Tag.GNU_FORMAL_PARAMETER_PACK ->
          enter(block.scope(), block.bounds(), block.inEmptyCall());
      case Tag.INLINED_SUBROUTINE -> {
        while (nextScope < scopes.subtreeEnd(function)
            && scopes.entryOffset(nextScope) < die.offset()) {
          nextScope++;
        }
        if (nextScope < scopes.subtreeEnd(function)
            && scopes.entryOffset(nextScope) == die.offset()) {
          enter(nextScope, NO_CODE, false);
        } else {
          enter(block.scope(), NO_CODE, true);
        }
      }
      default -> die.skipTree();
    }
  }

  /** Opens a block. If it has no ranges of its own, it has the outer ones. */
  private void enter(int scope, long[] outerBounds, boolean inEmptyCall) {
    die.read();
    if (die.hasChildren()) {
      LongList bounds = new LongList();
      ranges.read(die, bounds);
      open.addLast(
          new Block(
              scope, RangeLists.hasRanges(die) ? bounds.toArray() : outerBounds, inEmptyCall));
    }
  }

  private void variable(Die entry, Block block) {
    Description variable = new Description(entry);
    String name = variable.string(Attribute.NAME);
    if (name == null || entry.has(Attribute.DECLARATION)) {
      return;
    }
    List<Span> spans = spans(entry, variable, block.bounds());
    if (block.inEmptyCall() && spans.isEmpty()) {
      return;
    }
    String type =
        typeNames.computeIfAbsent(
            variable.reference(Attribute.TYPE),
            _ -> TypeNames.of(variable, scopes.language(block.scope())));
    variables.add(
        new Variable(
            name,
            block.scope(),
            entry.tag() == Tag.FORMAL_PARAMETER && !block.inEmptyCall(),
            type,
            variable.file(),
            variable.line(),
            spans));
  }

  /** A static or constant has its location or value in the abstract entry, not in each copy. */
  private List<Span> spans(Die entry, Description variable, long[] bounds) {
    List<Span> spans = new ArrayList<>();
    Constants constants = Constants.of(variable);
    Die valued = variable.holder(Attribute.CONST_VALUE);
    if (!entry.has(Attribute.LOCATION) && valued.has(Attribute.CONST_VALUE)) {
      Location value = constant(valued, constants);
      for (int i = 0; i < bounds.length; i += 2) {
        add(bounds[i], bounds[i + 1], value, spans);
      }
    } else {
      Die located = variable.holder(Attribute.LOCATION);
      for (LocationLists.Entry listed : LocationLists.read(located, Attribute.LOCATION, bounds)) {
        locate(located.unit(), listed, constants, spans);
      }
    }
    return List.copyOf(spans);
  }

  /** The frame base can itself change along a function, and then cuts an entry into parts. */
  private void locate(Unit home, LocationLists.Entry entry, Constants constants, List<Span> spans) {
    if (frameBases.isEmpty() || !Expressions.usesFrameBase(home, entry.expression())) {
      add(
          entry.start(),
          entry.end(),
          Expressions.locate(home, entry.expression(), null, constants),
          spans);
      return;
    }
    for (Span base : frameBases) {
      long start = Math.max(entry.start(), base.start());
      long end = Math.min(entry.end(), base.end());
      if (start < end) {
        add(
            start,
            end,
            Expressions.locate(home, entry.expression(), base.location(), constants),
            spans);
      }
    }
  }

  private void add(long start, long end, @Nullable Location location, List<Span> spans) {
    if (location == null) {
      return;
    } else if (++spanCount > MAX_SPANS) {
      throw die.error("a function has more than " + MAX_SPANS + " variable locations");
    }
    spans.add(new Span(start, end, location));
  }

  private static Location constant(Die die, Constants constants) {
    int form = die.form(Attribute.CONST_VALUE);
    if (Form.isBlock(form)) {
      return constants.of(die.block(Attribute.CONST_VALUE));
    }
    String text = die.string(Attribute.CONST_VALUE);
    return text != null
        ? new Location.Constant('"' + text + '"')
        : constants.of(die.number(Attribute.CONST_VALUE));
  }
}
