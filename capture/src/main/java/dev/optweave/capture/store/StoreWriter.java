package dev.optweave.capture.store;

import dev.optweave.binary.elf.Archive;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Adds to the store during one build. Any thread may use it. */
public final class StoreWriter implements AutoCloseable {
  /**
   * A call of the linker.
   *
   * @param inputs object files and static archives
   * @param transformed the dumps of link-time optimization, which cover all units together
   */
  public record Link(
      Path directory,
      List<String> arguments,
      List<Path> inputs,
      List<Path> records,
      List<Path> transformed) {}

  /**
   * What was kept for a link.
   *
   * @param unknownObjects object files among the inputs that no wrapped build has compiled
   */
  public record Linked(int units, int unknownObjects) {}

  private record Input(List<String> units, List<String> exports, boolean isLto) {}

  private record Version(Path file, long size, FileTime time) {}

  private static final int BUFFER_BYTES = 1 << 16;

  private final StoreFolder store;
  private final FileChannel lock;
  // Many programs of a project link the same large archives.
  private final Map<Version, List<Input>> archives = new ConcurrentHashMap<>();

  public StoreWriter(Map<String, String> environment) {
    store = StoreFolder.of(environment);
    try {
      store.create();
      lock = store.lock(true);
    } catch (IOException e) {
      throw new InputException(
          store.root() + ": can't keep builds there; set $XDG_DATA_HOME to a writable folder", e);
    }
  }

  /** Copies a unit's files into the store, and files it under its object file. */
  public void keepObject(Path object, KeptUnit unit) throws IOException {
    List<String> keys = Artifact.of(object).keys();
    List<String> units = List.of(add(unit, manifest(keys.subList(0, 1))));
    file(
        keys,
        new Manifest(keys.getFirst(), object, Instant.now(), units, List.of(), null, List.of()));
  }

  /** Files under a linker's output the units compiled in the same call and those of its inputs. */
  public Linked keepLinked(Path output, List<KeptUnit> compiled, Link link) throws IOException {
    Artifact artifact = Artifact.of(output);
    List<String> keys = artifact.keys();
    Manifest earlier = manifest(keys.subList(0, 1));
    String optimized = link.transformed().isEmpty() ? null : addCompressed(link.transformed());
    Set<String> units = new LinkedHashSet<>();
    for (KeptUnit unit : compiled) {
      units.add(withTransformed(add(unit, earlier), optimized));
    }
    Set<String> defined = definedNames(artifact.elf());
    int unknown = 0;
    for (Path file : link.inputs()) {
      boolean isArchive = Archive.isArchive(file);
      for (Input input : isArchive ? members(file) : List.of(input(Artifact.of(file)))) {
        unknown += !isArchive && input.units().isEmpty() ? 1 : 0;
        if (!isArchive || mayBeLinked(input, defined)) {
          for (String unit : input.units()) {
            units.add(input.isLto() ? withTransformed(unit, optimized) : unit);
          }
        }
      }
    }
    if (!units.isEmpty()) {
      List<String> records = addEach(link.records());
      file(
          keys,
          new Manifest(
              keys.getFirst(),
              output,
              Instant.now(),
              List.copyOf(units),
              records,
              link.directory(),
              link.arguments()));
    }
    return new Linked(units.size(), unknown);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** Null where the symbol table can't tell which members of archives the linker took. */
  private static @Nullable Set<String> definedNames(@Nullable ElfFile output) {
    return output == null || output.section(".symtab") == null
        ? null
        : output.symbols().stream().map(Symbol::name).collect(Collectors.toSet());
  }

  private static boolean mayBeLinked(Input member, @Nullable Set<String> defined) {
    return defined == null
        || member.isLto()
        || member.exports().isEmpty()
        || member.exports().stream().anyMatch(defined::contains);
  }

  private List<Input> members(Path archive) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(archive, BasicFileAttributes.class);
    Version version = new Version(archive, attributes.size(), attributes.lastModifiedTime());
    List<Input> members = archives.get(version);
    if (members == null) {
      members = Archive.allMembers(archive).stream().map(m -> input(Artifact.of(m))).toList();
      archives.put(version, members);
    }
    return members;
  }

  private Input input(Artifact object) {
    Manifest manifest = manifest(object.keys());
    ElfFile elf = object.elf();
    boolean isLto = elf == null || elf.section(".gnu.lto_.opts") != null;
    return manifest == null
        ? new Input(List.of(), List.of(), isLto)
        : new Input(manifest.units(), object.exports(), isLto);
  }

  private @Nullable Manifest manifest(List<String> keys) {
    for (String key : keys) {
      try {
        return Manifest.read(store.manifest(key));
      } catch (IOException _) {
        // It isn't kept under this key, or no longer of use.
      }
    }
    return null;
  }

  private void file(List<String> keys, Manifest manifest) throws IOException {
    for (String key : keys) {
      store.replace(store.manifest(key), manifest.bytes());
    }
  }

  // gcc's records hold addresses and so differ in each run. That the same command gave the same
  // output shows that the earlier ones still hold.
  private String add(KeptUnit unit, @Nullable Manifest sameOutput) throws IOException {
    for (String name : sameOutput == null ? List.<String>of() : sameOutput.units()) {
      if (covers(name, unit)) {
        return name;
      }
    }
    String transformed =
        unit.transformed() == null ? null : addCompressed(List.of(unit.transformed()));
    return add(
        new StoredUnit(
            unit.source(),
            unit.directory(),
            unit.arguments(),
            addEach(unit.records()),
            transformed));
  }

  private String add(StoredUnit unit) throws IOException {
    return store.add(".unit", out -> out.write(unit.bytes()));
  }

  private boolean covers(String name, KeptUnit unit) {
    try {
      StoredUnit old = store.unit(name);
      for (String file : old.files()) {
        if (!Files.exists(store.file(file))) {
          return false;
        }
      }
      return old.source().equals(unit.source())
          && old.directory().equals(unit.directory())
          && old.arguments().equals(unit.arguments())
          && old.records().size() == unit.records().size()
          && (old.transformed() != null || unit.transformed() == null);
    } catch (IOException _) {
      return false;
    }
  }

  private String withTransformed(String name, @Nullable String transformed) throws IOException {
    if (transformed == null) {
      return name;
    }
    StoredUnit old = store.unit(name);
    return add(
        new StoredUnit(old.source(), old.directory(), old.arguments(), old.records(), transformed));
  }

  private List<String> addEach(List<Path> files) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path file : files) {
      names.add(
          file.toString().endsWith(".gz")
              ? store.add(".gz", out -> Files.copy(file, out))
              : addCompressed(List.of(file)));
    }
    return names;
  }

  private String addCompressed(List<Path> parts) throws IOException {
    return store.add(
        ".gz",
        out -> {
          try (OutputStream compressed = new QuickGzip(out)) {
            for (Path part : parts) {
              Files.copy(part, compressed);
            }
          }
        });
  }

  /** The build waits for it, and the levels above 3 take twice as long. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(3);
    }
  }
}
