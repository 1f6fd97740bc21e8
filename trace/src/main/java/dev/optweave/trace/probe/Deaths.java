package dev.optweave.trace.probe;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * When commands failed, by their hosts' monotonic clocks. A process that is killed can't write that
 * itself, and without it the call in which it hung would have no length.
 */
final class Deaths implements Serializable {
  private static final Pattern MARK = Pattern.compile("((.*)-[0-9]+)-([0-9a-f]{1,15})\\.failed");

  private final Map<String, Long> byProcess = new HashMap<>();
  private final Map<String, TreeSet<Long>> byHost = new HashMap<>();

  Deaths(Path folder) {
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      Matcher mark = MARK.matcher(name);
      if (mark.matches()) {
        long time = Long.parseLong(mark.group(3), 16);
        byProcess.put(mark.group(1), time);
        byHost.computeIfAbsent(mark.group(2), _ -> new TreeSet<>()).add(time);
      }
    }
  }

  /**
   * The end of a process, or 0 if that is unknown.
   *
   * @param endedWithCommand whether the failure of a script around it will do
   */
  long of(Header header, boolean endedWithCommand, long after) {
    Long end = byProcess.get(header.host() + "-" + header.pid());
    if (end == null && endedWithCommand) {
      end = byHost.getOrDefault(header.host(), new TreeSet<>()).ceiling(after);
    }
    return end == null ? 0 : end;
  }
}
