package dev.optweave.compiler.remarks;

import dev.optweave.core.Gzip;
import dev.optweave.core.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a file that a compiler wrote, gzipped or not, and names what keeps it from being read. */
public final class CompilerFile {

  public interface Reader<T> {
    T read(InputStream bytes) throws IOException;
  }

  private CompilerFile() {}

  /**
   * Gives a reader the file's bytes.
   *
   * @param item what the file is a series of, for the message if it ends before the first
   */
  public static <T> T read(Path path, String item, Reader<T> reader) {
    if (!Files.isRegularFile(path)) {
      throw new InputException(
          path + (Files.exists(path) ? ": not a regular file" : ": no such file"));
    }
    try (InputStream bytes = Gzip.open(path)) {
      return reader.read(bytes);
    } catch (EOFException e) {
      throw new InputException(path + ": cut off before its first " + item + "; rebuild", e);
    } catch (AccessDeniedException e) {
      throw new InputException(path + ": permission denied", e);
    } catch (IOException e) {
      throw new InputException(path + ": can't be read: " + e.getMessage(), e);
    }
  }
}
