package dev.optweave.binary.flow;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.binary.elf.Section;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.InstructionSet;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Infers extents from the instructions of one section, where no table records them. */
final class Sweep {
  private final Section section;
  private final MemorySegment code;
  private final Decoder decoder;
  private final Map<Long, Long> gaps = new HashMap<>();
  private final Set<Long> called = new HashSet<>();

  Sweep(Section section, MemorySegment code, InstructionSet isa) {
    this.section = section;
    this.code = code;
    decoder = isa.decoder(code, section.address());
  }

  /** Adds a stub for each jump out of a procedure linkage table. */
  void stubs(List<Extent> found) {
    long end = section.address() + code.byteSize();
    for (long at = skipPadding(section.address(), end); at < end; at = skipPadding(at, end)) {
      long start = at;
      do {
        at = after(at);
      } while (at < end && !leaves(decoder.flow()));
      if (at < end && decoder.flow() == Flow.INDIRECT_JUMP) {
        long second = after(at); // For lazy binding, x86 goes on with a push and a jump.
        if (second < end && decoder.flow() == Flow.NEXT) {
          long third = after(second);
          at = decoder.flow() == Flow.JUMP ? third : at;
        }
      }
      found.add(new Extent(section, start, Math.min(at, end), Origin.PLT, List.of()));
    }
  }

  /** Notes a range that no table covers, and the calls in it. */
  void addGap(long from, long end) {
    long start = skipPadding(from, end);
    if (start < end) {
      gaps.put(start, end);
    }
    for (long at = start; at < end; ) {
      at = after(at);
      if (decoder.flow() == Flow.CALL) {
        called.add(decoder.target());
      }
    }
  }

  /**
   * Adds the functions in the gaps. One ends before code that is called, and where control leaves
   * with no jump pending to the code that follows.
   */
  void functions(List<Extent> found) {
    gaps.forEach((start, end) -> functions(start, end, found));
  }

  private void functions(long from, long end, List<Extent> found) {
    long at = from;
    while (at < end) {
      long start = at;
      long pending = 0;
      do {
        at = after(at);
        if (decoder.flow() == Flow.INDIRECT_JUMP && decoder.dataAddress() == Decoder.NO_ADDRESS) {
          pending = end; // It may be a switch, whose cases follow.
        } else if (decoder.target() < end && !called.contains(decoder.target())) {
          pending = Math.max(pending, decoder.target());
        }
      } while (at < end && !called.contains(at) && !(leaves(decoder.flow()) && pending < at));
      long last = withoutPadding(start, Math.min(at, end));
      found.add(new Extent(section, start, last, Origin.INFERRED, List.of()));
      at = skipPadding(at, end);
    }
  }

  /** The end of the last instruction in a range that isn't padding; the first one always counts. */
  long withoutPadding(long start, long end) {
    long last = after(start);
    for (long at = skipPadding(last, end); at < end; at = skipPadding(last, end)) {
      last = after(at);
    }
    return Math.min(last, end);
  }

  boolean isPadding(long start, long end) {
    return skipPadding(start, end) == end;
  }

  private long skipPadding(long from, long end) {
    long at = from;
    while (at < end) {
      long zeros = at;
      while (zeros < end && code.get(JAVA_BYTE, zeros - section.address()) == 0) {
        zeros++;
      }
      long aligned = zeros == end ? end : zeros & -4; // An instruction may start with zeros.
      long next = aligned > at ? aligned : after(at);
      if (aligned <= at && !isFiller()) {
        return at;
      }
      at = next;
    }
    return end;
  }

  private boolean isFiller() {
    return decoder.flow() == Flow.NOP || decoder.flow() == Flow.TRAP;
  }

  private long after(long address) {
    decoder.decode(address);
    return address + decoder.length();
  }

  private static boolean leaves(Flow flow) {
    return flow == Flow.JUMP || flow == Flow.INDIRECT_JUMP || flow == Flow.RETURN;
  }
}
