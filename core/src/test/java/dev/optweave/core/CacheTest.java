package dev.optweave.core;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  @TempDir Path folder;
  private final AtomicInteger made = new AtomicInteger();

  @Test
  void anEntryIsMadeOnceForAllWhoUseTheFolder() {
    assertThat(get(new Cache(folder, 1000), "abc")).isEqualTo("abc");
    assertThat(get(new Cache(folder, 1000), "abc")).isEqualTo("abc");
    assertThat(made).hasValue(1);
  }

  @Test
  void aDamagedEntryIsMadeAgain() throws IOException {
    Cache cache = new Cache(folder, 1000);
    get(cache, "abc");
    Path entry = files().getFirst();
    byte[] bytes = Files.readAllBytes(entry);
    bytes[1] ^= 1;
    Files.write(entry, bytes);
    assertThat(get(cache, "abc")).isEqualTo("abc");
    Files.write(entry, new byte[0]);
    assertThat(get(cache, "abc")).isEqualTo("abc");
    assertThat(made).hasValue(3);
  }

  @Test
  void theLeastRecentlyUsedEntryGoesFirst() throws IOException {
    Cache cache = new Cache(folder, 250);
    String a = "a".repeat(100);
    String b = "b".repeat(100);
    get(cache, a);
    get(cache, b);
    for (Path file : files()) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(Files.readAllBytes(file)[0] * 1000L));
    }
    get(cache, a);
    get(cache, "c".repeat(100));
    get(cache, a);
    assertThat(made).hasValue(3);
    get(cache, b);
    assertThat(made).hasValue(4);
    assertThat(files()).hasSize(2);
    assertThat(get(cache, "d".repeat(251))).isNull();
  }

  @Test
  void ofOtherFilesOnlyAbandonedOnesAreDeleted() throws IOException {
    Files.setLastModifiedTime(Files.createFile(folder.resolve("old.part")), FileTime.fromMillis(0));
    Path busy = Files.createFile(folder.resolve("new.part"));
    Path foreign = Files.write(folder.resolve("notes"), new byte[500]);
    get(new Cache(folder, 10), "abc");
    assertThat(files()).hasSize(3).contains(busy, foreign);
  }

  @Test
  void aFolderThatCannotBeWrittenGivesNothingAndKeepsNothing() throws IOException {
    assertThat(
            new Cache(folder, 1000)
                .get(
                    "key",
                    3,
                    _ -> {
                      throw new IOException("No space left on device");
                    }))
        .isNull();
    assertThat(files()).isEmpty();
    assertThat(get(new Cache(Files.createFile(folder.resolve("file")), 1000), "abc")).isNull();
  }

  @Test
  void writersThatEvictOneAnotherNeverSeeWrongBytes() throws IOException {
    Parallel.forEach(
        200,
        i -> {
          String text = Integer.toString(i % 7).repeat(100);
          assertThat(get(new Cache(folder, 350), text)).isEqualTo(text);
        });
    assertThat(files()).hasSizeLessThanOrEqualTo(3);
  }

  private @Nullable String get(Cache cache, String text) {
    MemorySegment bytes =
        cache.get(
            text,
            text.length(),
            sink -> {
              made.incrementAndGet();
              sink.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
            });
    return bytes == null ? null : new String(bytes.toArray(JAVA_BYTE), UTF_8);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
