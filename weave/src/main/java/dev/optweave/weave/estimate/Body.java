package dev.optweave.weave.estimate;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The instructions of a loop's own blocks as llvm-mca takes them: a straight list, without calls.
 */
final class Body {
  /** Of floating-point arithmetic, these count as operations; minima, signs and rounding don't. */
  private static final Pattern COUNTED = Pattern.compile(".*(add|sub|mul|abd).*");

  private static final Pattern PC_RELATIVE = Pattern.compile("adrp?|ldr(sw)?|prfm");

  final List<String> text = new ArrayList<>();
  final List<Operation> operations = new ArrayList<>();
  final List<String> caveats = new ArrayList<>();
  private int calls;

  Body(CodeModule module, MachineLoop loop) {
    Blocks blocks = loop.function().blocks();
    int[] own = loop.function().loops().ownNodes(loop.index());
    int[] rows = Arrays.stream(own).flatMap(blocks::rows).sorted().toArray();
    List<InstructionText> printed = module.print(rows, Syntax.ATT);
    RowDecoder decoder = module.binary().decoder();
    // A trip starts at the header, wherever that lies. An irreducible loop's can be an inner
    // loop's.
    int start = Math.max(0, Arrays.binarySearch(rows, loop.headerRow()));
    boolean hasPrefixes = false;
    for (int i = 0; i < rows.length; i++) {
      int at = (start + i) % rows.length;
      Operation operation = decoder.at(rows[at]).operation();
      if (operation.category() == Category.CALL) {
        calls++; // llvm-mca would charge a flat 100 cycles.
      } else {
        operations.add(operation);
        text.add(operation.category() == Category.NOP ? "nop" : line(printed.get(at)));
        hasPrefixes |= printed.get(at).mnemonic().matches("(lock|rep\\w*) (?!ret).*");
      }
    }
    if (!loop.function().loops().isInnermost(loop.index())) {
      caveats.add("Counts this loop's own blocks, without the loops inside it.");
    }
    if (branches(loop, own)) {
      caveats.add("The body branches: all its blocks are counted, though a trip may skip some.");
    }
    if (calls > 0) {
      caveats.add("Leaves out the time in %s.".formatted(calls == 1 ? "1 call" : calls + " calls"));
    }
    if (hasPrefixes) {
      caveats.add("Locked and repeated instructions are counted as plain ones.");
    }
  }

  boolean calls() {
    return calls > 0;
  }

  /** The width of its widest vectors, where SVE's is above all; 0 without any. */
  int vectorBits() {
    return operations.stream()
        .filter(Operation::packed)
        .map(Operation::bits)
        .max(Integer::compareUnsigned)
        .orElse(0);
  }

  Map<Integer, Integer> flopsByElementBits(Cpu cpu) {
    Map<Integer, Integer> flops = new TreeMap<>();
    for (int i = 0; i < operations.size(); i++) {
      Operation operation = operations.get(i);
      int perLane =
          switch (operation.category()) {
            case MULTIPLY_ADD -> 2;
            case DIVIDE -> 1;
            case ARITHMETIC -> COUNTED.matcher(text.get(i).split(" ", 2)[0]).matches() ? 1 : 0;
            default -> 0;
          };
      if (operation.floatingPoint() && perLane > 0 && operation.elementBits() > 0) {
        int lanes = operation.packed() ? cpu.bits(operation.bits()) / operation.elementBits() : 1;
        flops.merge(operation.elementBits(), perLane * lanes, Integer::sum);
      }
    }
    return flops;
  }

  /** llvm-mca would take a prefix for an instruction of its own, and an address for a distance. */
  private static String line(InstructionText instruction) {
    String mnemonic = instruction.mnemonic().substring(instruction.mnemonic().lastIndexOf(' ') + 1);
    StringBuilder operands = new StringBuilder();
    for (InstructionText.Token token : instruction.operands()) {
      operands.append(token instanceof InstructionText.Target ? LlvmMca.LABEL : token.text());
    }
    return mnemonic
        + " "
        + (PC_RELATIVE.matcher(mnemonic).matches()
            ? operands.toString().replaceFirst(" 0x\\p{XDigit}+$", " " + LlvmMca.LABEL)
            : operands);
  }

  /** Whether some block has two ways on that both stay in the loop. */
  private static boolean branches(MachineLoop loop, int[] own) {
    LoopForest forest = loop.function().loops();
    Graph edges = loop.function().blocks().edges();
    for (int block : own) {
      int staying = 0;
      for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
        staying += forest.contains(loop.index(), edges.target(edge)) ? 1 : 0;
      }
      if (staying > 1) {
        return true;
      }
    }
    return false;
  }
}
