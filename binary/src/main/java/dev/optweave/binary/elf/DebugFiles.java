package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds debug information that is kept in another file, in the places where GDB looks. */
public final class DebugFiles {
  /** A reference to another file: its name, and its CRC or id in hexadecimal. */
  private record Link(String name, String check) {}

  private static final Path SYSTEM_FOLDER = Path.of("/usr/lib/debug");
  private static final String NOT_USED = "debug files that were not used";

  private final List<Path> folders;

  /** The given folders are searched before /usr/lib/debug. */
  public DebugFiles(List<Path> debugFolders) {
    folders = new ArrayList<>(debugFolders);
    folders.add(SYSTEM_FOLDER);
  }

  /** The binary's debug file; the binary itself if it has .debug_info or if none is found. */
  public ElfFile find(ElfFile binary, Warnings warnings) {
    Section info = binary.section(".debug_info");
    if (info != null && info.hasBytes()) {
      return binary;
    }
    String id = binary.buildId();
    Set<Path> candidates = new LinkedHashSet<>(byId(id));
    Link link = link(binary, ".gnu_debuglink", warnings);
    if (link != null) {
      for (Path home : homes(binary)) {
        add(candidates, home, link.name());
        add(candidates, home.resolve(".debug"), link.name());
        for (Path folder : folders) {
          add(candidates, folder.resolve(home.getRoot().relativize(home)), link.name());
          add(candidates, folder, link.name());
        }
      }
    }
    ElfFile found = firstMatch(binary, candidates, warnings, file -> isSameBuild(file, id, link));
    if (found == null && link != null) {
      warnings.add(
          "missing debug files",
          binary.name()
              + ": its debug file "
              + link.name()
              + " was not found; put it beside the binary, or install the debug package");
    }
    return found != null ? found : binary;
  }

  /** The file of shared entries that dwz split off. Null if there is none or it is missing. */
  public @Nullable ElfFile supplement(ElfFile debugFile, Warnings warnings) {
    Link gnu = link(debugFile, ".gnu_debugaltlink", warnings);
    Link link = gnu != null ? gnu : link(debugFile, ".debug_sup", warnings);
    if (link == null || link.name().isEmpty()) { // A supplement's own .debug_sup names no file.
      return null;
    }
    Set<Path> candidates = new LinkedHashSet<>();
    String baseName = link.name().substring(link.name().lastIndexOf('/') + 1);
    for (Path home : homes(debugFile)) {
      add(candidates, home, link.name());
      add(candidates, home, baseName);
    }
    candidates.addAll(byId(link.check()));
    for (Path folder : folders) {
      if (link.name().startsWith(SYSTEM_FOLDER + "/")) {
        add(candidates, folder, link.name().substring(SYSTEM_FOLDER.toString().length() + 1));
      }
      add(candidates, folder, baseName);
    }
    ElfFile found =
        firstMatch(
            debugFile,
            candidates,
            warnings,
            file -> {
              Link own = link(file, ".debug_sup", warnings);
              return link.check().equals(own != null ? own.check() : file.buildId());
            });
    if (found == null) {
      warnings.add(
          "missing debug files",
          debugFile.name()
              + ": its shared debug file "
              + link.name()
              + " was not found, so some names are unknown");
    }
    return found;
  }

  /** The CRC covers the whole file, so build ids are compared instead where both have one. */
  private static boolean isSameBuild(ElfFile file, @Nullable String id, @Nullable Link link) {
    if (id != null && file.buildId() != null) {
      return id.equals(file.buildId());
    }
    return link != null && link.check().equals(HexFormat.of().toHexDigits(file.mapping().crc32()));
  }

  private static boolean isStripped(ElfFile file) {
    for (Section section : file.sections()) {
      if (section.hasBytes()
          && (section.type() == Section.SYMTAB || section.name().startsWith(".debug_"))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable ElfFile firstMatch(
      ElfFile owner, Set<Path> candidates, Warnings warnings, Predicate<ElfFile> matches) {
    for (Path candidate : candidates) {
      try {
        if (Files.exists(candidate) && !Files.isSameFile(candidate, owner.path())) {
          ElfFile file = ElfFile.open(candidate, warnings);
          if (file.machine() != owner.machine() || !matches.test(file)) {
            warnings.add(
                NOT_USED,
                candidate
                    + ": does not match this build of "
                    + owner.name()
                    + ", and was not used");
          } else if (isStripped(file)) {
            warnings.add(NOT_USED, candidate + ": has no debug information for " + owner.name());
          } else {
            return file;
          }
        }
      } catch (InputException | IOException e) {
        warnings.add(NOT_USED, e.getMessage() + "; not used as the debug file of " + owner.name());
      }
    }
    return null;
  }

  private List<Path> byId(@Nullable String id) {
    List<Path> paths = new ArrayList<>();
    if (id != null && id.length() > 2) {
      for (Path folder : folders) {
        paths.add(folder.resolve(".build-id", id.substring(0, 2), id.substring(2) + ".debug"));
      }
    }
    return paths;
  }

  /** The folder that holds the file, and the one that it was named in: links make them differ. */
  private static List<Path> homes(ElfFile file) {
    return List.of(
        MappedFile.realFolder(file.path()),
        file.path().toAbsolutePath().resolveSibling("").normalize());
  }

  private static void add(Set<Path> candidates, Path folder, String name) {
    try {
      candidates.add(folder.resolve(name));
    } catch (InvalidPathException _) {
      // A name that this locale can't spell is reported as not found.
    }
  }

  private static @Nullable Link link(ElfFile file, String sectionName, Warnings warnings) {
    Section section = file.section(sectionName);
    if (section == null || !section.hasBytes()) {
      return null;
    }
    try {
      Cursor in = file.cursor(section);
      boolean standard = sectionName.equals(".debug_sup"); // DWARF 5, 7.3.6
      in.skip(standard ? 3 : 0);
      String name = in.string();
      if (sectionName.equals(".gnu_debuglink")) {
        in.skip(-in.offset() & 3);
        return new Link(name, HexFormat.of().toHexDigits(in.s32()));
      }
      long size = standard ? in.uleb() : in.remaining();
      return new Link(name, HexFormat.of().formatHex(in.bytes(size).toArray(JAVA_BYTE)));
    } catch (FormatException e) {
      warnings.add("damaged sections", e.getMessage() + "; the link was not followed");
      return null;
    }
  }
}
