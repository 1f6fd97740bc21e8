package dev.optweave.mesh.metis;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.mesh.graph.Partition;
import java.nio.file.Path;

/** A METIS part file, such as graph.info.part.256: a line with each cell's block, from 0. */
public final class PartFile {
  private PartFile() {}

  /** Whether it has the name that gpmetis would give it. */
  public static boolean isNamed(Path path) {
    return path.toString().matches("(?s).*\\.part\\.\\d+");
  }

  public static Partition read(Path path) {
    NumberLines lines = new NumberLines(path);
    IntList owners = new IntList();
    for (int line = 0; line < lines.size(); line++) {
      if (lines.count(line) > 1) {
        throw lines.error(
            line,
            "has %d numbers, and a part file has one on each line".formatted(lines.count(line)));
      } else if (lines.count(line) == 1) {
        int block = lines.get(line, 0);
        if (block < 0 || block >= lines.size()) {
          throw lines.error(
              line, "block %d can't be among those of %d cells".formatted(block, lines.size()));
        }
        owners.add(block);
      }
    }
    if (owners.isEmpty()) {
      throw new InputException(path + ": is empty");
    }
    return new Partition(owners.toArray());
  }

  public static String format(Partition partition) {
    StringBuilder text = new StringBuilder();
    for (int cell = 0; cell < partition.cells(); cell++) {
      text.append(partition.blockOf(cell)).append('\n');
    }
    return text.toString();
  }
}
