package dev.optweave.tables;

import static java.util.stream.Collectors.joining;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * A DuckDB in this process, for one thread. It reads and writes local files, and can't reach the
 * network or load an extension. The first one takes about a second to open.
 */
public final class Database implements AutoCloseable {
  /** Makes a value of the row at which a result stands. */
  public interface RowReader<R> {
    R read(ResultSet row) throws SQLException;
  }

  /** Takes the row at which a result stands. */
  public interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  private static final long LEAST_MEMORY_MIB = 256;

  private final DuckDBConnection connection;
  private final @Nullable Path scratch;

  private Database(DuckDBConnection connection, @Nullable Path scratch) {
    this.connection = connection;
    this.scratch = scratch;
  }

  /** One that takes a third as much memory as the heap may, and then $TMPDIR. */
  public static Database open() {
    Runtime runtime = Runtime.getRuntime();
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    // INSTALL makes this folder before it downloads anything, and so fails.
    settings.setProperty("extension_directory", "/dev/null/extensions");
    settings.setProperty("threads", String.valueOf(runtime.availableProcessors()));
    settings.setProperty(
        "memory_limit", Math.max(LEAST_MEMORY_MIB, (runtime.maxMemory() >> 20) / 3) + "MiB");
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    Database database = new Database(connect(settings), makeScratch());
    String spill = database.scratch == null ? "" : database.scratch.resolve("spill").toString();
    database.execute(
        """
        SET temp_directory = %s;
        SET allowed_directories = ['/'];
        SET enable_external_access = false;
        SET lock_configuration = true
        """
            .formatted(literal(spill)));
    return database;
  }

  /** Text as an SQL string. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** What a FROM clause says for the Parquet files of a folder, whatever that is called. */
  public static String parquetFilesIn(Path folder) {
    return readParquet(Stream.of(unglobbed(folder) + "/*.parquet"));
  }

  /** The same for some files. */
  public static String parquetFiles(List<Path> files) {
    return readParquet(files.stream().map(Database::unglobbed));
  }

  /** Makes an empty table, in place of any of that name. */
  public <R> void create(String table, List<Column<R>> columns) {
    execute(
        columns.stream()
            .map(it -> it.name() + " " + it.type())
            .collect(joining(", ", "CREATE OR REPLACE TABLE " + table + " (", ")")));
  }

  public <R> Loader<R> load(String table, List<Column<R>> columns) {
    try {
      return new Loader<>(connection.createAppender(table), columns);
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  /** Refuses a query that is malformed or names what isn't there, and doesn't run its last part. */
  public void check(String sql) {
    try {
      connection.prepareStatement(sql).close();
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  /** Runs statements of any kind, and gives the rows of the last. */
  public Result query(String sql) {
    try {
      return new Result(connection.createStatement(), sql);
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  public void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  /** Visits the rows of a query as they come. */
  public void forEach(String sql, RowVisitor visitor) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        visitor.visit(rows);
      }
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  public <R> List<R> list(String sql, RowReader<R> reader) {
    List<R> rows = new ArrayList<>();
    forEach(sql, row -> rows.add(reader.read(row)));
    return rows;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new SqlException(e);
    } finally {
      if (scratch != null) {
        scratch.toFile().delete(); // DuckDB has removed what it spilled.
      }
    }
  }

  private static String unglobbed(Path path) {
    return path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
  }

  private static String readParquet(Stream<String> patterns) {
    return patterns
        .map(Database::literal)
        .collect(joining(", ", "read_parquet([", "], hive_partitioning = false)"));
  }

  private static DuckDBConnection connect(Properties settings) {
    try {
      return new DuckDBDriver().connect("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class);
    } catch (SQLException e) {
      throw new SqlException(e);
    } catch (LinkageError e) {
      throw new InputException(
          System.getProperty("java.io.tmpdir")
              + ": DuckDB can't be unpacked and run there; name a folder with 100 MB of room that"
              + " allows programs, as in OPTWEAVE_JAVA_FLAGS=-Djava.io.tmpdir=DIR",
          e);
    }
  }

  /** A folder that other users can't read; null if there is no place for one. */
  private static @Nullable Path makeScratch() {
    String chosen = System.getenv().getOrDefault("TMPDIR", "");
    try {
      return Files.createTempDirectory(
          Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen), "optweave-");
    } catch (IOException _) {
      return null; // Work that fits the memory needs none.
    }
  }
}
