package dev.optweave.binary.elf;

import dev.optweave.core.Cache;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives sections their true sizes and bytes, decompressing those that need it. */
final class SectionContents {
  /** A smaller section is inflated in about the time that finding it in the cache takes. */
  private static final long CACHED_FROM = 8L << 20;

  private final String name;
  private final MappedFile file;
  private final Cache cache;
  private final Warnings warnings;
  private final List<SectionHeader> headers = new ArrayList<>();
  private final List<@Nullable CompressedSection> compressed = new ArrayList<>();

  SectionContents(
      String name, MappedFile file, List<SectionHeader> stored, Cache cache, Warnings warnings) {
    this.name = name;
    this.file = file;
    this.cache = cache;
    this.warnings = warnings;
    for (SectionHeader header : stored) {
      try {
        compressed.add(CompressedSection.of(name, header, file.bytes()));
        headers.add(header);
      } catch (FormatException e) {
        warnOf(e);
        compressed.add(null);
        headers.add(header.emptied());
      }
    }
  }

  /** The section as readers see it, at the given address. */
  Section section(int index, long address) {
    SectionHeader header = headers.get(index);
    CompressedSection packed = compressed.get(index);
    String title =
        header.name().startsWith(CompressedSection.OLD_PREFIX)
            ? "." + header.name().substring(2)
            : header.name();
    return new Section(
        index,
        title,
        header.type(),
        header.flags(),
        address,
        packed == null ? header.size() : packed.size());
  }

  /** Empty, after a warning, if the section can't be decompressed. */
  MemorySegment read(int index) {
    CompressedSection packed = compressed.get(index);
    if (packed == null) {
      return headers.get(index).stored(file.bytes());
    }
    try {
      MemorySegment kept =
          packed.size() < CACHED_FROM
              ? null
              : cache.get(
                  "section " + index + " of " + file.identity(), packed.size(), packed::unpackTo);
      return kept != null ? kept : unpack(packed);
    } catch (FormatException e) {
      warnOf(e);
      return MemorySegment.NULL;
    }
  }

  /** Memory outside the heap, which the JVM limits to the heap's size. */
  MemorySegment allocate(String section, long size) {
    try {
      // A buffer is cleared natively, and an arena's memory by a loop in Java.
      return size <= Integer.MAX_VALUE - Long.BYTES
          ? MemorySegment.ofBuffer(ByteBuffer.allocateDirect((int) size))
          : Arena.ofAuto().allocate(size);
    } catch (OutOfMemoryError e) {
      throw new InputException(
          name
              + ": no memory is left for the "
              + (size >> 20)
              + " MiB of "
              + section
              + "; raise --memory",
          e);
    }
  }

  private MemorySegment unpack(CompressedSection packed) {
    MemorySegment bytes = allocate(packed.name(), packed.size());
    long[] filled = {0};
    try {
      packed.unpackTo(
          chunk -> {
            MemorySegment.copy(
                MemorySegment.ofBuffer(chunk), 0, bytes, filled[0], chunk.remaining());
            filled[0] += chunk.remaining();
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.asReadOnly();
  }

  private void warnOf(FormatException damage) {
    warnings.add("damaged sections", damage.getMessage() + "; skipped the section");
  }
}
