package dev.optweave.capture.record;

import dev.optweave.core.Programs;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A command, and where in it the programs of an MPI launcher begin. */
public record CommandLine(List<String> words, Path directory, Map<String, String> environment) {
  private static final String LAUNCHERS = "(mpirun|mpiexec|orterun|prterun|srun)([._-].*)?";

  /** The options of Open MPI, Hydra and srun that take a name and a value. */
  private static final Set<String> TAKE_TWO =
      Set.of("mca", "gmca", "omca", "gomca", "prtemca", "pmixmca", "gpmixmca", "env", "genv");

  /** Those whose one value may also be the name of a program, as "node" and "ssh" are. */
  private static final Set<String> TAKE_ONE =
      Set.of(
          ("H host hosts hostlist map-by rank-by bind-to membind x envlist genvlist launcher"
                  + " launcher-exec launch-agent bootstrap bootstrap-exec rmk demux iface arch"
                  + " output output-filename outfile-pattern errfile-pattern stdin input display"
                  + " report-pid report-uri debugger preload-files J job-name p partition A account"
                  + " w nodelist exclude C constraint m distribution o e i error mpi export qos"
                  + " cpu-bind mem-bind gpu-bind hint comment reservation prolog epilog task-prolog"
                  + " task-epilog")
              .split(" "));

  /** With these the programs are named in a file. */
  private static final Set<String> READ_A_FILE = Set.of("app", "configfile", "multi-prog");

  /** The file that a word names, if it is a program. */
  Optional<Path> program(String word) {
    try {
      String name = word.contains("/") ? directory.resolve(word).toString() : word;
      return Programs.find(List.of(name), environment);
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** All programs that its words name. It may start others, and need not start these. */
  public List<Path> programs() {
    return words.stream().flatMap(word -> rankProgram(word).stream()).distinct().toList();
  }

  /** Whether it is an MPI launcher, and each rank can be wrapped by itself. */
  boolean isParallel() {
    return !rankPrograms().isEmpty();
  }

  boolean startsWithLauncher() {
    return !words.isEmpty() && words.getFirst().replaceFirst(".*/", "").matches(LAUNCHERS);
  }

  /** The command with a wrapper before each rank's program, or else before all of it. */
  List<String> wrapped(List<String> wrapper) {
    List<String> all = new ArrayList<>(words);
    for (int at : isParallel() ? rankPrograms().reversed() : List.of(0)) {
      String word = words.get(at);
      if (at > 0 && program(word).isEmpty()) {
        all.set(at, "./" + word);
      }
      all.addAll(at, wrapper);
    }
    return all;
  }

  /** Unlike a shell, MPI launchers also look in the current folder. */
  private Optional<Path> rankProgram(String word) {
    return program(word).or(() -> program("./" + word));
  }

  /** One index for each part between colons. Empty if any of them is in doubt. */
  private List<Integer> rankPrograms() {
    List<Integer> found = new ArrayList<>();
    for (int start = 1; startsWithLauncher() && start < words.size(); ) {
      int program = programFrom(start);
      if (program < 0) {
        return List.of();
      }
      found.add(program);
      int colon = words.subList(program, words.size()).indexOf(":");
      start = colon < 0 ? words.size() : program + colon + 1;
    }
    return found;
  }

  private int programFrom(int start) {
    boolean mayBeValue = false;
    for (int at = start; at < words.size(); at++) {
      String word = words.get(at);
      String option = word.replaceFirst("^--?", "");
      if (option.equals(word)) {
        if (rankProgram(word).isPresent()) {
          return at;
        } else if (!mayBeValue) {
          return -1;
        }
        mayBeValue = false;
      } else if (READ_A_FILE.contains(option)) {
        return -1;
      } else if (TAKE_TWO.contains(option)) {
        // Hydra also takes NAME=VALUE as one word.
        at += at + 1 < words.size() && words.get(at + 1).contains("=") ? 1 : 2;
        mayBeValue = false;
      } else if (TAKE_ONE.contains(option)) {
        at++;
        mayBeValue = false;
      } else {
        mayBeValue = !option.contains("=");
      }
    }
    return -1;
  }
}
