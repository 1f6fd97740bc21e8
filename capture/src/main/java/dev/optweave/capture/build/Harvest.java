package dev.optweave.capture.build;

import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.RecordRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that divert.c gathered from one call, sorted by the source that they are about. */
final class Harvest {
  private static final Pattern OF_LINK =
      Pattern.compile("\\.(ltrans[0-9]*|wpa)\\.|\\.opt\\.ld\\.|-ipo_out\\.");

  private final List<Path> ofLink = new ArrayList<>();
  private final List<Path> ofSources = new ArrayList<>();
  private final List<Input> sources;

  Harvest(Path folder, List<Input> sources) throws IOException {
    this.sources = sources;
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted(Comparator.comparing(Harvest::name)).toList()) {
        if (Files.isRegularFile(file) && Files.size(file) > 0) {
          boolean isOfLink =
              sources.isEmpty() || OF_LINK.matcher(file.getFileName().toString()).find();
          (isOfLink ? ofLink : ofSources).add(file);
        }
      }
    }
  }

  List<Path> ofLink() {
    return ofLink;
  }

  /** Sources with the same name in different folders get each other's files too. */
  List<Path> of(Input source) {
    return ofSources.stream()
        .filter(
            file ->
                fit(file, source) == sources.stream().mapToInt(s -> fit(file, s)).max().orElse(0))
        .toList();
  }

  static boolean isGimple(Path file) {
    return file.toString().endsWith(RecordRequest.GIMPLE);
  }

  /** How much of a source's name is in a file's: gcc writes app-k.c.*, and clang k.opt.yaml. */
  private static int fit(Path file, Input source) {
    String name = "-" + name(file);
    String whole = Path.of(source.name()).getFileName().toString();
    return name.contains("-" + whole + ".")
        ? whole.length()
        : name.contains("-" + source.stem() + ".") ? source.stem().length() : 0;
  }

  /** Without the process id before it. */
  private static String name(Path file) {
    String name = file.getFileName().toString();
    return name.substring(name.indexOf('-') + 1);
  }
}
