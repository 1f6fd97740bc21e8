package dev.optweave.capture.store;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists and removes kept builds. */
public final class Inventory {
  /**
   * One kept output.
   *
   * @param id its build id, or else its hash
   * @param bytes the size of its records; builds that share a unit each count it
   * @param isReplaced whether a later build wrote to the same path
   */
  public record Entry(
      String id,
      Path output,
      boolean isLinked,
      Instant time,
      int units,
      long bytes,
      boolean isReplaced) {}

  /** What a removal did. */
  public record Removed(int outputs, long bytes) {}

  private final StoreFolder store;
  private final Warnings warnings;
  private final Map<String, List<String>> filesOfUnit = new HashMap<>();

  public Inventory(Map<String, String> environment, Warnings warnings) {
    this.store = StoreFolder.of(environment);
    this.warnings = warnings;
  }

  public Path folder() {
    return store.root();
  }

  /** The newest come first. */
  public List<Entry> entries() {
    try {
      return store.exists() ? entries(manifests()) : List.of();
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  public long bytes() {
    try {
      return filesUnder(store.root()).stream().mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /** Removes the chosen outputs, and then every file that no other output needs. */
  public Removed remove(Predicate<Entry> chosen) {
    if (!store.exists()) {
      return new Removed(0, 0);
    }
    try (FileChannel _ = store.lock(false)) {
      long before = bytes();
      Map<Path, Manifest> manifests = manifests();
      Set<String> ids = new HashSet<>();
      entries(manifests).stream().filter(chosen).forEach(entry -> ids.add(entry.id()));
      Set<String> needed = new HashSet<>();
      for (Map.Entry<Path, Manifest> filed : manifests.entrySet()) {
        if (ids.contains(id(filed.getValue()))) {
          Files.delete(filed.getKey());
        } else {
          needed.addAll(files(filed.getValue()));
        }
      }
      for (Path folder : List.of(store.files(), store.unfinished())) {
        for (Path file : filesUnder(folder)) {
          if (!needed.contains(file.getFileName().toString())) {
            Files.delete(file);
          }
        }
      }
      return new Removed(ids.size(), before - bytes());
    } catch (IOException e) {
      throw failure("change", e);
    }
  }

  private Map<Path, Manifest> manifests() throws IOException {
    Map<Path, Manifest> manifests = new HashMap<>();
    for (Path file : filesUnder(store.outputs())) {
      try {
        manifests.put(file, Manifest.read(file));
      } catch (IOException e) {
        warnDamaged(file.toString(), e);
      }
    }
    return manifests;
  }

  private List<Entry> entries(Map<Path, Manifest> manifests) {
    List<Manifest> newestFirst = new ArrayList<>(manifests.values());
    newestFirst.sort(Comparator.comparing(Manifest::time).reversed());
    Set<String> keys = new HashSet<>();
    Set<Path> outputs = new HashSet<>();
    List<Entry> entries = new ArrayList<>();
    for (Manifest manifest : newestFirst) {
      if (keys.add(manifest.key())) {
        entries.add(
            new Entry(
                id(manifest),
                manifest.output(),
                manifest.linkDirectory() != null,
                manifest.time(),
                manifest.units().size(),
                files(manifest).stream().mapToLong(this::size).sum(),
                !outputs.add(manifest.output())));
      }
    }
    return entries;
  }

  private static String id(Manifest manifest) {
    return manifest.key().substring(manifest.key().indexOf('-') + 1);
  }

  private Set<String> files(Manifest manifest) {
    Set<String> names = new HashSet<>(manifest.linkRecords());
    for (String unit : manifest.units()) {
      names.add(unit);
      names.addAll(filesOfUnit.computeIfAbsent(unit, this::readFilesOf));
    }
    return names;
  }

  private List<String> readFilesOf(String unit) {
    try {
      return store.unit(unit).files();
    } catch (IOException e) {
      warnDamaged(store.files() + ": " + unit, e);
      return List.of();
    }
  }

  private long size(String name) {
    try {
      return Files.size(store.file(name));
    } catch (IOException _) {
      return 0;
    }
  }

  static List<Path> filesUnder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private void warnDamaged(String file, IOException e) {
    warnings.add("damaged files of kept builds", file + ": skipped (" + e.getMessage() + ")");
  }

  private InputException failure(String verb, IOException e) {
    return new InputException(
        "%s: can't %s the kept builds (%s)".formatted(store.root(), verb, e.getMessage()), e);
  }
}
