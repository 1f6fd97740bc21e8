package dev.optweave.mesh.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A mesh and what to show on it. Its paths are ready to open: only in the file are they relative to
 * the file.
 *
 * @param haloLayers how many layers of other blocks' cells each block keeps
 * @param members at least one
 */
public record MeshIndex(Path mesh, int haloLayers, List<Member> members) {
  static final int VERSION = 1;
  private static final Pattern MESH_LINE = Pattern.compile("(?im)^\\h*mesh\\h*=");

  /**
   * One run, step of a series or member of an ensemble.
   *
   * @param ranks null if there is one for each block
   * @param values files of fields, and anything that has values for each rank
   */
  public record Member(
      String name, @Nullable Path partition, @Nullable Integer ranks, List<Path> values) {}

  public static boolean recognises(Path path) {
    return Files.isRegularFile(path)
        && (path.toString().toLowerCase(Locale.ROOT).endsWith(".mpas")
            || MESH_LINE.matcher(MappedFile.head(path)).find());
  }

  public static MeshIndex read(Path path) {
    return new IndexReader(path).read();
  }

  public void write(Path path) {
    Path folder = real(path).resolveSibling("");
    StringBuilder text = new StringBuilder("version = " + VERSION + "\n");
    text.append(setting("mesh", mesh, folder)).append("halo = ").append(haloLayers).append('\n');
    for (Member member : members) {
      text.append("\n[").append(member.name).append("]\n");
      if (member.partition != null) {
        text.append(setting("partition", member.partition, folder));
      }
      if (member.ranks != null) {
        text.append("ranks = ").append(member.ranks).append('\n');
      }
      member.values.forEach(file -> text.append(setting("values", file, folder)));
    }
    AtomicFile.write(path, out -> out.write(text.toString().getBytes(UTF_8)));
  }

  private static String setting(String key, Path file, Path folder) {
    String name = folder.relativize(real(file)).toString();
    if (name.lines().count() > 1) {
      throw new InputException(file + ": an index can't list a name with a line break");
    }
    return key + " = " + (name.matches("[\\w./+-]+") ? name : '"' + name + '"') + "\n";
  }

  /** A relative path with ".." in it only holds between folders whose links are followed. */
  private static Path real(Path file) {
    Path whole = file.toAbsolutePath();
    try {
      return Files.exists(whole)
          ? whole.toRealPath()
          : whole.resolveSibling("").toRealPath().resolve(whole.getFileName());
    } catch (IOException _) {
      return whole.normalize();
    }
  }
}
