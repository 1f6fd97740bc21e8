package dev.optweave.trace.chrome;

import dev.optweave.core.Interned;
import dev.optweave.trace.Counter;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The regions and counters that one file names. */
final class Vocabulary {
  private static final Set<String> DEVICE_WORK = Set.of("kernel", "gpu_memcpy", "gpu_memset");

  final Interned<Region> regions = new Interned<>();
  final Interned<Counter> counters = new Interned<>();

  long firstNanos = Long.MAX_VALUE;

  long lastNanos = Long.MIN_VALUE;

  private final Map<List<String>, Integer> known = new HashMap<>();

  int region(Event event) {
    return known.computeIfAbsent(
        List.of(event.name, event.category), _ -> region(event.name, kind(event)));
  }

  int region(String name, RegionKind kind) {
    return regions.intern(Region.named(name.isEmpty() ? "(unnamed)" : name, kind));
  }

  static boolean isDeviceWork(Event event) {
    return DEVICE_WORK.contains(event.category);
  }

  /** Categories are free text. These are PyTorch's, and those of our own export. */
  private static RegionKind kind(Event event) {
    RegionKind byCategory =
        switch (event.category) {
          case "cuda_runtime", "cuda_driver", "accelerator" -> RegionKind.ACCELERATOR;
          case "user_annotation", "gpu_user_annotation", "phase" -> RegionKind.PHASE;
          case "cuda_sync", "wait" -> RegionKind.WAIT;
          case "openmp" -> RegionKind.OPENMP;
          case "barrier" -> RegionKind.BARRIER;
          case "lock" -> RegionKind.LOCK;
          case "task" -> RegionKind.TASK;
          case "thread" -> RegionKind.THREAD;
          case "io" -> RegionKind.IO;
          default -> isDeviceWork(event) ? RegionKind.ACCELERATOR : RegionKind.FUNCTION;
        };
    return RegionKind.ofCall(event.name, byCategory);
  }
}
