package dev.optweave.capture.record;

import dev.optweave.capture.build.NativeTool;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How to trace; see probe/trace.
 *
 * @param ranks such as "0,4-7", in ranges that don't overlap; empty for all
 * @param mostBytes of each repeat, or 0 for no limit
 * @param mpiCompilers as the user named them; with none, those that can be found
 */
public record Tracing(
    boolean throttles,
    boolean isTotalsOnly,
    String ranks,
    long mostBytes,
    List<String> mpiCompilers) {

  static final String FOLDER_VARIABLE = "OPTWEAVE_TRACE";

  // Its hooks run between two instructions of the program. So it leaves the vector registers
  // alone, and has its symbols and thread-local variables bound before it starts.
  static final NativeTool PROBE =
      new NativeTool(
          "liboptweave-probe.so",
          "probe/trace",
          List.of(
              ("format.h probe.h clock.h lane.h openmp.h mpi_part.h mpi_calls.h annotations.c"
                      + " calls.c clock.c events.c file.c functions.c gomp.c lane.c locks.c"
                      + " mpi_entries.c next.c ompt.c openmp.c process.c registers.c threads.c")
                  .split(" ")),
          List.of(
              ("-O2 -std=gnu11 -shared -fPIC -fvisibility=hidden -mgeneral-regs-only"
                      + " -ftls-model=initial-exec -fasynchronous-unwind-tables -Wl,-z,now -pthread"
                      + " -ldl")
                  .split(" ")));

  /** All are set, so that none is inherited from a recording around this one. */
  Map<String, String> variables() {
    return new TreeMap<>(
        Map.of(
            "OPTWEAVE_TRACE_MODE",
            (throttles ? "" : "unthrottled,") + (isTotalsOnly ? "totals" : ""),
            "OPTWEAVE_TRACE_RANKS",
            ranks,
            "OPTWEAVE_TRACE_BYTES",
            Long.toString(mostBytes)));
  }
}
