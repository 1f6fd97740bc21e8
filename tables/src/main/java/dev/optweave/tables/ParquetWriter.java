package dev.optweave.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes any number of rows to a Parquet file, with few in memory. Such a file can't be appended
 * to, so each batch goes to a file of its own beside it, and these are joined at the end.
 */
public final class ParquetWriter<R> implements Consumer<R>, AutoCloseable {
  private static final String BATCH = "parquet_batch";

  private final Database database;
  private final Path file;
  private final int batchRows;
  private final List<Column<R>> columns;
  private final List<Path> parts = new ArrayList<>();
  private Loader<R> loader;
  private long rows;

  public ParquetWriter(Database database, List<Column<R>> columns, Path file, int batchRows) {
    this.database = database;
    this.file = file.toAbsolutePath();
    this.batchRows = batchRows;
    this.columns = columns;
    loader = startBatch();
  }

  @Override
  public void accept(R row) {
    loader.accept(row);
    if (++rows % batchRows == 0) {
      loader.close();
      writePart();
      loader = startBatch();
    }
  }

  /**
   * Completes the file, and gives the number of its rows.
   *
   * @param metadata for its footer, as the fields of an SQL struct
   */
  public long finish(String metadata) {
    loader.close();
    String source = BATCH;
    if (!parts.isEmpty()) {
      writePart();
      source = Database.parquetFiles(parts);
    }
    copy(source, file, "COMPRESSION zstd, KV_METADATA {" + metadata + "}");
    return rows;
  }

  @Override
  public void close() throws IOException {
    loader.close();
    for (Path part : parts) {
      Files.deleteIfExists(part);
    }
  }

  private Loader<R> startBatch() {
    database.create(BATCH, columns);
    return database.load(BATCH, columns);
  }

  private void writePart() {
    parts.add(file.resolveSibling(file.getFileName() + "." + parts.size()));
    parts.getLast().toFile().deleteOnExit();
    copy(BATCH, parts.getLast(), "COMPRESSION snappy");
  }

  private void copy(String source, Path to, String options) {
    database.execute(
        "COPY (FROM %s) TO %s (FORMAT parquet, %s)"
            .formatted(source, Database.literal(to.toString()), options));
  }
}
