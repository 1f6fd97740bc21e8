package dev.optweave.weave.digest;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a digest's folder holds. The parts that its source didn't have are null.
 *
 * @param ranks the highest rank plus one
 * @param binaries those that the run keeps
 * @param tables the number of rows of each, by which a missing file shows
 */
public record DigestManifest(
    String format,
    int version,
    String source,
    int ranks,
    List<LoadedFile> binaries,
    @Nullable Traced trace,
    @Nullable Sampled profile,
    Map<String, Long> tables,
    List<String> warnings) {
  public static final String FORMAT = "optweave-digest";
  public static final int VERSION = 1;

  private static final String FILE = "digest.json";
  private static final int MOST_BYTES = 16 << 20;

  public record Traced(String format, String creator, long stepNanos) {}

  public record Sampled(Recording recording, Losses lost) {}

  public static boolean isIn(Path folder) {
    return Files.isRegularFile(folder.resolve(FILE));
  }

  static DigestManifest read(Path folder) {
    Path file = folder.resolve(FILE);
    ObjectMapper json =
        new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode tree = json.readTree(in.readNBytes(MOST_BYTES));
      if (!tree.path("format").asText().equals(FORMAT)) {
        throw new InputException(file + ": is not the manifest of a digest");
      } else if (tree.path("version").asLong() > VERSION) {
        throw new InputException(
            "%s: this digest has format %d, and this release reads up to %d; upgrade Optweave"
                .formatted(folder, tree.path("version").asLong(), VERSION));
      }
      DigestManifest manifest = json.treeToValue(tree, DigestManifest.class);
      if (!isWhole(manifest) || manifest.ranks < 0) {
        throw new InputException(file + ": lacks a field; copy the digest again, or make it anew");
      }
      return manifest;
    } catch (IOException e) {
      throw new InputException(
          file + ": is damaged or can't be read; copy the digest again, or make it anew", e);
    }
  }

  public void write(Path folder) throws IOException {
    new ObjectMapper()
        .writerWithDefaultPrettyPrinter()
        .writeValue(folder.resolve(FILE).toFile(), this);
  }

  boolean has(DigestTable table) {
    return tables.containsKey(table.folder());
  }

  /** Whether nothing in a value is null that may not be. */
  private static boolean isWhole(@Nullable Object value) {
    return switch (value) {
      case null -> false;
      case List<?> list -> list.stream().allMatch(DigestManifest::isWhole);
      case Map<?, ?> map -> map.values().stream().allMatch(DigestManifest::isWhole);
      case Record record ->
          Arrays.stream(record.getClass().getRecordComponents())
              .allMatch(
                  it -> {
                    Object part = DigestTable.valueOf(it, record);
                    return part == null ? DigestTable.isNullable(it) : isWhole(part);
                  });
      default -> true;
    };
  }
}
