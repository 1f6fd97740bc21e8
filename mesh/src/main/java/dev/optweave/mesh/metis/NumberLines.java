package dev.optweave.mesh.metis;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.MappedFile;
import dev.optweave.core.TextLines;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;

/** The whole numbers on each line of a text file. Lines that start with % or # are left out. */
final class NumberLines {
  private static final long MOST_BYTES = 1 << 30;
  private static final int QUOTED_CHARACTERS = 20;

  private final Path path;
  private final IntList numbers = new IntList();
  private final IntList ends = new IntList();
  private final IntList fileLines = new IntList();

  NumberLines(Path path) {
    this.path = path;
    MemorySegment bytes = MappedFile.open(path).bytes();
    if (bytes.byteSize() > MOST_BYTES) {
      throw new InputException(path + ": is larger than the limit of 1 GiB for this kind of file");
    }
    int fileLine = 0;
    for (String line :
        (Iterable<String>)
            TextLines.decode(bytes.toArray(ValueLayout.JAVA_BYTE)).lines()::iterator) {
      fileLine++;
      if (!isComment(line)) {
        fileLines.add(fileLine);
        readNumbers(line);
        ends.add(numbers.size());
      }
    }
  }

  static boolean isComment(String line) {
    return line.stripLeading().startsWith("%") || line.stripLeading().startsWith("#");
  }

  int size() {
    return ends.size();
  }

  int count(int line) {
    return ends.get(line) - start(line);
  }

  int get(int line, int index) {
    return numbers.get(start(line) + index);
  }

  InputException error(int line, String problem) {
    return new InputException("%s: line %d: %s".formatted(path, fileLines.get(line), problem));
  }

  private int start(int line) {
    return line == 0 ? 0 : ends.get(line - 1);
  }

  private void readNumbers(String line) {
    for (int start = 0, end; start < line.length(); start = end + 1) {
      end = start;
      while (end < line.length() && !separates(line.charAt(end))) {
        end++;
      }
      try {
        if (end > start) {
          numbers.add(Integer.parseInt(line, start, end, 10));
        }
      } catch (NumberFormatException _) {
        String word = line.substring(start, Math.min(end, start + QUOTED_CHARACTERS));
        throw error(size(), "'" + word + "' is no whole number; a comment starts with %");
      }
    }
  }

  private static boolean separates(char c) {
    return c <= ' ' || Character.isSpaceChar(c);
  }
}
