package dev.optweave.binary.flow;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.IntList;
import dev.optweave.core.Parallel;
import dev.optweave.core.Sorted;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A module's machine code, analysed whole. Every instruction belongs to exactly one function. */
public final class Code {
  private static final String STUB = "@plt";

  private final Instructions instructions;
  private final int[] firstRows;
  private final List<Extent> extents;
  private final int[] functionOfExtent;
  private final List<Function> functions;

  /**
   * Analyses all code.
   *
   * @param symbols those that lie in code, in address order
   * @param described the function that the debug information has at an address
   */
  public Code(
      ElfFile elf,
      List<Symbol> symbols,
      CallFrames frames,
      InstructionSet isa,
      LongFunction<@Nullable Declaration> described) {
    Disassembly code = new Disassembly(elf, isa, Extents.find(elf, symbols, frames, isa));
    instructions = code.instructions;
    firstRows = code.firstRows;
    extents = code.extents;
    functionOfExtent = new int[code.extents.size()];
    List<Body> bodies = bodies(ColdParts.owners(code, frames));
    List<IntList> pads =
        Parallel.map(bodies.size(), i -> bodies.get(i).landingPads(instructions, frames));
    Returns returns = new Returns(code, bodies, functionOfExtent, pads);
    functions =
        Parallel.map(bodies.size(), i -> function(i, bodies.get(i), pads.get(i), code, returns))
            .stream()
            .map(
                it ->
                    Aliases.namedAsDescribed(
                        it, () -> described.apply(instructions.address(it.entryRow()))))
            .toList();
  }

  public Instructions instructions() {
    return instructions;
  }

  public List<Function> functions() {
    return functions;
  }

  public Function functionOf(int row) {
    return functions.get(functionOfExtent[Sorted.floor(firstRows, row)]);
  }

  /** The row after the unbroken run of one function's code that holds a row. */
  public int endOfPart(int row) {
    return firstRows[Sorted.floor(firstRows, row) + 1];
  }

  public Section sectionOf(int row) {
    return extents.get(Sorted.floor(firstRows, row)).section();
  }

  /** The symbol that a call or jump leads to, past any stub, or "" if that is unknown. */
  public String calleeSymbol(int row) {
    int target = instructions.targetRow(row);
    if (target < 0) {
      return Objects.requireNonNullElse(instructions.targetImport(row), "");
    }
    String symbol = functionOf(target).symbol();
    return symbol.endsWith(STUB) ? symbol.substring(0, symbol.length() - STUB.length()) : symbol;
  }

  /** The size of a function's code in bytes. */
  public long bytes(Function function) {
    Body body = function.body();
    long bytes = 0;
    for (int part = 0; part < body.parts(); part++) {
      bytes += instructions.end(body.endRow(part) - 1) - instructions.address(body.firstRow(part));
    }
    return bytes;
  }

  private List<Body> bodies(int[] owners) {
    IntList hot = new IntList();
    IntList cold = new IntList();
    for (int extent = 0; extent < owners.length; extent++) {
      if (owners[extent] != extent) {
        hot.add(owners[extent]);
        cold.add(extent);
      }
    }
    Graph parts = Graph.of(owners.length, hot, cold);
    List<Body> bodies = new ArrayList<>();
    for (int extent = 0; extent < owners.length; extent++) {
      if (owners[extent] == extent) {
        int[] extents = new int[1 + parts.degree(extent)];
        for (int i = 0; i < extents.length; i++) {
          extents[i] = i == 0 ? extent : parts.target(parts.firstEdge(extent) + i - 1);
          functionOfExtent[extents[i]] = bodies.size();
        }
        bodies.add(new Body(extents, firstRows));
      }
    }
    return bodies;
  }

  private Function function(int index, Body body, IntList pads, Disassembly code, Returns returns) {
    IndirectJumps jumps = new IndirectJumps(code, body);
    Blocks blocks = jumps.resolve(new BlockBuilder(instructions, returns, body, pads));
    List<Symbol> symbols = code.extents.get(body.extent(0)).symbols();
    List<String> aliases = new ArrayList<>(0);
    for (int i = 1; i < symbols.size(); i++) {
      aliases.add(symbols.get(i).name());
    }
    return new Function(
        index,
        symbols.isEmpty() ? madeUpName(code, body.extent(0)) : symbols.getFirst().name(),
        List.copyOf(aliases),
        code.extents.get(body.extent(0)).origin(),
        body,
        blocks,
        LoopForest.of(blocks.edges()),
        returns.functionReturns(index),
        jumps.guessed());
  }

  static String madeUpName(Disassembly code, int index) {
    Extent extent = code.extents.get(index);
    int target = extent.origin() == Origin.PLT ? code.stubTarget(index) : Instructions.NO_TARGET;
    if (target >= 0) {
      return code.extents.get(code.extentOf(target)).symbols().getFirst().name() + STUB;
    } else if (target != Instructions.NO_TARGET) {
      return code.instructions.imports().get(Instructions.importOf(target)) + STUB;
    }
    return nameByAddress(extent);
  }

  static String nameByAddress(Extent extent) {
    return "sub_" + Long.toHexString(extent.start());
  }
}
