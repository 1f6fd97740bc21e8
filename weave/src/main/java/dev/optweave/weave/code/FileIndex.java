package dev.optweave.weave.code;

import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.core.Parallel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For each source file, the functions that hold its code and how much each of its lines made. */
public final class FileIndex {
  /** The code of one file. */
  public static final class FileCode {
    private final IntList functions = new IntList();
    private final Map<Integer, LineCode> lines = new HashMap<>();
    private int instructions;

    /** The indexes of the functions with code from the file or with calls inlined in it. */
    public int[] functions() {
      return functions.toArray();
    }

    /** The indexes of those functions that have code from some of its lines. */
    public BitSet functionsAt(int first, int last) {
      BitSet found = new BitSet();
      lines.forEach(
          (line, code) -> {
            if (line >= first && line <= last) {
              Arrays.stream(code.functions.toArray()).forEach(found::set);
            }
          });
      return found;
    }

    /** The lines that made code, ascending. */
    public int[] lines() {
      return lines.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    public LineCode line(int line) {
      return lines.getOrDefault(line, new LineCode());
    }

    /** The instructions whose innermost place is in this file. */
    public int instructions() {
      return instructions;
    }
  }

  /** The code of one line, with all that was inlined at it. */
  public static final class LineCode {
    private final IntList functions = new IntList(1);
    private int instructions;
    private long bytes;

    public int instructions() {
      return instructions;
    }

    public long bytes() {
      return bytes;
    }

    /** How many functions hold a copy. */
    public int functions() {
      return functions.size();
    }
  }

  private static final FileCode NO_CODE = new FileCode();

  private final CodeModule module;
  private final Map<Integer, FileCode> files = new HashMap<>();

  FileIndex(CodeModule module) {
    this.module = module;
    List<Function> functions = module.functions();
    List<Attribution> all =
        Parallel.map(functions.size(), i -> module.attribution(functions.get(i)));
    for (Function function : functions) {
      add(function, all.get(function.index()));
    }
  }

  /** The ids of the files that made code. */
  public int[] files() {
    return files.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
  }

  public FileCode of(int file) {
    return files.getOrDefault(file, NO_CODE);
  }

  private void add(Function function, Attribution attribution) {
    if (attribution.unit() == null) {
      return;
    }
    Body body = function.body();
    long[] bytes = new long[attribution.size()];
    for (int part = 0; part < body.parts(); part++) {
      for (int row = body.firstRow(part); row < body.endRow(part); row++) {
        int scope = attribution.scopeOf(row);
        int length = module.instructions().length(row);
        bytes[scope] += length;
        Position position = attribution.position(row);
        if (position.isKnown()) {
          count(function, attribution, scope, position, 1, length).instructions++;
        }
      }
    }
    for (int scope = attribution.size() - 1; scope > 0; scope--) {
      int parent = attribution.parent(scope);
      bytes[parent] += bytes[scope];
      Position site = attribution.callSite(scope);
      if (site.isKnown() && attribution.instructions(scope) > 0) {
        count(function, attribution, parent, site, attribution.instructions(scope), bytes[scope]);
      }
    }
  }

  private FileCode count(
      Function function, Attribution attribution, int scope, Position at, int rows, long bytes) {
    FileCode file = files.computeIfAbsent(at.file(), _ -> new FileCode());
    addOnce(file.functions, function);
    LineCode line = file.lines.computeIfAbsent(at.line(), _ -> new LineCode());
    addOnce(line.functions, function);
    // A lambda's body can stand on the line of the call that it is inlined through: count it once.
    for (int outer = scope; outer > 0; outer = attribution.parent(outer)) {
      Position site = attribution.callSite(outer);
      if (site.line() == at.line() && site.file() == at.file()) {
        return file;
      }
    }
    line.instructions += rows;
    line.bytes += bytes;
    return file;
  }

  private static void addOnce(IntList functions, Function function) {
    if (functions.isEmpty() || functions.last() != function.index()) {
      functions.add(function.index());
    }
  }
}
