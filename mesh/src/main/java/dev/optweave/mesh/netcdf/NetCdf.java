package dev.optweave.mesh.netcdf;

import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the header of a NetCDF file declares. Of NetCDF-4, only the root group is read. */
public record NetCdf(Path path, String flavour, Attributes attributes, List<Variable> variables) {
  private static final String HDF5 = "\u0089HDF\r\n\u001a\n";

  public static boolean recognises(Path path) {
    String head = MappedFile.head(path);
    return head.startsWith(HDF5) || head.matches("(?s)CDF[\\x01\\x02\\x05].*");
  }

  public static NetCdf open(Path path) {
    return MappedFile.head(path).startsWith(HDF5) ? Hdf5File.read(path) : ClassicFile.read(path);
  }

  public @Nullable Variable find(String name) {
    return variables.stream().filter(it -> it.name().equals(name)).findFirst().orElse(null);
  }

  public Variable require(String name) {
    if (find(name) instanceof Variable variable) {
      return variable;
    }
    throw new InputException(path + ": lacks the variable " + name + ", which its mesh needs");
  }

  /** Those that a variable uses. */
  public List<Dimension> dimensions() {
    return variables.stream().flatMap(it -> it.dimensions().stream()).distinct().toList();
  }
}
