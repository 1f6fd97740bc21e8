package dev.optweave.capture.store;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds what `optweave build` kept for a binary. It only reads. */
public final class KeptBuilds {
  private static final String DAMAGED = "damaged files of kept builds";

  private final StoreFolder store;

  private KeptBuilds(StoreFolder store) {
    this.store = store;
  }

  public static KeptBuilds ofUser() {
    return of(System.getenv());
  }

  /** Those under this environment's $XDG_DATA_HOME. */
  public static KeptBuilds of(Map<String, String> environment) {
    return new KeptBuilds(StoreFolder.of(environment));
  }

  /** A store that lies elsewhere, as in a run folder. */
  public static KeptBuilds in(Path folder) {
    return new KeptBuilds(new StoreFolder(folder));
  }

  /** Copies what is kept for a binary into another store, and says whether there was anything. */
  public boolean copy(ElfFile binary, KeptBuilds other) throws IOException {
    if (find(binary, new Warnings()) == null) {
      return false;
    }
    other.store.create();
    for (String key : Artifact.of(binary).keys()) {
      if (Files.exists(store.manifest(key))) {
        Manifest manifest = Manifest.read(store.manifest(key));
        List<String> names = new ArrayList<>(manifest.linkRecords());
        for (String unit : manifest.units()) {
          names.add(unit);
          names.addAll(store.unit(unit).files());
        }
        for (String name : names) {
          other.store.copy(store.file(name), name);
        }
        other.store.replace(other.store.manifest(key), manifest.bytes());
      }
    }
    return true;
  }

  /**
   * Goes by the build id; for an object file or a binary without one, by a hash. What is damaged,
   * missing or of a newer format is left out with a warning.
   */
  public @Nullable KeptBuild find(ElfFile binary, Warnings warnings) {
    try {
      if (!store.exists()) {
        return null;
      }
    } catch (InputException e) {
      warnings.add(DAMAGED, String.valueOf(e.getMessage()));
      return null;
    }
    for (String key : Artifact.of(binary).keys()) {
      Path file = store.manifest(key);
      try {
        if (Files.exists(file)) {
          return resolve(Manifest.read(file), warnings);
        }
      } catch (IOException e) {
        warn(file, e, warnings);
      }
    }
    return null;
  }

  /**
   * For each source under a folder, the newest compilation that was kept, in the order of paths.
   */
  public List<KeptUnit> unitsUnder(Path folder, Warnings warnings) {
    Map<Path, KeptUnit> units = new TreeMap<>();
    try {
      Path real = folder.toRealPath();
      List<Manifest> manifests = new ArrayList<>();
      for (Path file : store.exists() ? Inventory.filesUnder(store.outputs()) : List.<Path>of()) {
        try {
          manifests.add(Manifest.read(file));
        } catch (IOException e) {
          warn(file, e, warnings);
        }
      }
      manifests.sort(Comparator.comparing(Manifest::time).reversed());
      for (String name :
          manifests.stream().flatMap(it -> it.units().stream()).distinct().toList()) {
        try {
          StoredUnit unit = store.unit(name);
          if (Files.exists(unit.source()) && unit.source().toRealPath().startsWith(real)) {
            units.putIfAbsent(unit.source(), resolve(unit, new Warnings()));
          }
        } catch (IOException e) {
          warn(store.files().resolve(name), e, warnings);
        }
      }
    } catch (IOException e) {
      warn(store.root(), e, warnings);
    } catch (InputException e) {
      warnings.add(DAMAGED, String.valueOf(e.getMessage()));
    }
    return List.copyOf(units.values());
  }

  private KeptBuild resolve(Manifest manifest, Warnings warnings) throws IOException {
    List<KeptUnit> units = new ArrayList<>();
    for (String name : manifest.units()) {
      Path file = store.file(name);
      try {
        units.add(resolve(StoredUnit.read(file), warnings));
      } catch (IOException e) {
        warn(file, e, warnings);
      }
    }
    return new KeptBuild(
        List.copyOf(units),
        present(manifest.linkRecords(), warnings),
        manifest.linkDirectory(),
        manifest.linkArguments());
  }

  private KeptUnit resolve(StoredUnit unit, Warnings warnings) throws IOException {
    List<Path> transformed =
        unit.transformed() == null ? List.of() : present(List.of(unit.transformed()), warnings);
    return new KeptUnit(
        unit.source(),
        unit.directory(),
        unit.arguments(),
        present(unit.records(), warnings),
        transformed.isEmpty() ? null : transformed.getFirst());
  }

  private List<Path> present(List<String> names, Warnings warnings) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      Path file = store.file(name);
      if (Files.isRegularFile(file)) {
        files.add(file);
      } else {
        warn(file, new NoSuchFileException(name), warnings);
      }
    }
    return List.copyOf(files);
  }

  private static void warn(Path file, IOException e, Warnings warnings) {
    String cause = e instanceof NoSuchFileException ? "it is gone" : e.getMessage();
    warnings.add(DAMAGED, "%s: skipped, as %s; rebuild with optweave build".formatted(file, cause));
  }
}
