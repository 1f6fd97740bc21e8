package dev.optweave.weave.subject;

import dev.optweave.binary.elf.Archive;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Libraries;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.ModuleEntry.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A binary that was opened by itself, with the libraries that the loader would give it. */
final class BuiltBinaries implements Binaries {
  private final Modules modules;
  private final List<ModuleEntry> main = new ArrayList<>();
  private final Lazy<List<ModuleEntry>> libraries = new Lazy<>(this::findLibraries);

  BuiltBinaries(Path path, Modules modules) {
    this.modules = modules;
    if (Archive.isArchive(path)) {
      addMembers(path);
    } else {
      ElfFile elf = modules.open(path);
      main.add(modules.entry(Subjects.fileName(path), path, Role.OPENED, null, () -> elf));
    }
  }

  @Override
  public List<ModuleEntry> main() {
    return main;
  }

  @Override
  public List<ModuleEntry> libraries() {
    return libraries.get();
  }

  private void addMembers(Path path) {
    modules.watch(path);
    for (Archive.Member member : Archive.members(path, modules.warnings)) {
      try {
        ElfFile elf = member.open(modules.warnings);
        String name = Subjects.fileName(path) + "(" + member.name() + ")";
        main.add(modules.entry(name, path, Role.MEMBER, null, () -> elf));
      } catch (InputException e) {
        modules.warnings.add("skipped archive members", String.valueOf(e.getMessage()));
      }
    }
    if (main.isEmpty()) {
      String cause =
          modules.warnings.list().stream().findFirst().map(" (%s)"::formatted).orElse("");
      throw new InputException(
          path + ": the archive holds no object file that can be read" + cause);
    }
  }

  /** A library that another subject has already is not offered twice. */
  private List<ModuleEntry> findLibraries() {
    List<ModuleEntry> found = new ArrayList<>();
    if (main.getFirst().role() == Role.OPENED) {
      for (Libraries.Library it :
          Libraries.loadedBy(main.getFirst().module().get().binary().elf())) {
        if (!modules.has(it.name())) {
          found.add(
              modules.entry(it.name(), it.path(), Role.LIBRARY, it.neededBy(), () -> open(it)));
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
    return modules.open(path);
  }
}
