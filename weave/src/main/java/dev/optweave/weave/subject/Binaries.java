package dev.optweave.weave.subject;

import dev.optweave.core.LoadedFile;
import dev.optweave.weave.ModuleEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modules of one subject. */
public interface Binaries {
  /** How a file that a recording names was, or was not, tied to one on this machine. */
  enum Match {
    BUILD_ID,
    /** Inferred: no build id was recorded, and the file has not changed since the recording. */
    AGE,
    /** No build id was recorded, and the user or a run folder vouches for the file. */
    GIVEN,
    MISSING,
    /** The file at that path is another build, and is not used. */
    DIFFERENT,
    /** Such as [vdso], or code that was generated at run time. */
    NO_FILE
  }

  /** The module is null unless the file was found and matches. */
  record Found(Match match, @Nullable ModuleEntry module) {}

  Binaries NONE =
      new Binaries() {
        @Override
        public List<ModuleEntry> main() {
          return List.of();
        }

        @Override
        public List<ModuleEntry> libraries() {
          return List.of();
        }
      };

  List<ModuleEntry> main();

  List<ModuleEntry> libraries();

  default Found find(LoadedFile file) {
    return new Found(Match.MISSING, null);
  }
}
