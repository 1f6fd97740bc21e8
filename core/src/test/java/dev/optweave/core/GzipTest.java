package dev.optweave.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GzipTest {
  @TempDir Path folder;

  private long unpacked(String name) throws IOException {
    try (InputStream in = Gzip.open(folder.resolve(name))) {
      return in.transferTo(OutputStream.nullOutputStream());
    }
  }

  @Test
  void aLargeFileOfManyMembersIsReadWhole() throws IOException {
    new Shell(folder).run("seq 200000 >plain; gzip -k plain; cat $(yes plain.gz | head -40) >many");
    assertThat(unpacked("plain")).isEqualTo(Files.size(folder.resolve("plain")));
    assertThat(unpacked("many")).isEqualTo(40 * unpacked("plain"));
  }

  @Test
  void aBombOf20GigabytesIsRefusedNearItsStart() throws IOException {
    new Shell(folder).run("head -c 10000000 /dev/zero | gzip >z; cat $(yes z | head -2000) >bomb");
    assertThat(unpacked("z")).isEqualTo(10_000_000);
    try (InputStream in = Gzip.open(folder.resolve("bomb"))) {
      assertThatThrownBy(() -> in.skipNBytes(100_000_000))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("bomb: decompresses to more than 500 times");
    }
  }
}
