package dev.optweave.trace.otf2;

import dev.optweave.trace.ClockCorrection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What one location's own ids and times mean in the archive as a whole. */
final class LocalDefinitions {
  static final int REGION = 3;
  static final int METRIC = 5;
  static final int COMMUNICATOR = 6;
  static final int WINDOW = 8;
  static final int SOURCE_LINE = 9;
  static final int CONTEXT = 10;

  private static final int MAPPING_TABLE = 5;
  private static final int CLOCK_OFFSET = 6;

  private final Map<Integer, Map<Integer, Integer>> tables = new HashMap<>();
  private final TreeMap<Long, Long> offsets = new TreeMap<>();

  void read(Path path, int chunkBytes) throws IOException {
    try (Records in = new Records(path, chunkBytes)) {
      for (int id = in.next(); id != Records.END_OF_FILE; id = in.next()) {
        in.begin();
        if (id == MAPPING_TABLE) {
          tables.put(in.u8(), table(in));
        } else if (id == CLOCK_OFFSET) {
          offsets.put(in.u64(), in.number());
        }
        in.end();
      }
    }
  }

  int global(int kind, int local) {
    Map<Integer, Integer> table = tables.get(kind);
    return table == null ? local : table.getOrDefault(local, local);
  }

  /** The OTF2 library ignores a lone offset, and so do we. */
  ClockCorrection clock() {
    return offsets.size() < 2
        ? ClockCorrection.NONE
        : new ClockCorrection(
            offsets.keySet().stream().mapToLong(it -> it).toArray(),
            offsets.values().stream().mapToLong(it -> it).toArray());
  }

  private static Map<Integer, Integer> table(Records in) {
    int size = in.count();
    boolean sparse = in.u8() != 0;
    Map<Integer, Integer> table = new HashMap<>();
    for (int i = 0; i < size; i++) {
      table.put(sparse ? in.id() : i, in.id());
    }
    return table;
  }
}
