package dev.optweave.weave.subject;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.run.KeptFiles;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceFinder;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.ModuleEntry.Role;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the modules of a workspace, each with an id of its own, and watches their files. */
final class Modules {
  private record Stamp(long size, long modified) {
    static Stamp of(Path path) {
      File file = path.toFile();
      return new Stamp(file.length(), file.lastModified());
    }
  }

  final Warnings warnings;
  final Workspace.Options options;
  private final SourceFinder sourceFinder;
  private final Set<String> ids = ConcurrentHashMap.newKeySet();
  private final Map<ElfFile, Lazy<Binary>> binaries = new ConcurrentHashMap<>();
  private final Map<Path, Stamp> stamps = new ConcurrentHashMap<>();

  Modules(Workspace.Options options, Warnings warnings) {
    this.options = options;
    this.warnings = warnings;
    List<SourceFinder.Mapping> maps =
        options.sourceMaps().stream().map(SourceFinder.Mapping::parse).toList();
    sourceFinder = new SourceFinder(maps, options.sourceRoots(), warnings);
    requireAll(options.records(), "no such file or folder of records");
    requireAll(options.binaries(), "no such binary or folder of binaries");
  }

  /** A name that is not among those taken, to which it is added. */
  static String unique(String name, Set<String> taken) {
    String id = name;
    for (int copy = 2; !taken.add(id); copy++) {
      id = name + "#" + copy;
    }
    return id;
  }

  boolean has(String id) {
    return ids.contains(id);
  }

  /** Mapped files that were rewritten or removed. Reading on would mix two builds. */
  List<String> changedFiles() {
    return stamps.entrySet().stream()
        .filter(entry -> !entry.getValue().equals(Stamp.of(entry.getKey())))
        .map(entry -> entry.getKey().toString())
        .sorted()
        .toList();
  }

  void watch(Path path) {
    stamps.computeIfAbsent(path, Stamp::of);
  }

  ElfFile open(Path path) {
    watch(path);
    ElfFile elf = ElfFile.open(path, warnings);
    if (!elf.hasCode()) {
      throw new InputException(
          path + ": holds no machine code; if it is debug information, open the binary it is for");
    }
    return elf;
  }

  ModuleEntry entry(
      String name,
      @Nullable Path path,
      Role role,
      @Nullable String neededBy,
      Supplier<ElfFile> elf) {
    String id = unique(name, ids);
    return new ModuleEntry(id, path, role, neededBy, new Lazy<>(() -> module(id, elf.get())));
  }

  private CodeModule module(String id, ElfFile elf) {
    List<Path> records = options.records();
    if (KeptFiles.around(elf.path()) != null) {
      Path kept = KeptFiles.recordsOf(elf.path());
      records = records.isEmpty() && kept.toFile().isDirectory() ? List.of(kept) : records;
    }
    return new CodeModule(id, binary(elf), sourceFinder, records, warnings);
  }

  Binary binary(ElfFile elf) {
    return binaries.computeIfAbsent(elf, _ -> new Lazy<>(() -> withDebugFile(elf))).get();
  }

  private Binary withDebugFile(ElfFile elf) {
    List<Path> debugFolders = new ArrayList<>(options.debugFolders());
    if (KeptFiles.around(elf.path()) instanceof KeptFiles run) {
      debugFolders.add(run.debugFiles());
    }
    Binary binary = new Binary(elf, new DebugFiles(debugFolders), warnings);
    watch(binary.debugFile().path());
    return binary;
  }

  private static void requireAll(List<Path> paths, String otherwise) {
    for (Path path : paths) {
      if (!path.toFile().exists()) {
        throw new InputException(path + ": " + otherwise);
      }
    }
  }
}
