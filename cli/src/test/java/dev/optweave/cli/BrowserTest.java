package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserTest {
  private static final String URL = "http://127.0.0.1:4321/?token=secret";

  private static String start(Map<String, String> environment) throws InterruptedException {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, environment);
    new Browser(terminal, URL, 4321).start();
    return err.toString(UTF_8);
  }

  @Test
  void theTokenTravelsInAPrivateFile(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder);
    Path browser = shell.write("browser", "printf %s \"$*\" >\"$0.arguments\"");
    assertThat(start(Map.of("BROWSER", "no-such-browser:sh " + browser))).isEmpty();

    String arguments = Files.readString(shell.path("browser.arguments"));
    assertThat(arguments).doesNotContain("secret");
    Path redirect = Path.of(URI.create(arguments));
    assertThat(redirect).content().contains("url=" + URL);
    assertThat(Files.getPosixFilePermissions(redirect))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void withoutADisplayItExplainsTheTunnel() throws InterruptedException {
    assertThat(start(Map.of())).contains("ssh -L 4321:127.0.0.1:4321");
  }

  @Test
  void aBrowserThatFailsIsReported() throws InterruptedException {
    assertThat(start(Map.of("BROWSER", "false"))).contains("open the address yourself");
  }
}
