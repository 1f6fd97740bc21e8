package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Flow;
import dev.optweave.core.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Decides which calls come back. A function of this module returns if a path leads from its entry
 * to a return. One of another module is judged by its name, else by the code after its calls.
 */
final class Returns {
  private static final int LEAVES = -1;

  private final Disassembly code;
  private final Instructions instructions;
  private final List<Body> bodies;
  private final int[] functionOfExtent;

  // Callees are numbered: first the functions, then the imported symbols.
  private final BitSet returning = new BitSet();

  /** Callees after which some function ends: the compiler knew that this call doesn't return. */
  private final BitSet endsFunction = new BitSet();

  /** Callees after which code follows that nothing else leads to: it expected them back. */
  private final BitSet continued = new BitSet();

  private final BitSet hasReturn = new BitSet();

  /** Imported callees that exit or return, depending on an argument. */
  private final BitSet reporters = new BitSet();

  /** The rows of the calls that make them exit. */
  private final BitSet fatalCalls = new BitSet();

  /** The callee of each call, and of each jump out of a function, by row; else -1. */
  private final int[] callees;

  private final BitSet visited;
  private final IntList pending = new IntList();

  // Linked lists of where to go on once a callee is found to return.
  private final int[] firstWaiter;
  private final IntList waiters = new IntList();

  Returns(Disassembly code, List<Body> bodies, int[] functionOfExtent, List<IntList> landingPads) {
    this.code = code;
    this.bodies = bodies;
    this.functionOfExtent = functionOfExtent;
    instructions = code.instructions;
    callees = new int[instructions.size()];
    firstWaiter = new int[bodies.size() + instructions.imports().size()];
    Arrays.fill(firstWaiter, -1);
    visited = new BitSet(instructions.size());
    BitSet targeted = new BitSet(instructions.size());
    for (int id = 0; id < instructions.imports().size(); id++) {
      reporters.set(bodies.size() + id, FatalErrors.isReporter(instructions.imports().get(id)));
    }
    for (int function = 0; function < bodies.size(); function++) {
      push(function, bodies.get(function).firstRow(0));
      IntList pads = landingPads.get(function);
      for (int i = 1; i < pads.size(); i += 2) {
        targeted.set(pads.get(i));
        push(function, pads.get(i));
      }
      survey(function, targeted);
    }
    for (int id = 0; id < instructions.imports().size(); id++) {
      int callee = bodies.size() + id;
      String symbol = instructions.imports().get(id);
      returning.set(callee, !RuntimeExits.neverReturns(symbol) && !looksFinal(callee));
    }
    while (!pending.isEmpty()) {
      int row = pending.removeLast();
      walk(pending.removeLast(), row);
    }
  }

  boolean callReturns(int row) {
    return callees[row] < 0 || (returning.get(callees[row]) && !fatalCalls.get(row));
  }

  boolean functionReturns(int function) {
    return returning.get(function);
  }

  private boolean looksFinal(int callee) {
    return endsFunction.get(callee) && !continued.get(callee) && !hasReturn.get(callee);
  }

  /** Notes a function's callees, and what follows the calls. */
  private void survey(int function, BitSet targeted) {
    Body body = bodies.get(function);
    boolean hasTable = false;
    for (int part = 0; part < body.parts(); part++) {
      for (int row = body.firstRow(part), end = body.endRow(part); row < end; row++) {
        int target = instructions.targets[row];
        Flow flow = instructions.flow(row);
        callees[row] = -1;
        if (target == Instructions.NO_TARGET) {
          hasTable |= flow == Flow.INDIRECT_JUMP;
          if (flow == Flow.RETURN) {
            hasReturn.set(function);
          }
        } else if (!instructions.isCall(row) && body.position(target) >= 0) {
          targeted.set(target);
        } else {
          callees[row] = callee(target);
        }
      }
    }
    for (int part = 0; part < body.parts(); part++) {
      for (int row = body.firstRow(part), end = body.endRow(part); row < end; row++) {
        if (callees[row] < 0 || !instructions.isCall(row)) {
          continue;
        }
        if (reporters.get(callees[row])) {
          fatalCalls.set(row, FatalErrors.passesStatus(code, row, targeted));
        } else {
          int next = row + 1;
          while (next < end && instructions.flow(next) == Flow.NOP && !targeted.get(next)) {
            next++;
          }
          if (next == end) {
            endsFunction.set(callees[row]);
          } else if (!hasTable && !targeted.get(next) && instructions.flow(next) != Flow.TRAP) {
            continued.set(callees[row]);
          }
        }
      }
    }
  }

  /** The callee behind a target, past any stub, or -1 for the middle of a function. */
  private int callee(int first) {
    int target = first;
    if (target >= 0) {
      int extent = code.extentOf(target);
      if (code.extents.get(extent).origin() == Origin.PLT) {
        target = code.stubTarget(extent);
        extent = target < 0 ? -1 : code.extentOf(target);
      }
      if (target >= 0) {
        int function = functionOfExtent[extent];
        return bodies.get(function).firstRow(0) == target ? function : -1;
      }
    }
    return target == Instructions.NO_TARGET ? -1 : bodies.size() + Instructions.importOf(target);
  }

  private void walk(int function, int start) {
    if (start == LEAVES) {
      markReturning(function);
      return;
    }
    Body body = bodies.get(function);
    int last = body.endRow(body.partOf(start)) - 1;
    for (int row = start; !returning.get(function) && !visited.get(row); row++) {
      int from = row;
      while (row < last && instructions.flow(row) == Flow.NEXT) {
        row++;
      }
      visited.set(from, row + 1);
      boolean isLast = row == last;
      Flow flow = instructions.flow(row);
      switch (flow) {
        case TRAP -> {}
        case RETURN, INVALID -> markReturning(function);
        case CALL, INDIRECT_CALL -> {
          if (!isLast && !fatalCalls.get(row)) {
            resumeAfter(callees[row], function, row + 1);
          }
        }
        case JUMP, CONDITIONAL_JUMP, INDIRECT_JUMP -> {
          if (body.position(instructions.targets[row]) >= 0) {
            push(function, instructions.targets[row]);
          } else {
            resumeAfter(callees[row], function, LEAVES);
          }
        }
        case NEXT, NOP -> {}
      }
      if (flow != Flow.NEXT && flow != Flow.NOP && flow != Flow.CONDITIONAL_JUMP) {
        return;
      } else if (isLast) {
        if (flow != Flow.NOP) {
          markReturning(function); // Assembly code may run on into the next function.
        }
        return;
      }
    }
  }

  private void resumeAfter(int callee, int function, int row) {
    if (callee < 0 || returning.get(callee)) {
      push(function, row);
    } else {
      waiters.add(function);
      waiters.add(row);
      waiters.add(firstWaiter[callee]);
      firstWaiter[callee] = waiters.size() - 3;
    }
  }

  private void markReturning(int function) {
    if (!returning.get(function) && !looksFinal(function)) {
      returning.set(function);
      for (int at = firstWaiter[function]; at >= 0; at = waiters.get(at + 2)) {
        push(waiters.get(at), waiters.get(at + 1));
      }
    }
  }

  private void push(int function, int row) {
    pending.add(function);
    pending.add(row);
  }
}
