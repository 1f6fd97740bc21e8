package dev.optweave.capture.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.capture.store.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Learns the ranks of MPI processes that a script starts on this host, from their environment. It
 * looks ever less often, so a late job of under a second can escape it.
 */
final class RankWatch {
  private static final Pattern RANK =
      Pattern.compile(
          "(?:^|\0)(?:OMPI_COMM_WORLD_RANK|PMIX_RANK|PMI_RANK|MV2_COMM_WORLD_RANK)=([0-9]{1,9})\0");
  private static final long FIRST_MILLIS = 40;
  private static final long LAST_MILLIS = 1000;

  private final Path folder;
  private final Set<Long> known = new HashSet<>();

  RankWatch(Path folder) {
    this.folder = folder;
  }

  void untilEndOf(Process launcher) throws InterruptedException {
    for (long pause = FIRST_MILLIS;
        !launcher.waitFor(Duration.ofMillis(pause));
        pause = Math.min(LAST_MILLIS, pause + pause / 20)) {
      // The launcher describes its own child.
      launcher.children().flatMap(ProcessHandle::descendants).forEach(it -> look(it.pid()));
    }
  }

  private void look(long pid) {
    if (known.contains(pid)) {
      return;
    }
    try {
      Matcher rank = RANK.matcher(Files.readString(Path.of("/proc/" + pid, "environ"), ISO_8859_1));
      if (rank.find()) {
        known.add(pid);
        String host =
            Files.readString(Path.of("/proc/sys/kernel/hostname")).strip().replaceAll("[/ %]", "_");
        Fields task =
            new Fields()
                .add("host", host)
                .add("pid", pid)
                .add("rank", rank.group(1))
                .add("sampler", "none");
        Files.write(folder.resolve(host + "-" + pid + ".process"), task.bytes());
      }
    } catch (IOException _) {
      // It has ended, or the disk is full. Its lanes then have no rank.
    }
  }
}
