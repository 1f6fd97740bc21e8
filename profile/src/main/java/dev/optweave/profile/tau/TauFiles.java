package dev.optweave.profile.tau;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.core.Gzip;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.RankValues;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises and reads a TAU profile in any of its three forms. */
public final class TauFiles {
  private static final Pattern TEXT_NAME =
      Pattern.compile("profile\\.(\\d{1,9})\\.(\\d{1,9})\\.(\\d{1,9})");
  private static final Pattern MERGED_START =
      Pattern.compile("(\u00ef\u00bb\u00bf)?[\\s\0]*<profile_xml");

  private record TextFile(Path path, int node, int context, int thread) {}

  /**
   * A file that can be read without the others.
   *
   * @param isFirst whether it is the first of its thread, which gives the metadata and user events
   */
  public record Part(Path file, boolean isFirst) implements Serializable {}

  private TauFiles() {}

  public static boolean recognises(Path path) {
    return !textFolders(path).isEmpty() || singleFile(path) != null || textFile(path) != null;
  }

  public static RankValues read(Path path, Warnings warnings) {
    Collector collector = new Collector(path, warnings);
    parts(path, warnings).forEach(part -> read(part, collector, warnings));
    return collector.build();
  }

  /** Those of a profile, in the order in which they are read. */
  public static List<Part> parts(Path path, Warnings warnings) {
    List<Path> folders = textFolders(path);
    if (!folders.isEmpty()) {
      return textParts(folders, warnings);
    } else if (singleFile(path) instanceof Path file) {
      return List.of(new Part(file, true));
    }
    throw new InputException(path + ": is one thread of a TAU profile; name its folder");
  }

  /** What one part says, as rows that count from a number. Returns the next number. */
  public static long readRows(
      Part part, long firstNth, Consumer<? super TauRow> rows, Warnings warnings) {
    Collector collector = new Collector(part.file, new Warnings());
    collector.copyTo(rows::accept, firstNth);
    read(part, collector, warnings);
    return collector.nth;
  }

  /** The profile whose rows a source gives to a sink. */
  public static RankValues fromRows(
      Path path, Consumer<Consumer<TauRow>> source, Warnings warnings) {
    Collector collector = new Collector(path, warnings);
    source.accept(collector::take);
    return collector.build();
  }

  /** The path of the measured program, which is of use only where timers name source places. */
  public static @Nullable String program(RankValues values) {
    return values.timers().stream().anyMatch(timer -> timer.place() != null)
        ? values.sharedMetadata().get("Executable")
        : null;
  }

  private static void read(Part part, Collector collector, Warnings warnings) {
    if (textFile(part.file) instanceof TextFile file) {
      TextProfile.read(
          file.path,
          collector,
          collector.thread(file.node, file.context, file.thread),
          part.isFirst,
          warnings);
    } else {
      readSingle(part.file, collector);
    }
  }

  private static List<Part> textParts(List<Path> folders, Warnings warnings) {
    List<Part> parts = new ArrayList<>();
    Set<List<Integer>> seen = new HashSet<>();
    List<List<TextFile>> files = folders.stream().map(TauFiles::textFiles).toList();
    for (List<TextFile> ofMetric : files) {
      for (TextFile file : ofMetric) {
        parts.add(new Part(file.path, seen.add(List.of(file.node, file.context, file.thread))));
      }
    }
    for (int i = 0; i < folders.size(); i++) {
      if (files.get(i).size() < seen.size()) {
        warnings.add(
            "metrics with missing threads",
            "%s: holds %d of the profile's %d threads; the others lack this metric"
                .formatted(folders.get(i), files.get(i).size(), seen.size()));
      }
    }
    return parts;
  }

  private static void readSingle(Path file, Collector collector) {
    try (InputStream bytes = new BufferedInputStream(Gzip.open(file))) {
      if (head(file).startsWith(PackedProfile.MAGIC)) {
        new PackedProfile(file, collector, bytes).read();
      } else {
        new MergedProfile(file, collector).read(bytes);
      }
    } catch (EOFException e) {
      throw new InputException(file + ": is cut off", e);
    } catch (IOException e) {
      throw new InputException(file + ": can't be read: " + e.getMessage(), e);
    }
  }

  /** The folder itself, or else one for each metric. */
  private static List<Path> textFolders(Path path) {
    return within(path).anyMatch(file -> textFile(file) != null)
        ? List.of(path)
        : within(path)
            .filter(folder -> String.valueOf(folder.getFileName()).startsWith("MULTI__"))
            .filter(folder -> within(folder).anyMatch(file -> textFile(file) != null))
            .sorted()
            .toList();
  }

  private static List<TextFile> textFiles(Path folder) {
    return within(folder)
        .<TextFile>mapMulti(
            (file, sink) -> {
              if (textFile(file) instanceof TextFile text) {
                sink.accept(text);
              }
            })
        .sorted(
            Comparator.comparingInt(TextFile::node)
                .thenComparingInt(TextFile::context)
                .thenComparingInt(TextFile::thread))
        .toList();
  }

  private static @Nullable TextFile textFile(Path file) {
    Matcher name = TEXT_NAME.matcher(String.valueOf(file.getFileName()));
    return name.matches() && Files.isRegularFile(file)
        ? new TextFile(
            file,
            Integer.parseInt(name.group(1)),
            Integer.parseInt(name.group(2)),
            Integer.parseInt(name.group(3)))
        : null;
  }

  /** A merged or packed profile, or the merged one in a folder. */
  private static @Nullable Path singleFile(Path path) {
    return Stream.of(path, path.resolve("tauprofile.xml"), path.resolve("tauprofile.xml.gz"))
        .filter(Files::isRegularFile)
        .filter(file -> isSingle(head(file)))
        .findFirst()
        .orElse(null);
  }

  private static boolean isSingle(String head) {
    return head.startsWith(PackedProfile.MAGIC) || MERGED_START.matcher(head).lookingAt();
  }

  /** Empty if it can't be read, which is left for another reader to report. */
  private static String head(Path file) {
    try (InputStream bytes = Gzip.open(file)) {
      return new String(bytes.readNBytes(32), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  private static Stream<Path> within(Path folder) {
    String[] names = folder.toFile().list();
    return Arrays.stream(names == null ? new String[0] : names).map(folder::resolve);
  }
}
