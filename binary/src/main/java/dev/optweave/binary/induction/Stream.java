package dev.optweave.binary.induction;

import dev.optweave.binary.induction.Evolution.Reference;
import dev.optweave.binary.isa.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** The accesses of a loop that lie a constant distance apart, and so move through memory as one. */
public record Stream(Stride stride, List<Reference> references) {
  /** From the cheapest to the dearest. */
  public enum Pattern {
    /** The same address in every trip. */
    INVARIANT,
    /** No bytes are skipped. */
    UNIT,
    UNKNOWN,
    STRIDED,
    INDIRECT
  }

  public static List<Stream> of(Evolution evolution, IntPredicate countsRow) {
    Map<Map<Atom, Long>, Stream> streams = new LinkedHashMap<>();
    List<Stream> gathers = new ArrayList<>();
    for (Reference reference : evolution.references()) {
      Linear address = reference.address();
      if (!countsRow.test(reference.row())) {
        continue;
      }
      if (reference.operation().category() == Operation.Category.GATHER) {
        gathers.add(new Stream(Stride.INDIRECT, List.of(reference)));
      } else {
        streams
            .computeIfAbsent(
                address.terms(), _ -> new Stream(evolution.stride(address), new ArrayList<>()))
            .references
            .add(reference);
      }
    }
    List<Stream> all = new ArrayList<>();
    streams.values().forEach(stream -> stream.splitInto(all));
    all.addAll(gathers);
    return all;
  }

  public boolean writes() {
    return references.stream().anyMatch(it -> it.access().writes());
  }

  public Pattern pattern() {
    return switch (stride.kind()) {
      case INDIRECT -> Pattern.INDIRECT;
      case CONSTANT ->
          stride.isInvariant()
              ? Pattern.INVARIANT
              : coveredBytes() >= Math.abs(stride.amount()) ? Pattern.UNIT : Pattern.STRIDED;
      // An SVE loop steps by a vector length that only the processor knows.
      case VARIABLE -> isScalable() ? Pattern.UNIT : Pattern.STRIDED;
      case UNKNOWN -> isScalable() ? Pattern.UNIT : Pattern.UNKNOWN;
    };
  }

  /** Static arrays share an index register and differ only by a large constant. */
  private void splitInto(List<Stream> all) {
    long gap = Math.max(1024, 4 * Math.abs(stride.amount()));
    List<Reference> run = new ArrayList<>();
    for (Reference reference : byOffset()) {
      if (!run.isEmpty() && offset(reference) - offset(run.getLast()) > gap) {
        all.add(new Stream(stride, run));
        run = new ArrayList<>();
      }
      run.add(reference);
    }
    all.add(new Stream(stride, run));
  }

  /** The distinct bytes that one trip reads or writes. */
  public long coveredBytes() {
    long covered = 0;
    long end = Long.MIN_VALUE;
    for (Reference reference : references) {
      if (reference.operation().category() != Operation.Category.PREFETCH) {
        long start = Math.max(end, offset(reference));
        end = Math.max(end, offset(reference) + reference.access().bytes());
        covered += Math.max(0, end - start);
      }
    }
    return covered;
  }

  private boolean isScalable() {
    return references.stream().anyMatch(it -> it.operation().bits() == Operation.SCALABLE);
  }

  private List<Reference> byOffset() {
    return references.stream().sorted(Comparator.comparingLong(Stream::offset)).toList();
  }

  private static long offset(Reference reference) {
    return reference.address().constant();
  }
}
