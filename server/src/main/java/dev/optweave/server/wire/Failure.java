package dev.optweave.server.wire;

import dev.optweave.core.InputException;
import java.util.List;

/** Why a query gave no answer, in one line for the user. */
public record Failure(Cause cause, String message) {
  /** Who can put it right. */
  public enum Cause {
    BAD_INPUT,
    CHANGED_FILE,
    OUT_OF_MEMORY,
    OWN_FAULT
  }

  public static Failure changed(List<?> files) {
    String which =
        switch (files.size()) {
          case 0 -> "a file that was being read";
          case 1 -> files.getFirst().toString();
          default -> files.getFirst() + " and " + (files.size() - 1) + " more";
        };
    return new Failure(Cause.CHANGED_FILE, which + " changed on disk; load it again");
  }

  public static Failure of(Throwable thrown) {
    return switch (thrown) {
      case InputException e -> new Failure(Cause.BAD_INPUT, String.valueOf(e.getMessage()));
      case OutOfMemoryError e -> new Failure(Cause.OUT_OF_MEMORY, outOfMemory(e));
      // This is how the JVM reports a read from a mapped file that has since been cut short.
      case InternalError e when says(e, "unsafe memory access") -> changed(List.of());
      default ->
          new Failure(
              Cause.OWN_FAULT,
              "internal error (%s); please report it, with the output of --debug"
                  .formatted(thrown));
    };
  }

  private static String outOfMemory(OutOfMemoryError error) {
    long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
    return says(error, "heap space") || says(error, "GC overhead")
        ? "out of memory with %d MiB; allow more, as with --memory %dG, or use fewer --jobs"
            .formatted(mebibytes, mebibytes / 512 + 1)
        : "out of memory outside the heap (%s); raise ulimit -v or -u, or lower --memory or --jobs"
            .formatted(error.getMessage());
  }

  private static boolean says(Throwable thrown, String words) {
    return String.valueOf(thrown.getMessage()).contains(words);
  }
}
