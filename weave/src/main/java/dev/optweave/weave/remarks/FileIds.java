package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.DebugInfo;
import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import dev.optweave.weave.code.Sources;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Resolves the paths in records to the files of the debug information. */
public final class FileIds {
  private final Interned<String> files;
  private final Map<String, IntList> byBaseName = new HashMap<>();
  private final Map<List<String>, Integer> known = new ConcurrentHashMap<>();

  /** A file gets its id when a place in it is first asked for. Later ones are not known here. */
  public FileIds(DebugInfo info) {
    files = info.files();
    for (int id = 0; id < files.size(); id++) {
      byBaseName.computeIfAbsent(RecordNames.baseName(files.get(id)), _ -> new IntList()).add(id);
    }
  }

  /** The id of a path as a compiler in some directory spelt it, or -1. */
  public int of(@Nullable String path, String directory) {
    return path == null
        ? -1
        : known.computeIfAbsent(List.of(path, directory), _ -> find(path, directory));
  }

  /** Builds rewrite the paths in debug information but not in records: the longest tail decides. */
  private int find(String path, String directory) {
    String whole = whole(path, directory);
    IntList namesakes = byBaseName.getOrDefault(RecordNames.baseName(whole), new IntList());
    int best = -1;
    int longest = 0;
    for (int i = 0; i < namesakes.size(); i++) {
      String name = files.get(namesakes.get(i));
      if (name.equals(whole)) {
        return namesakes.get(i);
      }
      int tail = commonTail(name, whole);
      best = tail > longest ? namesakes.get(i) : tail == longest ? -1 : best;
      longest = Math.max(longest, tail);
    }
    // A system header that made no code must not pass for a user's file of the same name.
    return best >= 0 && Sources.isSystemHeader(whole) != Sources.isSystemHeader(files.get(best))
        ? -1
        : best;
  }

  static int commonTail(String one, String other) {
    List<String> these = List.of(one.split("/", -1)).reversed();
    List<String> those = List.of(other.split("/", -1)).reversed();
    int count = 0;
    while (count < Math.min(these.size(), those.size())
        && these.get(count).equals(those.get(count))) {
      count++;
    }
    return count;
  }

  static String whole(String path, String directory) {
    try {
      return Path.of(directory).resolve(path.replace('\\', '/')).normalize().toString();
    } catch (InvalidPathException _) {
      return path;
    }
  }
}
