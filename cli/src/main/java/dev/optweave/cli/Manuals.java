package dev.optweave.cli;

import dev.optweave.cli.demo.Demo;
import dev.optweave.cli.usage.Completions;
import dev.optweave.cli.usage.ManPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes the man page and the shells' completions into a folder laid out as /usr/share is. */
public final class Manuals {
  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    write(Path.of(arguments[0]), Demo.bundled().stream().map(Demo::name).toList());
  }

  static void write(Path share, List<String> demos) throws IOException {
    Completions completions = new Completions(Main.usages(), Map.of("demo", demos));
    write(share, "man/man1/optweave.1", ManPage.of(Main.usages(), Main.version()));
    write(share, "bash-completion/completions/optweave", completions.bash());
    write(share, "zsh/site-functions/_optweave", completions.zsh());
    write(share, "fish/vendor_completions.d/optweave.fish", completions.fish());
  }

  private static void write(Path share, String name, String text) throws IOException {
    Path file = share.resolve(name);
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, text);
  }
}
