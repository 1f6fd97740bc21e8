package dev.optweave.capture.trial;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The file system with one file edited. The folders above that file are made anew and hold links to
 * all else, so that an #include finds the edited copy by the same relative path as the original.
 */
record Mirror(Path root, Edit edit) {
  /**
   * Also makes the folders above the source that is compiled, as ".." must not leave the mirror.
   */
  void create(Path compiled) throws IOException {
    Path source = inRealFolder(compiled);
    Files.createDirectories(of(folder(source)));
    Files.createDirectories(of(folder(edit.file())));
    Files.write(of(edit.file()), edit.edited());
    for (Path file : new Path[] {source, edit.file()}) {
      for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
        linkEntries(folder);
      }
    }
  }

  Path source(Path file) {
    return of(inRealFolder(file));
  }

  /** A compiler may record a folder by the links that led to it, and a command by others. */
  static Path inRealFolder(Path file) {
    Path whole = file.toAbsolutePath();
    return real(folder(whole)).resolve(String.valueOf(whole.getFileName()));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path.normalize();
    }
  }

  private Path of(Path path) {
    return root.resolve(Path.of("/").relativize(path));
  }

  /** Only a path that leads to the edited file is worth the detour. */
  Path searched(Path path) {
    return edit.file().startsWith(real(path)) ? of(real(path)) : path;
  }

  private void linkEntries(Path folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        // A precompiled header would stand in for the edited one.
        if (!Files.exists(of(entry), LinkOption.NOFOLLOW_LINKS)
            && !entry.toString().matches("(?s).*\\.[gp]ch")) {
          Files.createSymbolicLink(of(entry), entry);
        }
      }
    } catch (AccessDeniedException _) {
      // Folders such as /home may be passed through but not listed.
    }
  }

  private static Path folder(Path file) {
    return Objects.requireNonNull(file.getParent());
  }
}
