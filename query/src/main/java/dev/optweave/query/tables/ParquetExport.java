package dev.optweave.query.tables;

import dev.optweave.core.InputException;
import dev.optweave.tables.Database;
import dev.optweave.tables.ParquetWriter;
import dev.optweave.tables.SqlException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Writes a file for each table, even an empty one, so that a folder never mixes two exports. None
 * gets its name until all are whole.
 */
public final class ParquetExport {
  private static final int BATCH_ROWS = 1 << 19;

  private ParquetExport() {}

  /** Gives the number of rows in each file. */
  public static Map<String, Long> write(Facts facts, Path folder) {
    try {
      Path drafts = Files.createTempDirectory(Files.createDirectories(folder), ".optweave-");
      drafts.toFile().deleteOnExit(); // As do its files, for an export that is interrupted.
      try {
        return write(facts, drafts, folder);
      } finally {
        for (FactTable<?> table : Schema.TABLES) {
          Files.deleteIfExists(drafts.resolve(table.fileName()));
        }
        Files.delete(drafts);
      }
    } catch (FileAlreadyExistsException e) {
      throw new InputException(folder + ": is a file; name a folder for the tables", e);
    } catch (AccessDeniedException e) {
      throw new InputException(folder + ": can't be written: permission denied", e);
    } catch (IOException | SqlException e) {
      String reason = e instanceof FileSystemException f ? f.getReason() : e.getMessage();
      throw new InputException(folder + ": can't be written: " + reason, e);
    }
  }

  /** Whether a path is a folder that {@link #write} has filled. */
  public static boolean isExport(Path path) {
    return Files.isRegularFile(path.resolve(CodeTables.MODULES.fileName()));
  }

  private static Map<String, Long> write(Facts facts, Path drafts, Path folder) throws IOException {
    Map<String, Long> counts = new LinkedHashMap<>();
    try (Database database = Database.open()) {
      for (FactTable<?> table : Schema.TABLES) {
        counts.put(
            table.fileName(), write(database, facts, table, drafts.resolve(table.fileName())));
      }
    }
    for (FactTable<?> table : Schema.TABLES) {
      Files.move(
          drafts.resolve(table.fileName()),
          folder.resolve(table.fileName()),
          StandardCopyOption.ATOMIC_MOVE);
    }
    return counts;
  }

  private static <R> long write(Database database, Facts facts, FactTable<R> table, Path file)
      throws IOException {
    file.toFile().deleteOnExit();
    try (ParquetWriter<R> writer =
        new ParquetWriter<>(database, table.columns(), file, BATCH_ROWS)) {
      table.rows().accept(facts, writer);
      return writer.finish("optweave_schema: '" + Schema.VERSION + "'");
    }
  }
}
