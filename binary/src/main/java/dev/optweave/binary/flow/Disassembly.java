package dev.optweave.binary.flow;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Parallel;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Decodes every extent once, in parallel, and resolves where its jumps and calls lead. */
final class Disassembly {
  private static final int BYTES_PER_BATCH = 1 << 16;
  private static final int SLOT_SEARCH_ROWS = 8;

  final ElfFile elf;
  final List<Extent> extents;
  final Instructions instructions;

  /** The first row of each extent, then the number of rows. */
  final int[] firstRows;

  /** The addresses that instructions name, sorted. A jump table ends before the next of them. */
  final long[] dataReferences;

  final InstructionSet isa;
  private final long[] starts;

  /** Whether data (true) or code starts at an address, by AArch64's mapping symbols. */
  private final TreeMap<Long, Boolean> isData = new TreeMap<>();

  Disassembly(ElfFile elf, InstructionSet isa, List<Extent> extents) {
    this.elf = elf;
    this.isa = isa;
    this.extents = extents;
    for (Symbol symbol : elf.mappingSymbols()) {
      isData.merge(symbol.address(), symbol.name().startsWith("$d"), Boolean::logicalAnd);
    }
    starts = new long[extents.size()];
    Arrays.setAll(starts, i -> extents.get(i).start());
    firstRows = new int[extents.size() + 1];

    List<Batch> batches = batches();
    Parallel.forEach(batches.size(), i -> batches.get(i).decode());
    for (int i = 0; i < extents.size(); i++) {
      firstRows[i + 1] += firstRows[i];
    }
    instructions = new Instructions(firstRows[extents.size()]);
    Parallel.forEach(batches.size(), i -> batches.get(i).store());
    Parallel.forEach(batches.size(), i -> batches.get(i).link());

    LongList references = new LongList();
    for (Batch batch : batches) {
      for (int i = 0; i < batch.references.size(); i++) {
        references.add(batch.references.get(i));
      }
    }
    dataReferences = references.toArray();
    Arrays.sort(dataReferences);
  }

  int extentOf(int row) {
    return Sorted.floor(firstRows, row);
  }

  int extentAt(long address) {
    return Sorted.floor(starts, address);
  }

  /** Where a stub of the procedure linkage table leads, coded as {@link Instructions#targets}. */
  int stubTarget(int extent) {
    for (int row = firstRows[extent]; row < firstRows[extent + 1]; row++) {
      if (instructions.flow(row) == Flow.INDIRECT_JUMP) {
        return instructions.targets[row];
      }
    }
    return Instructions.NO_TARGET;
  }

  Decoder decoder(Section section) {
    return isa.decoder(elf.bytes(section), section.address());
  }

  private List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0, end = 0; first < extents.size(); first = end) {
      Section section = extents.get(first).section();
      while (end < extents.size()
          && extents.get(end).section().index() == section.index()
          && starts[end] - starts[first] < BYTES_PER_BATCH) {
        end++;
      }
      batches.add(new Batch(first, end));
    }
    return batches;
  }

  /** Neighbouring extents of one section. */
  private final class Batch {
    private final int firstExtent;
    private final int endExtent;
    private final Decoder decoder;
    private final LongList references = new LongList();

    /** For each instruction its length, and above that its flow. */
    private final IntList shapes = new IntList(BYTES_PER_BATCH / 4);

    /** For each jump or call its target, or the slot that an indirect one reads. */
    private final LongList destinations = new LongList();

    Batch(int firstExtent, int endExtent) {
      this.firstExtent = firstExtent;
      this.endExtent = endExtent;
      decoder = decoder(extents.get(firstExtent).section());
    }

    void decode() {
      for (int i = firstExtent; i < endExtent; i++) {
        int before = shapes.size();
        decode(starts[i], extents.get(i).end());
        firstRows[i + 1] = shapes.size() - before;
      }
    }

    private void decode(long start, long end) {
      boolean hasData = !isData.isEmpty() && isData.subMap(start, end).containsValue(true);
      for (long at = start; at < end; ) {
        decoder.decode(at);
        Flow flow = hasData && isDataAt(at) ? Flow.INVALID : decoder.flow();
        int length = (int) Math.min(decoder.length(), end - at);
        shapes.add(flow.ordinal() << 8 | length);
        long data = decoder.dataAddress();
        if (data != Decoder.NO_ADDRESS) {
          references.add(data);
        }
        if (transfers(flow)) {
          destinations.add(isIndirect(flow) ? data : decoder.target());
        }
        at += length;
      }
    }

    private boolean isDataAt(long address) {
      var mapping = isData.floorEntry(address);
      return mapping != null && mapping.getValue();
    }

    void store() {
      int base = firstRows[firstExtent];
      for (int i = firstExtent; i < endExtent; i++) {
        long at = starts[i];
        for (int row = firstRows[i]; row < firstRows[i + 1]; row++) {
          int shape = shapes.get(row - base);
          instructions.addresses[row] = at;
          instructions.lengths[row] = (byte) shape;
          instructions.flows[row] = (byte) (shape >> 8);
          at += shape & 0xff;
        }
      }
    }

    void link() {
      int next = 0;
      for (int i = firstExtent; i < endExtent; i++) {
        next = link(i, next);
      }
    }

    private int link(int extent, int firstDestination) {
      int next = firstDestination;
      for (int row = firstRows[extent]; row < firstRows[extent + 1]; row++) {
        Flow flow = instructions.flow(row);
        int target = Instructions.NO_TARGET;
        if (transfers(flow)) {
          long address = destinations.get(next++);
          target = isIndirect(flow) ? throughSlot(extent, row, address) : direct(extent, address);
        }
        instructions.targets[row] = target;
      }
      return next;
    }

    private int direct(int from, long address) {
      boolean local = address >= starts[from] && address < extents.get(from).end();
      int extent = local ? from : Sorted.floor(starts, address);
      if (extent >= 0 && address == starts[extent]) {
        return firstRows[extent];
      } else if (extent >= 0 && address < extents.get(extent).end()) {
        int end = firstRows[extent + 1];
        int row = Arrays.binarySearch(instructions.addresses, firstRows[extent], end, address);
        return row >= 0 ? row : -row - 2; // glibc jumps over a lock prefix, into the instruction.
      }
      String symbol = elf.externalAt(address);
      return symbol == null ? Instructions.NO_TARGET : instructions.imported(symbol);
    }

    /** Follows a jump or call through the global offset table, as stubs and -fno-plt make them. */
    private int throughSlot(int extent, int row, long named) {
      decoder.decode(instructions.address(row));
      Value destination = decoder.destination();
      if (named == Decoder.NO_ADDRESS && !(destination instanceof Value.Register)) {
        return Instructions.NO_TARGET;
      }
      int limit = Math.max(firstRows[extent], row - SLOT_SEARCH_ROWS);
      if (!(substitute(destination, row, limit) instanceof Value.Load load
          && load.address() instanceof Value.Constant(long slot))) {
        return Instructions.NO_TARGET;
      }
      String symbol = elf.importAt(slot);
      if (symbol == null) {
        return Instructions.NO_TARGET; // A function pointer, which the program may change.
      }
      int own = direct(extent, elf.pointerAt(slot));
      return own >= 0 && isNamed(own, symbol) ? own : instructions.imported(symbol);
    }

    private boolean isNamed(int row, String name) {
      for (Symbol symbol : extents.get(extentOf(row)).symbols()) {
        if (symbol.type() == Symbol.Type.FUNCTION && symbol.name().equals(name)) {
          return true;
        }
      }
      return false;
    }

    /** A value in terms of what the few instructions before a row put into its registers. */
    private Value substitute(Value value, int row, int limit) {
      return switch (value) {
        case Value.Register(int register) -> {
          for (int before = row - 1; before >= limit; before--) {
            decoder.decode(instructions.address(before));
            Value definition = decoder.definition(register);
            if (definition != null) {
              yield substitute(definition, before, limit);
            }
          }
          yield Value.UNKNOWN;
        }
        case Value.Load(Value address, int bytes, boolean signed) ->
            new Value.Load(substitute(address, row, limit), bytes, signed);
        case Value.Sum(Value left, Value right) ->
            substitute(left, row, limit) instanceof Value.Constant(long a)
                    && substitute(right, row, limit) instanceof Value.Constant(long b)
                ? new Value.Constant(a + b)
                : Value.UNKNOWN;
        default -> value;
      };
    }
  }

  private static boolean transfers(Flow flow) {
    return flow == Flow.JUMP
        || flow == Flow.CONDITIONAL_JUMP
        || flow == Flow.CALL
        || isIndirect(flow);
  }

  private static boolean isIndirect(Flow flow) {
    return flow == Flow.INDIRECT_JUMP || flow == Flow.INDIRECT_CALL;
  }
}
