package dev.optweave.weave;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.Archive;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Libraries;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceFinder;
import dev.optweave.weave.ModuleEntry.Role;
import dev.optweave.weave.code.CodeModule;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of a workspace as they were when it read them. A reload replaces all of this. */
final class Inputs {
  private record Stamp(long size, long modified) {
    static Stamp of(Path path) {
      File file = path.toFile();
      return new Stamp(file.length(), file.lastModified());
    }
  }

  final Warnings warnings = new Warnings();
  final Recent recent = new Recent();
  final List<ModuleEntry> opened = new ArrayList<>();
  final Lazy<List<ModuleEntry>> libraries = new Lazy<>(this::findLibraries);

  private final DebugFiles debugFiles;
  private final SourceFinder sourceFinder;
  private final List<Path> records;
  private final Set<String> ids = new HashSet<>();
  private final Map<Path, Stamp> stamps = new ConcurrentHashMap<>();

  Inputs(List<Path> paths, Workspace.Options options) {
    debugFiles = new DebugFiles(options.debugFolders());
    List<SourceFinder.Mapping> maps =
        options.sourceMaps().stream().map(SourceFinder.Mapping::parse).toList();
    sourceFinder = new SourceFinder(maps, options.sourceRoots(), warnings);
    records = options.records();
    for (Path path : records) {
      if (!path.toFile().exists()) {
        throw new InputException(path + ": no such file or folder of records");
      }
    }
    for (Path path : paths) {
      if (Archive.isArchive(path)) {
        addMembers(path);
      } else {
        ElfFile elf = open(path);
        opened.add(entry(fileName(path), path, Role.OPENED, null, () -> elf));
      }
    }
  }

  /** Mapped files that were rewritten or removed. Reading on would mix two builds. */
  List<String> changedFiles() {
    return stamps.entrySet().stream()
        .filter(entry -> !entry.getValue().equals(Stamp.of(entry.getKey())))
        .map(entry -> entry.getKey().toString())
        .sorted()
        .toList();
  }

  private void addMembers(Path path) {
    stamp(path);
    int before = opened.size();
    for (Archive.Member member : Archive.members(path, warnings)) {
      try {
        ElfFile elf = member.open(warnings);
        opened.add(
            entry(fileName(path) + "(" + member.name() + ")", path, Role.MEMBER, null, () -> elf));
      } catch (InputException e) {
        warnings.add("skipped archive members", String.valueOf(e.getMessage()));
      }
    }
    if (opened.size() == before) {
      String cause = warnings.list().stream().findFirst().map(" (%s)"::formatted).orElse("");
      throw new InputException(
          path + ": the archive holds no object file that can be read" + cause);
    }
  }

  private List<ModuleEntry> findLibraries() {
    Set<String> seen = new HashSet<>();
    opened.forEach(entry -> seen.add(entry.id()));
    List<ModuleEntry> found = new ArrayList<>();
    for (ModuleEntry entry : opened) {
      if (entry.role() != Role.OPENED) {
        continue;
      }
      for (Libraries.Library library : Libraries.loadedBy(entry.module().get().binary().elf())) {
        if (seen.add(library.name())) {
          found.add(
              entry(
                  library.name(),
                  library.path(),
                  Role.LIBRARY,
                  library.neededBy(),
                  () -> open(library)));
        }
      }
    }
    return found;
  }

  private ElfFile open(Libraries.Library library) {
    Path path = library.path();
    if (path == null) {
      throw new InputException(library.name() + ": not found; add its folder to LD_LIBRARY_PATH");
    }
    return open(path);
  }

  private ElfFile open(Path path) {
    stamp(path);
    ElfFile elf = ElfFile.open(path, warnings);
    if (!elf.hasCode()) {
      throw new InputException(
          path + ": holds no machine code; if it is debug information, open the binary it is for");
    }
    return elf;
  }

  private ModuleEntry entry(
      String name,
      @Nullable Path path,
      Role role,
      @Nullable String neededBy,
      Supplier<ElfFile> elf) {
    String id = name;
    for (int copy = 2; !ids.add(id); copy++) {
      id = name + "#" + copy;
    }
    String unique = id;
    return new ModuleEntry(id, path, role, neededBy, new Lazy<>(() -> module(unique, elf.get())));
  }

  private CodeModule module(String id, ElfFile elf) {
    Binary binary = new Binary(elf, debugFiles, warnings);
    stamp(binary.debugFile().path());
    return new CodeModule(id, binary, sourceFinder, records, warnings);
  }

  private void stamp(Path path) {
    stamps.computeIfAbsent(path, Stamp::of);
  }

  private static String fileName(Path path) {
    return String.valueOf(path.getFileName());
  }
}
