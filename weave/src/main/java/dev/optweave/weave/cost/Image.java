package dev.optweave.weave.cost;

import dev.optweave.core.LoadedFile;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.subject.Binaries.Match;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a profile's frames lie in: a loaded file, whether or not it is here, the kernel, or nothing
 * that is known.
 *
 * @param name the id of its module if it has one
 * @param entry null unless the very file that was recorded is here
 */
public record Image(
    String name, @Nullable LoadedFile file, Match match, @Nullable ModuleEntry entry) {
  public static final Image KERNEL = new Image("[kernel]", null, Match.NO_FILE, null);
  public static final Image UNKNOWN = new Image("[unknown]", null, Match.NO_FILE, null);

  public @Nullable CodeModule module() {
    return entry == null ? null : entry.module().get();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Image image
        && name.equals(image.name)
        && Objects.equals(file, image.file);
  }

  /** Quick, as every line and function is looked up by its image. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
