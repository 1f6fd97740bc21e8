package dev.optweave.source.clang;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.source.tree.Trivia;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * For each header of a unit, a digest of all that the compiler had read by the end of it: the
 * flags, the source's text up to the include without comments, and every file that was entered. A
 * header with the same digest in two units means the same in both, so it is walked only once.
 */
final class Contexts {
  private static final MemorySegment INCLUSIONS = LibClang.function("getInclusions");

  private final long visitor = LibClang.pointerTo((LibClang.InclusionVisitor) this::enter);

  // For each time that a file was entered: its CXFile, and the outermost include's location.
  private final LongList entries = new LongList();

  /** By file; 0 for the unit's source. This also gives the files their numbers. */
  long[] of(long unit, Places places, List<String> flags) {
    entries.clear();
    LibClang.call(INCLUSIONS, unit, visitor, 0);
    IntList files = new IntList();
    IntList offsets = new IntList();
    long[] location = new long[3];
    for (int i = 0; i < entries.size(); i += 1 + location.length) {
      files.add(places.fileOf(entries.get(i)));
      for (int word = 0; word < location.length; word++) {
        location[word] = entries.get(i + 1 + word);
      }
      places.find(MemorySegment.ofArray(location));
      offsets.add(places.file == 0 ? places.offset : 0);
    }
    long[] contexts = new long[places.files().size()];
    if (files.isEmpty()) {
      return contexts;
    }
    Places.File source = places.files().getFirst();
    byte[] text = source.bytes(0, offsets.last());
    long digest = Digest.of(0, source.path().resolveSibling("") + String.join("\0", flags));
    int read = 0;
    for (int first = 1, end = 1; first < files.size(); first = end) {
      int line = lineStart(text, Math.min(offsets.get(first), text.length));
      if (line > read) {
        digest = withCode(digest, Trivia.code(text, read, line));
        read = line;
      }
      for (; end < files.size() && offsets.get(end) == offsets.get(first); end++) {
        Places.File file = places.files().get(files.get(end));
        digest = Digest.of(Digest.of(digest, file.digest()), file.name());
      }
      // A file that is entered again takes the later digest, which covers both times.
      for (int entry = first; entry < end; entry++) {
        contexts[files.get(entry)] = digest;
      }
    }
    contexts[0] = 0;
    return contexts;
  }

  private void enter(long file, long stack, int depth, long unused) {
    entries.add(file);
    long size = LibClang.TRIPLE.byteSize();
    for (int word = 0; word < 3; word++) {
      entries.add(
          depth == 0
              ? 0
              : LibClang.word(LibClang.MEMORY.asSlice(stack + (depth - 1) * size), word));
    }
  }

  private static long withCode(long before, String code) {
    long digest = before;
    boolean isContinued = false;
    for (String line : code.lines().toList()) {
      if (isContinued || !line.isBlank()) {
        digest = Digest.of(digest, isContinued ? line : line.strip());
      }
      isContinued = line.stripTrailing().endsWith("\\");
    }
    return digest;
  }

  private static int lineStart(byte[] text, int offset) {
    int at = offset;
    while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
      at--;
    }
    return at;
  }
}
