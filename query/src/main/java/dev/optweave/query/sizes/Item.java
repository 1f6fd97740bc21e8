package dev.optweave.query.sizes;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.FileIndex;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Something that produced code.
 *
 * @param index of a function or callee, or a line's file
 * @param line 0 unless it is a line
 */
record Item(int index, int line, String name, int instructions, long bytes, int copies, int loops) {
  static List<Item> functions(CodeModule code) {
    List<Item> items = new ArrayList<>();
    for (Function it : code.functions()) {
      int symbols = it.aliases().size() + 1;
      long bytes = code.code().bytes(it);
      String name = code.names().of(it);
      items.add(new Item(it.index(), 0, name, it.body().size(), bytes, symbols, it.loops().size()));
    }
    return items;
  }

  static List<Item> callees(CodeModule code) {
    List<Item> items = new ArrayList<>();
    for (Callees.Callee it : code.callees().all()) {
      String name = it.declaration().qualifiedName();
      items.add(
          new Item(it.index(), 0, name, it.instructions(), it.bytes(), it.copies(), it.loops()));
    }
    return items;
  }

  /** A line goes by the path of its file: reading every file for its text would take too long. */
  static List<Item> lines(CodeModule code) {
    Map<Position, Integer> loops = new HashMap<>();
    for (MachineLoop loop : code.loops()) {
      loops.merge(new Position(loop.position().file(), loop.position().line(), 0), 1, Integer::sum);
    }
    List<Item> items = new ArrayList<>();
    for (int file : code.fileIndex().files()) {
      FileIndex.FileCode made = code.fileIndex().of(file);
      String name = code.sources().name(file);
      for (int line : made.lines()) {
        FileIndex.LineCode it = made.line(line);
        int count = loops.getOrDefault(new Position(file, line, 0), 0);
        items.add(new Item(file, line, name, it.instructions(), it.bytes(), it.functions(), count));
      }
    }
    return items;
  }
}
