package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a unit's file numbers into module-wide ids. A unit lists hundreds of headers and few of
 * them have code, so a path is put together only when its number is asked for.
 */
final class FileTable {
  private static final int UNRESOLVED = -2;
  private static final int CONTENT_PATH = 1;
  private static final int CONTENT_DIRECTORY = 2;

  /** Directories or files: the form and value of each one's name, and a file's directory. */
  private static final class Entries {
    final LongList names = new LongList();
    final IntList directories = new IntList();
    int form = Form.STRING;

    void add(long name, long directory) {
      names.add(name);
      directories.add(Math.clamp(directory, 0, Integer.MAX_VALUE));
    }
  }

  private final Unit unit;
  private final @Nullable LineHeader header;
  private final Entries directories = new Entries();
  private final Entries files = new Entries();
  private final Map<Integer, String> directoryPaths = new ConcurrentHashMap<>();
  private final int[] ids;

  private FileTable(Unit unit, @Nullable LineHeader header) {
    this.unit = unit;
    this.header = header;
    if (header != null) {
      Window in = new Window(header.section(), header.fileTable(), header.program(), Window.SCAN);
      if (header.version() >= 5) {
        readDescribed(in, header, directories);
        readDescribed(in, header, files);
      } else {
        readListed(in);
      }
    }
    ids = new int[files.names.size()];
    Arrays.fill(ids, UNRESOLVED);
  }

  static FileTable read(Unit unit) {
    try {
      return new FileTable(unit, LineHeader.read(unit));
    } catch (InputException e) {
      unit.context().skipped(e, "the unit's file names are");
      return new FileTable(unit, null);
    }
  }

  /** The id of a file's path, or -1. Threads that race here write the same id. */
  int id(int number) {
    if (number < 0 || number >= ids.length) {
      return -1;
    }
    int id = ids[number];
    if (id == UNRESOLVED) {
      id = resolve(number);
      ids[number] = id;
    }
    return id;
  }

  private int resolve(int number) {
    try {
      String name = name(files, number);
      if (name.isEmpty()) {
        return -1;
      }
      String directory =
          directoryPaths.computeIfAbsent(files.directories.get(number), this::directory);
      return unit.context().files().intern(SourcePaths.join(directory, name));
    } catch (InputException e) {
      unit.context().skipped(e, "a file name is");
      return -1;
    }
  }

  private String directory(int number) {
    String base = unit.linked().root().string(Attribute.COMP_DIR);
    String first = name(directories, 0);
    // Directory 0 repeats the compilation directory, so two relative ones must not be joined.
    if (base == null || (!first.isEmpty() && !base.startsWith("/"))) {
      base = first;
    } else if (number == 0 && !first.isEmpty()) {
      return SourcePaths.join(base, first);
    }
    return number == 0 ? base : SourcePaths.join(base, name(directories, number));
  }

  private String name(Entries entries, int number) {
    if (header == null || number >= entries.names.size() || entries.names.get(number) < 0) {
      return "";
    }
    String name = unit.string(entries.form, entries.names.get(number), header.section());
    return name == null ? "" : name;
  }

  /** Before DWARF 5, directories and files count from 1. */
  private void readListed(Window in) {
    directories.add(-1, 0);
    for (long name = in.offset(); in.u8() != 0; name = in.offset()) {
      in.skipString();
      directories.add(name, 0);
    }
    files.add(-1, 0);
    for (long name = in.offset(); in.u8() != 0; name = in.offset()) {
      in.skipString();
      files.add(name, in.uleb());
      in.uleb(); // Time of modification.
      in.uleb(); // Size.
    }
  }

  private static void readDescribed(Window in, LineHeader header, Entries entries) {
    long[] contents = new long[in.u8()];
    int[] forms = new int[contents.length];
    for (int i = 0; i < contents.length; i++) {
      contents[i] = in.uleb();
      forms[i] = Form.standard(in.uleb(), header.version(), header.offsetSize(), in);
      if (contents[i] == CONTENT_PATH) {
        entries.form = forms[i];
      }
    }
    long count = in.uleb();
    if (count < 0 || count > in.remaining()) {
      throw in.error("a line table can't hold " + Long.toUnsignedString(count) + " names");
    }
    for (long entry = 0; entry < count; entry++) {
      readEntry(in, header, contents, forms, entries);
    }
  }

  private static void readEntry(
      Window in, LineHeader header, long[] contents, int[] forms, Entries entries) {
    long name = -1;
    long directory = 0;
    for (int i = 0; i < contents.length; i++) {
      long value = Form.read(forms[i], header.offsetSize(), in);
      if (contents[i] == CONTENT_PATH) {
        name = value;
      } else if (contents[i] == CONTENT_DIRECTORY) {
        directory = value;
      }
    }
    entries.add(name, directory);
  }
}
