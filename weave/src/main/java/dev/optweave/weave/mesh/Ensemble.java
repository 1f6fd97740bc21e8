package dev.optweave.weave.mesh;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.Field;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.index.MeshIndex;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.mesh.netcdf.NetCdf;
import dev.optweave.weave.subject.Subject;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A mesh or a bare graph, and the one or more members that are shown on it. */
public final class Ensemble {
  private final Path path;
  private final Mesh mesh;
  private final int haloLayers;
  private final Lazy<List<Member>> members;

  private Ensemble(Path path, Mesh mesh, int haloLayers, Supplier<List<Member>> members) {
    this.path = path;
    this.mesh = mesh;
    this.haloLayers = haloLayers;
    this.members = new Lazy<>(members);
  }

  /** Its members are the part files beside it that have as many cells, fewest blocks first. */
  public static Ensemble ofMesh(Path path, Warnings warnings) {
    Mesh mesh = Mesh.read(path, warnings);
    return new Ensemble(path, mesh, Halos.USUAL_LAYERS, () -> beside(mesh, warnings));
  }

  /** The opener is asked once for each file of values that is no NetCDF. */
  public static Ensemble ofIndex(Path path, Function<Path, Subject> opener, Warnings warnings) {
    MeshIndex index = MeshIndex.read(path);
    Mesh mesh = Mesh.read(index.mesh(), warnings);
    Map<Path, Subject> opened = new HashMap<>();
    List<Member> members = new ArrayList<>();
    for (MeshIndex.Member listed : index.members()) {
      Decomposition decomposition =
          listed.partition() instanceof Path part
              ? new Decomposition(
                  mesh, part, PartFile.read(part), listed.ranks(), index.haloLayers())
              : null;
      List<Field> fields = new ArrayList<>(mesh.fields());
      List<Subject> subjects = new ArrayList<>();
      for (Path values : listed.values()) {
        if (NetCdf.recognises(values)) {
          fields.addAll(values.equals(index.mesh()) ? List.of() : mesh.fieldsIn(values));
        } else if (MeshIndex.recognises(values)) {
          throw new InputException(path + ": lists the index " + values + " among its values");
        } else if (decomposition == null) {
          throw new InputException(
              "%s: %s needs a partition, to place the ranks of %s"
                  .formatted(path, listed.name(), values));
        } else {
          subjects.add(opened.computeIfAbsent(values, opener));
          requireRanks(subjects.getLast(), listed, decomposition, path, warnings);
        }
      }
      members.add(new Member(listed.name(), decomposition, Field.joined(fields), subjects));
    }
    return new Ensemble(path, mesh, index.haloLayers(), () -> members);
  }

  /** A table or a TAU profile ends with its last rank that has values; a run knows its size. */
  private static void requireRanks(
      Subject values,
      MeshIndex.Member member,
      Decomposition blocks,
      Path index,
      Warnings warnings) {
    int found = values.rankCount();
    boolean mayLackSome = values.run() == null && values.trace() == null && member.ranks() != null;
    if (found == 0) {
      throw new InputException(
          "%s: is listed in %s, but has neither fields nor values for ranks"
              .formatted(values.path(), index));
    } else if (mayLackSome && found < blocks.ranks() && found > blocks.ranks() / 2) {
      warnings.add(
          "inputs with missing ranks",
          "%s: ends after %d of the %d ranks; the rest are missing"
              .formatted(values.path(), found, blocks.ranks()));
    } else if (found != blocks.ranks()) {
      String remedy =
          found <= blocks.partition().blocks()
              ? "if it ran on this partition, write ranks = " + found
              : "it ran on another partition";
      throw new InputException(
          "%s: has %d ranks, but %s in %s has %d; %s"
              .formatted(values.path(), found, member.name(), index, blocks.ranks(), remedy));
    }
  }

  /** The index, or the mesh if that was opened alone. */
  public Path path() {
    return path;
  }

  public Mesh mesh() {
    return mesh;
  }

  public int haloLayers() {
    return haloLayers;
  }

  /** At least one. */
  public List<Member> members() {
    return members.get();
  }

  /** The member of that name, or with none the first. */
  public Member member(@Nullable String name) {
    return members().stream()
        .filter(member -> name == null || member.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "%s: has no member %s; it has %s"
                        .formatted(
                            path,
                            name,
                            members().stream()
                                .map(Member::name)
                                .collect(Collectors.joining(", ")))));
  }

  private static List<Member> beside(Mesh mesh, Warnings warnings) {
    String own = String.valueOf(mesh.path().getFileName());
    File[] files = mesh.path().toAbsolutePath().resolveSibling("").toFile().listFiles();
    List<Decomposition> found = new ArrayList<>();
    for (File file : files == null ? new File[0] : files) {
      boolean named = file.getName().startsWith(own + ".part.");
      // A line has a digit and its end at least, and seldom more than seven and two.
      boolean sized = file.length() + 1 >= 2L * mesh.cells() && file.length() <= 9L * mesh.cells();
      if (PartFile.isNamed(file.toPath()) && (named || sized)) {
        Path part = mesh.path().resolveSibling(file.getName());
        try {
          found.add(new Decomposition(mesh, part, PartFile.read(part), null, Halos.USUAL_LAYERS));
        } catch (InputException e) {
          if (named) { // Any other is likely to be of another mesh in the same folder.
            warnings.add("part files left out", String.valueOf(e.getMessage()));
          }
        }
      }
    }
    if (found.isEmpty()) {
      return List.of(new Member(own, null, mesh.fields(), List.of()));
    }
    return found.stream()
        .sorted(Comparator.comparingInt(Decomposition::ranks).thenComparing(Decomposition::path))
        .map(
            it -> new Member(String.valueOf(it.path().getFileName()), it, mesh.fields(), List.of()))
        .toList();
  }
}
