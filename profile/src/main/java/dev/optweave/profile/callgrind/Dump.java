package dev.optweave.profile.callgrind;

import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Call;
import dev.optweave.profile.Event;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.profile.Stacks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one file, which has one or more parts, into a profile. */
final class Dump {
  /** Valgrind's tools have 20 at most, and each costs a column as long as the profile. */
  private static final int MOST_EVENTS = 256;

  private record PendingCall(long count, int callee) {}

  private final Path path;
  private final Profile.Builder profile;
  private final Warnings warnings;
  private final Places places;

  private String tool = "callgrind";
  private boolean isFromCallgrind;
  private boolean hasCaches;
  private @Nullable String command;
  private int pid;
  private long thread;
  private int lane = -1;
  private int[] events = {};
  private int eventCount;
  private long[] sums = {};
  private boolean isClosed;
  private boolean hasCosts;

  /** The columns of a position. Callgrind has "instr", "bb" and "line". */
  private List<String> columns = List.of("line");

  private long[] last = new long[1];
  private @Nullable PendingCall call;
  private boolean isAfterJump;
  private long number;
  private long skipped;
  private long firstSkipped;

  Dump(Path path, Profile.Builder profile, Warnings warnings) {
    this.path = path;
    this.profile = profile;
    this.warnings = warnings;
    places = new Places(profile.frames());
  }

  Recording read(TextLines lines) throws IOException {
    for (String line; (line = lines.next()) != null; ) {
      String text = (++number == 1 ? line.replace("\uFEFF", "") : line).strip();
      // Valgrind ends with the totals, so any other line without an end has lost digits.
      if (lines.isEnded() || !isFromValgrind() || agreesAsTotals(text)) {
        take(text);
      }
    }
    if (events.length == 0) {
      throw new InputException(path + ": has no events: line, so it was cut off or is no profile");
    }
    if (isFromValgrind() && !isClosed) {
      warn("cut off before its totals; what it holds is used");
    }
    if (skipped > 0) {
      warn(
          "%d lines can't be read and are skipped, the first is line %d"
              .formatted(skipped, firstSkipped));
    }
    if (places.undefinedNames() > 0) {
      warn(
          "%d names are used but never given, and are shown as unknown"
              .formatted(places.undefinedNames()));
    }
    if (!isFromCallgrind && hasCaches) {
      tool = "cachegrind";
    }
    if (profile.frames().files().isEmpty() && command != null && !command.isEmpty()) {
      profile.frames().addFile(new LoadedFile(program(command), null));
    }
    return new Recording(tool, null, null, null, command);
  }

  private boolean isFromValgrind() {
    return isFromCallgrind || (hasCaches && command != null);
  }

  /**
   * Cachegrind names no object, and not the folder that it ran in: its file's is the best guess.
   */
  private String program(String line) {
    String word = line.split("\\s", 2)[0];
    File folder = path.toFile().getAbsoluteFile().getParentFile();
    return word.startsWith("/") ? word : new File(folder, word.replaceFirst("^\\./", "")).getPath();
  }

  private void take(String line) {
    if (line.isEmpty() || line.charAt(0) == '#') {
      return;
    }
    int end = 0;
    while (end < line.length() && Character.isLetter(line.charAt(end))) {
      end++;
    }
    try {
      if (end == 0) {
        costs(new Numbers(line, 0));
      } else if (line.startsWith(":", end)) {
        header(line.substring(0, end), line.substring(end + 1).strip());
      } else if (!line.startsWith("=", end)
          || !body(line.substring(0, end), line.substring(end + 1).strip())) {
        skip();
      }
    } catch (NumberFormatException _) {
      skip();
    }
  }

  /** The specification lets a reader pass over keys that it doesn't know. */
  private void header(String key, String value) {
    switch (key) {
      case "version" -> {
        if (!value.matches("[01](\\.\\d+)*")) {
          throw new InputException(path + ": is in version " + value + " of the format, not 1");
        }
      }
      case "creator" -> {
        tool = value;
        isFromCallgrind = value.startsWith("callgrind-");
        if (isFromCallgrind) {
          places.expectContexts();
        }
      }
      case "desc" -> hasCaches |= value.startsWith("I1 cache");
      case "cmd" -> command = value;
      case "pid" -> {
        pid = Integer.parseInt(value);
        lane = -1;
      }
      case "thread" -> {
        thread = Long.parseLong(value);
        lane = -1;
      }
      case "positions" -> {
        columns = List.of(value.split("\\s+"));
        last = new long[columns.size()];
      }
      case "events" -> startPart(value.isEmpty() ? new String[0] : value.split("\\s+"));
      case "totals" -> close(value);
      case "summary" -> {
        if (hasCosts && !isFromCallgrind) {
          isClosed = true;
          if (isFromValgrind()) {
            close(value);
          }
        }
      }
      default -> {}
    }
  }

  private void startPart(String[] names) {
    events = new int[names.length];
    for (int i = 0; i < names.length; i++) {
      events[i] = profile.event(new Event(names[i], Event.Unit.COUNT, Event.Basis.SIMULATED));
      eventCount = Math.max(eventCount, events[i] + 1);
      if (Math.max(i, events[i]) >= MOST_EVENTS) {
        throw new InputException(path + ": has more than " + MOST_EVENTS + " events");
      }
    }
    sums = new long[names.length];
    isClosed = false;
    hasCosts = false;
  }

  private void close(String totals) {
    if (!Arrays.equals(counts(new Numbers(totals, 0)), sums)) {
      warn("the totals of line %d are not the sum of its costs, which is used".formatted(number));
    }
    isClosed = true;
    Arrays.fill(sums, 0);
  }

  private boolean agreesAsTotals(String line) {
    try {
      return (line.startsWith("totals:") || line.startsWith("summary:"))
          && Arrays.equals(counts(new Numbers(line, line.indexOf(':') + 1)), sums);
    } catch (NumberFormatException _) {
      return false;
    }
  }

  private boolean body(String key, String value) {
    switch (key) {
      case "calls" -> {
        // Whatever is wrong with this line, the next holds no cost of the caller's own.
        call = new PendingCall(0, -1);
        Numbers numbers = new Numbers(value, 0);
        long count = numbers.count();
        long[] target = numbers.hasMore() ? position(numbers) : new long[last.length];
        call = new PendingCall(count, places.takeCallee(address(target), line(target)));
      }
      case "jump", "jcnd" -> isAfterJump = true;
      default -> {
        return places.set(key, value);
      }
    }
    return true;
  }

  private void costs(Numbers numbers) {
    PendingCall pending = call;
    boolean isAssociation = pending != null || isAfterJump;
    call = null;
    isAfterJump = false;
    long[] position = position(numbers);
    // Against its specification, callgrind counts on from the last line of a cost of its own.
    if (!isAssociation || !isFromCallgrind) {
      last = position;
    }
    long[] counts = counts(numbers);
    hasCosts = true;
    isClosed = false;
    if (pending != null && pending.callee >= 0) {
      long[] weights = new long[eventCount];
      for (int i = 0; i < counts.length; i++) {
        weights[events[i]] += counts[i];
      }
      profile.call(new Call(lane(), frame(position), pending.callee, pending.count, weights));
    } else if (pending == null) {
      int stack = Stacks.NONE;
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] > 0) {
          stack = stack != Stacks.NONE ? stack : profile.stacks().add(stack, frame(position));
          profile.sample(events[i], lane(), Profile.UNTIMED, stack, counts[i]);
          sums[i] += counts[i];
        }
      }
    }
  }

  private long[] position(Numbers numbers) {
    long[] position = new long[last.length];
    Arrays.setAll(position, column -> numbers.position(last[column]));
    return position;
  }

  /** One for each event. Those that a line leaves out are 0. */
  private long[] counts(Numbers numbers) {
    long[] counts = new long[events.length];
    for (int i = 0; numbers.hasMore(); i++) {
      long count = numbers.count();
      if (i == counts.length || count < 0 || sums[i] + count < 0) {
        throw new NumberFormatException();
      }
      counts[i] = count;
    }
    return counts;
  }

  private int frame(long[] position) {
    return places.frame(address(position), line(position));
  }

  private long address(long[] position) {
    int column = columns.indexOf("instr");
    return column < 0 ? -1 : Math.max(-1, position[column]);
  }

  private long line(long[] position) {
    int column = columns.indexOf("line");
    return column < 0 ? 0 : position[column];
  }

  private int lane() {
    if (lane < 0) {
      String name = command == null ? "" : new File(command.split("\\s", 2)[0]).getName();
      lane = profile.lane(new Lane("", -1, pid, thread, name));
    }
    return lane;
  }

  private void skip() {
    firstSkipped = skipped++ == 0 ? number : firstSkipped;
  }

  private void warn(String message) {
    warnings.add("damaged profiles", path + ": " + message);
  }
}
