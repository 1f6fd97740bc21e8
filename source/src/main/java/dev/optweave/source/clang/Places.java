package dev.optweave.source.clang;

import static dev.optweave.source.tree.Forest.NONE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.source.clang.LibClang.Slot;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** The files of one unit, and where in them libclang's locations lie. */
final class Places {
  /**
   * A file that the unit read.
   *
   * @param name as clang found it, which is what __FILE__ gives
   * @param content valid as long as the unit is
   * @param digest of its path and content
   */
  record File(Path path, String name, MemorySegment content, long digest, boolean isSystem) {
    byte[] bytes(int from, int to) {
      return content.asSlice(from, to - from).toArray(JAVA_BYTE);
    }

    /** The end of the name that starts at an offset, such as that of a macro. */
    int wordEnd(int start) {
      int end = start;
      while (end < size() && Character.isJavaIdentifierPart(content.get(JAVA_BYTE, end) & 0xff)) {
        end++;
      }
      return end;
    }

    /** The end of the parentheses that follow an offset, or past the limit; else the offset. */
    int argumentsEnd(int from, int limit) {
      int at = from;
      while (at < size() && Character.isWhitespace(content.get(JAVA_BYTE, at))) {
        at++;
      }
      if (at == size() || content.get(JAVA_BYTE, at) != '(') {
        return from;
      }
      int open = 0;
      do {
        byte c = content.get(JAVA_BYTE, at++);
        open += c == '(' ? 1 : c == ')' ? -1 : 0;
      } while (open > 0 && at < limit);
      return at;
    }

    int size() {
      return (int) content.byteSize();
    }
  }

  private static final MemorySegment FILE_LOCATION = LibClang.function("getFileLocation");
  private static final MemorySegment FILE_NAME = LibClang.function("getFileName");
  private static final MemorySegment FILE_CONTENTS = LibClang.function("getFileContents");
  private static final MemorySegment START_OF_FILE = LibClang.function("getLocationForOffset");
  private static final MemorySegment IS_SYSTEM = LibClang.function("Location_isInSystemHeader");
  private static final MemorySegment RESULTS = Arena.global().allocate(JAVA_LONG, 2);
  private static final Slot LOCATION = new Slot(LibClang.TRIPLE);
  private static final List<String> INSTALLED =
      List.of("/usr/include", "/usr/lib", "/usr/lib64", "/usr/local/include", "/usr/local/lib");
  private static final int RECENT = 1024;
  private static final Map<Path, Path> REAL_PATHS = new HashMap<>();

  /** Where the last location lies. The file is NONE for what is built in. */
  int file = NONE;

  int offset;

  private final long unit;
  private final Path directory;
  private final Path project;
  private final List<File> files = new ArrayList<>();
  private final PairIndex handles = new PairIndex();
  private final IntList fileOfHandle = new IntList();
  private final Map<Path, Integer> fileOfPath = new HashMap<>();

  // Clang numbers the bytes of a file one after the other, so most locations need no call.
  private int lastFile = NONE;
  private int lastBase;
  private int lastSize = -1;

  // A location in a macro is slow to find, and a node shares its ends with its outer children.
  private final int[] recent = new int[RECENT];
  private final int[] recentFiles = new int[RECENT];
  private final int[] recentOffsets = new int[RECENT];

  /** What lies under the project's folder is not the system's, even through -isystem. */
  Places(long unit, Path directory, Path project) {
    this.unit = unit;
    this.directory = directory;
    this.project = project;
  }

  List<File> files() {
    return files;
  }

  /** Whether a location, or the start of a range, comes out of a macro. */
  static boolean isInMacro(MemorySegment location) {
    return location.get(JAVA_INT, 16) < 0;
  }

  /** Finds a location, or the start of a range. */
  void find(MemorySegment location) {
    find(location, location.get(JAVA_INT, 16));
  }

  void findEnd(MemorySegment range) {
    find(range, range.get(JAVA_INT, 20));
  }

  private void find(MemorySegment owner, int raw) {
    if (raw >= lastBase && raw - lastBase <= lastSize) {
      file = lastFile;
      offset = raw - lastBase;
      return;
    }
    int slot = raw & (RECENT - 1);
    if (raw >= 0 || recent[slot] != raw) {
      ask(owner, raw);
      recent[slot] = raw;
      recentFiles[slot] = file;
      recentOffsets[slot] = offset;
    }
    file = recentFiles[slot];
    offset = recentOffsets[slot];
  }

  private void ask(MemorySegment owner, int raw) {
    LOCATION.bytes.set(JAVA_LONG, 0, LibClang.word(owner, 0));
    LOCATION.bytes.set(JAVA_LONG, 8, LibClang.word(owner, 1));
    LOCATION.bytes.set(JAVA_INT, 16, raw);
    LibClang.intOfTriple(FILE_LOCATION, LOCATION.bytes, RESULTS.address(), RESULTS.address() + 8);
    offset = RESULTS.get(JAVA_INT, 8);
    file = fileOf(RESULTS.get(JAVA_LONG, 0));
    if (file == NONE) {
      return;
    }
    int size = files.get(file).size();
    if (raw > 0) {
      lastFile = file;
      lastBase = raw - offset;
      lastSize = size;
    }
    offset = Math.min(offset, size);
  }

  /** The number of a CXFile. */
  int fileOf(long handle) {
    if (handle == 0) {
      return NONE;
    }
    int id = handles.intern(0, handle);
    if (id == fileOfHandle.size()) {
      String name = LibClang.stringAt(FILE_NAME, handle);
      Path path = REAL_PATHS.computeIfAbsent(directory.resolve(name), Places::real);
      fileOfHandle.add(fileOfPath.computeIfAbsent(path, _ -> add(handle, path, name)));
    }
    return fileOfHandle.get(id);
  }

  private int add(long handle, Path path, String name) {
    long text = LibClang.call(FILE_CONTENTS, unit, handle, RESULTS.address());
    MemorySegment content =
        LibClang.MEMORY.asSlice(text, text == 0 ? 0 : RESULTS.get(JAVA_LONG, 0));
    CRC32C checksum = new CRC32C();
    checksum.update(content.asByteBuffer());
    long digest = Digest.of((checksum.getValue() << 32) | content.byteSize(), path.toString());
    MemorySegment start = LibClang.locationAt(START_OF_FILE, LOCATION, unit, handle);
    // The project's folder may be as wide as /, or lie within /usr/include.
    boolean isInstalled =
        INSTALLED.stream()
            .anyMatch(folder -> path.startsWith(folder) && !project.startsWith(folder));
    boolean isSystem =
        !files.isEmpty()
            && (isInstalled
                || (!path.startsWith(project)
                    && LibClang.intOfTriple(IS_SYSTEM, start, 0, 0) != 0));
    files.add(new File(path, name, content, digest, isSystem));
    return files.size() - 1;
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path.normalize();
    }
  }
}
