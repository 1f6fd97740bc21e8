package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads the header of a recording, and finds the streams of records in its file or folder. */
final class Layout {
  static final String MAGIC = "PERFILE2";
  static final String SWAPPED_MAGIC = "2ELIFREP";
  private static final int PIPE_HEADER_BYTES = 16;
  private static final int SECTION_BYTES = 16;

  private Layout() {}

  /** The file that holds the header. */
  static Path mainFile(Path path) {
    return Files.isDirectory(path) ? path.resolve("data") : path;
  }

  static List<Records> read(Path path, Events events, Features features, Warnings warnings) {
    Path main = mainFile(path);
    if (MappedFile.head(main).startsWith(SWAPPED_MAGIC)) {
      throw new InputException(
          main + ": was recorded on a big-endian machine, which is not supported");
    }
    MemorySegment bytes = MappedFile.open(main).bytes();
    Cursor in = new Cursor(main.toString(), "perf header", bytes).at(MAGIC.length());
    if (in.u64() == PIPE_HEADER_BYTES) {
      return List.of(new Records(main, bytes.asSlice(PIPE_HEADER_BYTES), warnings));
    }
    long entryBytes = in.u64();
    Cursor entries = section(in);
    while (!entries.atEnd()) {
      Attribute attribute = Attribute.read(entries.split(entryBytes - SECTION_BYTES));
      events.add(attribute, section(bytes, main, entries));
    }
    long start = in.u64();
    long size = in.u64();
    in.skip(SECTION_BYTES);
    BitSet present = BitSet.valueOf(new long[] {in.u64(), in.u64(), in.u64(), in.u64()});
    Cursor data = in.at(start);
    boolean whole = size > 0 && size <= data.remaining();
    List<Records> streams = new ArrayList<>();
    streams.add(new Records(main, data.bytes(whole ? size : data.remaining()), warnings));
    if (whole) {
      readFeatures(data, present, features, warnings);
    } else {
      warnings.add(
          Records.CUT_OFF,
          main
              + ": the recording was killed or cut off; its samples so far are used, without build ids");
    }
    if (present.get(Features.DIRECTORY)) {
      addParts(main, streams, warnings);
    }
    return streams;
  }

  private static void readFeatures(
      Cursor table, BitSet present, Features features, Warnings warnings) {
    try {
      present.stream().forEach(feature -> features.read(feature, section(table)));
    } catch (FormatException e) {
      warnings.add(Records.CUT_OFF, e.getMessage() + "; event names and build ids may be missing");
    }
  }

  private static void addParts(Path main, List<Records> streams, Warnings warnings) {
    for (int number = 0; Files.exists(main.resolveSibling("data." + number)); number++) {
      Path part = main.resolveSibling("data." + number);
      streams.add(new Records(part, MappedFile.open(part).bytes(), warnings));
    }
    String[] names =
        main.toAbsolutePath()
            .resolveSibling("")
            .toFile()
            .list((_, name) -> name.matches("data\\.\\d+"));
    if (streams.size() == 1 || (names != null && names.length >= streams.size())) {
      warnings.add(
          Records.CUT_OFF,
          "%s: is missing, so some samples are"
              .formatted(main.resolveSibling("data." + (streams.size() - 1))));
    }
  }

  private static Cursor section(Cursor in) {
    return in.at(in.u64()).split(in.u64());
  }

  /** A section that is named from inside another, and so lies outside that cursor's bounds. */
  private static Cursor section(MemorySegment bytes, Path file, Cursor in) {
    return new Cursor(file.toString(), "perf event ids", bytes).at(in.u64()).split(in.u64());
  }
}
