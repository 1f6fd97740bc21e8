package dev.optweave.trace;

import dev.optweave.core.InputException;
import dev.optweave.trace.chrome.ChromeReader;
import dev.optweave.trace.otf2.Otf2Reader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises the traces that other tools write, by their content. */
public final class TraceFiles {
  private TraceFiles() {}

  /** The reader of a trace's file or folder; null if it is neither. */
  public static @Nullable TraceReader open(Path path) {
    return open(path, Workers.THREADS);
  }

  public static @Nullable TraceReader open(Path path, Workers workers) {
    if (Otf2Reader.isAnchor(path)) {
      return new Otf2Reader(path);
    } else if (ChromeReader.isJson(path)) {
      return new ChromeReader(List.of(path), workers);
    }
    List<Path> anchors = within(path, ".*\\.otf2", Otf2Reader::isAnchor);
    if (anchors.size() > 1) {
      throw new InputException(
          "%s: holds %d OTF2 traces; name one, such as %s"
              .formatted(path, anchors.size(), anchors.getFirst()));
    } else if (anchors.size() == 1) {
      return new Otf2Reader(anchors.getFirst());
    }
    List<Path> candidates = within(path, ".*\\.json(\\.gz)?", _ -> true);
    List<Boolean> areTraces = workers.map(candidates, ChromeReader::isTrace);
    List<Path> files =
        IntStream.range(0, candidates.size())
            .filter(areTraces::get)
            .mapToObj(candidates::get)
            .toList();
    return files.isEmpty() ? null : new ChromeReader(files, workers);
  }

  private static List<Path> within(Path folder, String names, Predicate<Path> test) {
    String[] all = folder.toFile().list();
    return Arrays.stream(all == null ? new String[0] : all)
        .filter(name -> name.matches(names))
        .sorted()
        .map(folder::resolve)
        .filter(test)
        .toList();
  }
}
