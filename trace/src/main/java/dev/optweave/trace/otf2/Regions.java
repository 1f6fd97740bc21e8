package dev.optweave.trace.otf2;

import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.otf2.GlobalDefinitions.RegionDefinition;

/** Turns OTF2's roles and paradigms, as OTF2_Definitions.h numbers them, into kinds of region. */
final class Regions {
  static final int MPI = 4;

  private static final int OPENMP = 3;
  private static final int PTHREAD = 7;

  private Regions() {}

  static Region of(RegionDefinition defined, GlobalDefinitions global) {
    String name = global.string(defined.name()).strip();
    String file = global.string(defined.file());
    // For a library's function, Score-P gives a word such as "MPI" as the file, and no line.
    boolean placed = !file.isEmpty() && defined.line() > 0;
    return new Region(
        name.isEmpty() ? "(unnamed)" : name,
        kind(name, defined),
        null,
        placed ? file : null,
        placed ? defined.line() : 0);
  }

  private static RegionKind kind(String name, RegionDefinition defined) {
    if (defined.paradigm() == MPI) {
      return RegionKind.ofCall(name, RegionKind.MPI);
    }
    return switch (defined.role()) {
      case 12, 18 -> RegionKind.LOCK; // Getting into a critical or an ordered construct.
      case 15, 16, 22 -> RegionKind.BARRIER;
      case 20, 34 -> RegionKind.TASK;
      case 27, 38 -> RegionKind.IO;
      case 33 -> RegionKind.WAIT;
      default -> RegionKind.ofCall(name, byParadigm(defined));
    };
  }

  private static RegionKind byParadigm(RegionDefinition defined) {
    return switch (defined.paradigm()) {
      case 1 -> defined.role() == 3 || defined.role() == 4 ? RegionKind.PHASE : RegionKind.FUNCTION;
      case OPENMP -> RegionKind.OPENMP;
      case 6 -> RegionKind.MEASUREMENT;
      case PTHREAD -> RegionKind.THREAD;
      case 5, 18, 19, 23 -> RegionKind.ACCELERATOR; // CUDA, OpenACC, OpenCL, HIP.
      default -> RegionKind.FUNCTION;
    };
  }
}
