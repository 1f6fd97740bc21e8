package dev.optweave.source.program;

/**
 * A source file or header.
 *
 * @param path absolute, or as the debug information has it
 * @param lines or {@link Metrics#UNKNOWN}
 * @param system whether it belongs to the compiler or an installed library, and not to the project
 */
public record ProgramFile(String path, int lines, boolean system) {
  /** Empty for a path that has none. */
  public String folder() {
    int slash = path.lastIndexOf('/');
    return slash == 0 ? "/" : path.substring(0, Math.max(slash, 0));
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
