package dev.optweave.core;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds LLVM's programs and libraries. $OPTWEAVE_LLVM names one installation, by its folder or its
 * major version, and then no other is used. Else the first folder on the PATH that has any decides,
 * as a loaded module should, and within a folder the newest version does.
 */
public final class Llvm {
  public static final String SETTING = "OPTWEAVE_LLVM";

  private static final Pattern TELLTALE = Pattern.compile("(?:clang|llvm-mca)(?:-(\\d{2}))?");
  private static final Pattern SIDE_BY_SIDE = Pattern.compile("llvm-?(\\d{2})");
  private static final List<Path> SYSTEM_LIBRARIES =
      Stream.of("lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib64", "lib")
          .map(Path.of("/usr")::resolve)
          .toList();

  private final Map<String, String> environment;
  private final String chosen;

  public Llvm(Map<String, String> environment) {
    this.environment = environment;
    this.chosen = environment.getOrDefault(SETTING, "").strip();
  }

  /** The programs of a name such as "llvm-mca", with or without a version, the best first. */
  public List<Path> programs(String name) {
    List<Path> folders =
        chosen.isEmpty()
            ? Programs.folders("PATH", environment)
            : chosenPrefixes().stream().map(prefix -> prefix.resolve("bin")).toList();
    return inOrder(folders, Pattern.compile(Pattern.quote(name) + "(?:-(\\d{2}))?"))
        .filter(Files::isExecutable)
        .toList();
  }

  /**
   * The shared libraries of a name such as "libclang" or "libLLVM", the best first. One may be for
   * another processor, so try them in turn.
   */
  public List<Path> libraries(String name) {
    List<Path> folders = new ArrayList<>();
    if (chosen.isEmpty()) {
      folders.addAll(Programs.folders("LD_LIBRARY_PATH", environment));
      Programs.folders("PATH", environment).forEach(bin -> addLibraries(prefixesOf(bin), folders));
      folders.addAll(SYSTEM_LIBRARIES);
      addLibraries(VersionedFiles.newestFirst(SYSTEM_LIBRARIES, SIDE_BY_SIDE), folders);
    } else {
      addLibraries(chosenPrefixes(), folders);
    }
    // Debian's versions have folders of their own, but keep libLLVM among the system's libraries.
    Stream<Path> ofSystem =
        chosenPrefixes().stream()
            .map(prefix -> SIDE_BY_SIDE.matcher(prefix.toString().replace("/usr/lib/", "")))
            .filter(matcher -> matcher.matches())
            .flatMap(matcher -> inOrder(SYSTEM_LIBRARIES, library(name, matcher.group(1))));
    return Stream.concat(inOrder(folders, library(name, "\\d{2}")), ofSystem)
        .map(RealPaths::of)
        .distinct()
        .toList();
  }

  /** What to do where the part of LLVM that this Debian package holds was not found. */
  public String remedy(String debianPackage) {
    return chosen.isEmpty()
        ? "run sudo apt-get install %s, load an LLVM module, or set $%s to LLVM's folder"
            .formatted(debianPackage, SETTING)
        : "$%s is %s, which lacks it; name another LLVM, or unset that".formatted(SETTING, chosen);
  }

  private List<Path> chosenPrefixes() {
    if (chosen.isEmpty()) {
      return List.of();
    } else if (!chosen.matches("\\d{2}")) {
      Path folder = Path.of(chosen).toAbsolutePath().normalize();
      return List.of(folder.endsWith("bin") ? folder.resolveSibling("") : folder);
    }
    List<Path> prefixes = new ArrayList<>();
    Pattern versioned = Pattern.compile("(?:clang|llvm-mca)-(" + chosen + ")");
    inOrder(Programs.folders("PATH", environment), versioned)
        .forEach(program -> prefixes.add(prefixOf(program)));
    inOrder(SYSTEM_LIBRARIES, Pattern.compile("llvm-?(" + chosen + ")")).forEach(prefixes::add);
    return prefixes.stream().distinct().toList();
  }

  /** A folder on the PATH often holds only links to the programs of an installation. */
  private static List<Path> prefixesOf(Path bin) {
    return Stream.concat(
            inOrder(List.of(bin), TELLTALE).map(Llvm::prefixOf), Stream.of(bin.resolveSibling("")))
        .toList();
  }

  private static Path prefixOf(Path program) {
    return RealPaths.of(program).resolve("../..").normalize();
  }

  private static void addLibraries(List<Path> prefixes, List<Path> folders) {
    for (Path prefix : prefixes) {
      folders.add(prefix.resolve("lib64"));
      folders.add(prefix.resolve("lib"));
    }
  }

  private static Pattern library(String name, String version) {
    return Pattern.compile(
        "%s(?:(?:-|\\.so\\.)(%s).*|\\.so)(?<!\\.a)".formatted(Pattern.quote(name), version));
  }

  private static Stream<Path> inOrder(List<Path> folders, Pattern name) {
    return folders.stream()
        .distinct()
        .flatMap(folder -> VersionedFiles.newestFirst(List.of(folder), name).stream())
        .filter(Files::exists);
  }
}
