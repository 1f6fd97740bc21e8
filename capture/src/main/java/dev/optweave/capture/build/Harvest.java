package dev.optweave.capture.build;

import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.RecordRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that divert.c gathered from one call, sorted by the source that they are about. */
final class Harvest {
  private static final Pattern OF_LINK =
      Pattern.compile("\\.(ltrans[0-9]*|wpa)\\.|\\.opt\\.ld\\.|-ipo_out\\.");

  private final List<Path> ofLink = new ArrayList<>();
  private final Map<Input, List<Path>> ofSource = new HashMap<>();

  Harvest(Path folder, List<Input> sources) throws IOException {
    sources.forEach(source -> ofSource.put(source, new ArrayList<>()));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted(Comparator.comparing(Harvest::name)).toList()) {
        if (Files.isRegularFile(file) && Files.size(file) > 0) {
          add(file);
        }
      }
    }
  }

  private void add(Path file) {
    if (ofSource.isEmpty() || OF_LINK.matcher(file.getFileName().toString()).find()) {
      ofLink.add(file);
      return;
    }
    int best = ofSource.keySet().stream().mapToInt(source -> fit(file, source)).max().orElse(0);
    ofSource.forEach(
        (source, files) -> {
          if (fit(file, source) == best) {
            files.add(file);
          }
        });
  }

  List<Path> ofLink() {
    return ofLink;
  }

  /** Sources with the same name in different folders get each other's files too. */
  List<Path> of(Input source) {
    return ofSource.getOrDefault(source, List.of());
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
