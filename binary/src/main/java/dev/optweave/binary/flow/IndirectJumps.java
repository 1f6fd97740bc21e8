package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.core.Cursor;
import dev.optweave.core.IntList;
import dev.optweave.core.Sorted;
import dev.optweave.core.graph.Graph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Gives the indirect jumps of one function their edges. One with none is a tail call. */
final class IndirectJumps {
  /** A table's cases can hold further jumps, whose tables show only once those are reached. */
  private static final int ROUNDS = 8;

  private static final long MOST_GUESSED_EDGES = 1 << 20;

  private final Disassembly code;
  private final Instructions instructions;
  private final Body body;
  private final Decoder[] decoders;
  private final TreeSet<Long> tableStarts = new TreeSet<>();
  private final List<Integer> open = new ArrayList<>();
  private int guessed;

  IndirectJumps(Disassembly code, Body body) {
    this.code = code;
    this.body = body;
    instructions = code.instructions;
    decoders = new Decoder[body.parts()];
  }

  /** The blocks with the edges of all tables that can be found. */
  Blocks resolve(BlockBuilder builder) {
    Blocks blocks = builder.build();
    for (int block = 0; block < blocks.size(); block++) {
      int row = blocks.lastRow(block);
      if (instructions.flow(row) == Flow.INDIRECT_JUMP
          && instructions.targets[row] == Instructions.NO_TARGET) {
        open.add(row);
      }
    }
    for (int round = 0; round < ROUNDS && !open.isEmpty() && readTables(blocks, builder); round++) {
      blocks = builder.build();
    }
    return !open.isEmpty() && guess(blocks, builder) ? builder.build() : blocks;
  }

  /** How many jumps got guessed edges. */
  int guessed() {
    return guessed;
  }

  private boolean readTables(Blocks blocks, BlockBuilder builder) {
    Graph predecessors = blocks.edges().reversed();
    Definitions definitions = new Definitions(blocks, predecessors, this::decoded, code.isa);
    TableMatcher matcher = new TableMatcher(code.elf, definitions);
    Map<Integer, List<TableMatcher.Table>> tablesByJump = new LinkedHashMap<>();
    for (int row : open) {
      List<TableMatcher.Table> tables = matcher.match(decoded(row).destination(), row);
      tablesByJump.put(row, tables);
      tables.forEach(table -> tableStarts.add(table.address()));
    }
    TableBounds bounds = new TableBounds(instructions, blocks, predecessors, this::decoded);
    int before = open.size();
    open.clear();
    tablesByJump.forEach(
        (row, tables) -> {
          IntList targets = new IntList();
          for (TableMatcher.Table table : tables) {
            read(table, bounds.entries(table.index(), table.row()), blocks, targets);
          }
          if (targets.isEmpty()) {
            open.add(row);
          } else {
            builder.setExits(row, EdgeKind.TABLE, targets);
          }
        });
    return open.size() < before;
  }

  /** Without a range check, a table ends at other data or at an entry that makes no sense. */
  private void read(TableMatcher.Table table, long checked, Blocks blocks, IntList targets) {
    Cursor cursor = code.elf.cursorAt(table.address());
    if (cursor == null) {
      return;
    }
    long bytes = cursor.remaining();
    if (tableStarts.higher(table.address()) instanceof Long next) {
      bytes = Math.min(bytes, next - table.address());
    }
    int reference = Sorted.floor(code.dataReferences, table.address()) + 1;
    if (checked == TableBounds.NONE && reference < code.dataReferences.length) {
      bytes = Math.min(bytes, code.dataReferences[reference] - table.address());
    }
    for (long i = 0; i < Math.min(checked, bytes / table.entryBytes()); i++) {
      long address = table.base() + table.factor() * entry(table, i, cursor);
      int row = instructions.rowAt(address);
      if (body.position(row) >= 0 && instructions.address(row) == address) {
        // Any short entry lands in the function, so it must also land where a block starts.
        if (checked != TableBounds.NONE || table.entryBytes() >= 4 || startsBlock(blocks, row)) {
          targets.add(row);
        }
      } else if (checked == TableBounds.NONE && !isEnd(address)) {
        return;
      }
    }
  }

  private long entry(TableMatcher.Table table, long index, Cursor cursor) {
    return switch (table.entryBytes()) {
      case 1 -> table.signed() ? cursor.s8() : cursor.u8();
      case 2 -> table.signed() ? cursor.s16() : cursor.u16();
      case 4 -> table.signed() ? cursor.s32() : cursor.u32();
      default ->
          table.base() == 0
              ? code.elf.pointerAt(table.address() + index * Long.BYTES)
              : cursor.u64();
    };
  }

  private static boolean startsBlock(Blocks blocks, int row) {
    int block = blocks.blockOf(row);
    return block >= 0 && blocks.firstRow(block) == row;
  }

  /** Cases that can't happen point just past the function. */
  private boolean isEnd(long address) {
    for (int part = 0; part < body.parts(); part++) {
      if (address == instructions.end(body.endRow(part) - 1)) {
        return true;
      }
    }
    return false;
  }

  /** Joins the jumps that are left to the blocks that nothing reaches, if there are any. */
  private boolean guess(Blocks blocks, BlockBuilder builder) {
    Graph predecessors = blocks.edges().reversed();
    IntList orphans = new IntList();
    for (int block = 1; block < blocks.size(); block++) {
      int row = blocks.firstRow(block);
      boolean followsFinalCall = row > 0 && instructions.isCall(row - 1);
      if (predecessors.degree(block) == 0
          && !followsFinalCall
          && instructions.flow(row) != Flow.TRAP) {
        orphans.add(row);
      }
    }
    if (orphans.isEmpty()) {
      return false;
    }
    guessed = open.size();
    open.stream()
        .limit(Math.max(1, MOST_GUESSED_EDGES / orphans.size()))
        .forEach(row -> builder.setExits(row, EdgeKind.GUESSED, orphans));
    return true;
  }

  private Decoder decoded(int row) {
    int part = body.partOf(row);
    if (decoders[part] == null) {
      decoders[part] = code.decoder(code.extents.get(body.extent(part)).section());
    }
    decoders[part].decode(instructions.address(row));
    return decoders[part];
  }
}
