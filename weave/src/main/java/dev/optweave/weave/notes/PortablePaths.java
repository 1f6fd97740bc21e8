package dev.optweave.weave.notes;

import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Names a module's source files in a way that holds wherever the checkout lies. */
final class PortablePaths {
  private final CodeModule module;
  private final Path folder;

  /** The folder is that of the notes file. */
  PortablePaths(CodeModule module, Path folder) {
    this.module = module;
    this.folder = folder.normalize();
  }

  /** The path from the folder, or for a file outside it the shortest end that no other shares. */
  String name(int file) {
    Path found = module.sources().path(file);
    Path whole = found == null ? null : found.toAbsolutePath().normalize();
    List<String> parts = parts(module.sources().name(file));
    if (whole != null && whole.startsWith(folder) && shared(parts(whole.toString()), parts) > 0) {
      return folder.relativize(whole).toString();
    }
    int most = 0;
    for (int other : namesakes(parts)) {
      most = other == file ? most : Math.max(most, shared(parts, other));
    }
    return String.join("/", parts.subList(Math.max(0, parts.size() - most - 1), parts.size()));
  }

  /**
   * The files that a name may mean: the one called so, or else those whose paths end most alike.
   */
  int[] find(String name) {
    List<String> parts = parts(name);
    int[] namesakes = namesakes(parts);
    int[] exact = Arrays.stream(namesakes).filter(file -> name(file).equals(name)).toArray();
    int most = Arrays.stream(namesakes).map(file -> shared(parts, file)).max().orElse(0);
    return exact.length > 0
        ? exact
        : Arrays.stream(namesakes).filter(file -> shared(parts, file) == most).toArray();
  }

  private int[] namesakes(List<String> parts) {
    String last = parts.getLast();
    return Arrays.stream(module.fileIndex().files())
        .filter(file -> module.sources().name(file).endsWith(last) && shared(parts, file) > 0)
        .toArray();
  }

  private int shared(List<String> parts, int file) {
    return shared(parts, parts(module.sources().name(file)));
  }

  private static int shared(List<String> a, List<String> b) {
    int count = 0;
    while (count < Math.min(a.size(), b.size())
        && a.reversed().get(count).equals(b.reversed().get(count))) {
      count++;
    }
    return count;
  }

  private static List<String> parts(String path) {
    return List.of(path.replaceFirst("^/+", "").split("/", -1));
  }
}
