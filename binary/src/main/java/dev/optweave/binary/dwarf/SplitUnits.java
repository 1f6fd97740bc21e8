package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the unit that a skeleton stands for, in a .dwp package or a .dwo file. */
final class SplitUnits {
  private static final String UNREAD = "split debug files that can't be used";

  private final ElfFile binary;
  private final Set<Path> homes = new LinkedHashSet<>();
  private final Warnings warnings;
  private final Lazy<List<DwarfPackage>> packages = new Lazy<>(this::openPackages);

  /** Those that were read so far. */
  final Set<Path> files = ConcurrentHashMap.newKeySet();

  SplitUnits(ElfFile binary, ElfFile debugFile, Warnings warnings) {
    this.binary = binary;
    this.warnings = warnings;
    homes.add(binary.path().toAbsolutePath());
    homes.add(target(binary.path()));
    homes.add(debugFile.path().toAbsolutePath());
  }

  /** The split unit of a skeleton. Any other unit, or a skeleton without one, stands for itself. */
  Unit resolve(Unit skeleton) {
    try {
      String name = skeleton.root().string(Attribute.DWO_NAME);
      if (name == null) {
        return skeleton;
      }
      for (DwarfPackage dwarfPackage : packages.get()) {
        Unit unit = match(dwarfPackage.compilationUnit(skeleton), skeleton);
        if (unit != null) {
          return unit;
        }
      }
      return fromFile(skeleton, name);
    } catch (InputException e) {
      skeleton.context().skipped(e, "the split unit is");
      return skeleton;
    }
  }

  private Unit fromFile(Unit skeleton, String name) {
    String directory = Objects.requireNonNullElse(skeleton.root().string(Attribute.COMP_DIR), "");
    String recorded = SourcePaths.join(directory, name);
    String problem = recorded + " is missing";
    for (Path path : candidates(directory, name)) {
      if (Files.isRegularFile(path)) {
        Unit unit = match(DwarfFile.split(ElfFile.open(path, warnings), skeleton), skeleton);
        if (unit != null) {
          files.add(path);
          return unit;
        }
        problem = path + " is from another build";
      }
    }
    warnings.add(
        UNREAD,
        binary.name()
            + ": "
            + problem
            + ", so its unit has no inlined calls or variables; rebuild, or put the .dwo file beside the binary");
    return skeleton;
  }

  private Set<Path> candidates(String directory, String name) {
    Set<Path> paths = new LinkedHashSet<>();
    try {
      Path recorded = Path.of(directory).resolve(name);
      paths.add(recorded);
      for (Path home : homes) {
        paths.add(home.resolveSibling(recorded));
        paths.add(home.resolveSibling(name));
        paths.add(home.resolveSibling(name.substring(name.lastIndexOf('/') + 1)));
      }
    } catch (InvalidPathException e) {
      warnings.add(
          UNREAD, binary.name() + ": the path of a .dwo file is invalid: " + e.getReason());
    }
    return paths;
  }

  private static @Nullable Unit match(@Nullable DwarfFile file, Unit skeleton) {
    if (file == null) {
      return null;
    }
    for (InfoSection section : file.infoSections()) {
      for (int i = 0; i < section.headers().size(); i++) {
        if (!section.headers().get(i).isTypeUnit()
            && section.unit(i).splitId() == skeleton.splitId()) {
          return section.unit(i);
        }
      }
    }
    return null;
  }

  private List<DwarfPackage> openPackages() {
    List<DwarfPackage> found = new ArrayList<>();
    for (Path home : homes) {
      Path path = home.resolveSibling(home.getFileName() + ".dwp");
      try {
        if (Files.isRegularFile(path)) {
          found.add(new DwarfPackage(ElfFile.open(path, warnings), warnings));
          files.add(path);
        }
      } catch (InputException e) {
        warnings.add(UNREAD, e.getMessage() + "; the package is skipped");
      }
    }
    return found;
  }

  /** Where a symbolic link leads, since split files lie beside the file that the linker wrote. */
  private static Path target(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }
}
