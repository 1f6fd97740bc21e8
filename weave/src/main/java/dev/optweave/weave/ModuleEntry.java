package dev.optweave.weave;

import dev.optweave.core.Lazy;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A module that the workspace offers. It is read when first used.
 *
 * @param id its file name, made unique
 * @param path null for a library that wasn't found
 */
public record ModuleEntry(
    String id, @Nullable Path path, Role role, @Nullable String neededBy, Lazy<CodeModule> module) {

  public enum Role {
    OPENED,
    /** Of a static archive that was opened. */
    MEMBER,
    /** Loaded by what was opened. */
    LIBRARY
  }
}
