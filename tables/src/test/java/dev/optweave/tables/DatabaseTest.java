package dev.optweave.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  @AutoClose private final Database database = Database.open();
  @TempDir Path folder;

  @Test
  void readsParquetFromAFolderWithAnOddName() throws IOException {
    Path odd = Files.createDirectory(folder.resolve("it's [a]*=b"));
    Path file = odd.resolve("part.parquet");
    database.execute("COPY (FROM range(3)) TO " + Database.literal(file.toString()));
    assertThat(database.list("FROM " + Database.parquetFilesIn(odd), row -> row.getLong(1)))
        .containsExactly(0L, 1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 4, 11})
  void batchesBecomeOneFileWithItsRowsInOrder(int count) throws IOException {
    Columns<Integer> columns =
        new Columns<Integer>()
            .integer("n", "", it -> it)
            .text("odd", "", it -> it % 2 == 0 ? null : "é" + it);
    try (ParquetWriter<Integer> writer =
        new ParquetWriter<>(database, columns.list(), folder.resolve("t.parquet"), 4)) {
      IntStream.range(0, count).boxed().forEach(writer);
      assertThat(writer.finish("version: '1'")).isEqualTo(count);
    }
    assertThat(folder.toFile().list()).containsExactly("t.parquet");
    assertThat(
            database.list(
                "FROM " + Database.parquetFilesIn(folder), row -> row.getInt(1) + row.getString(2)))
        .isEqualTo(
            IntStream.range(0, count)
                .mapToObj(it -> it + (it % 2 == 0 ? "null" : "é" + it))
                .toList());
  }

  @Test
  void fetchesNoExtensionAndCannotBeToldTo() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer repository =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    repository.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.sendResponseHeaders(404, -1);
        });
    repository.start();
    try {
      String url = "http://127.0.0.1:" + repository.getAddress().getPort();
      assertThatThrownBy(() -> database.execute("INSTALL httpfs FROM '" + url + "'"))
          .hasMessageContaining("installs no extensions");
      assertThat(requests).hasValue(0);
    } finally {
      repository.stop(0);
    }
    assertThatThrownBy(() -> database.execute("SET autoinstall_known_extensions = true"))
        .hasMessageContaining("locked");
  }

  @Test
  void anErrorIsOneLineThatSaysWhere() {
    assertThatThrownBy(() -> database.execute("SELECT 1,\n  nothing + 1 FROM range(3)"))
        .isInstanceOf(SqlException.class)
        .hasMessageStartingWith("Binder Error")
        .hasMessageEndingWith("(line 2, at: nothing + 1 FROM range(3))")
        .hasMessageNotContaining("\n");
  }
}
