package dev.optweave.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Opens the explorer in the user's browser. Every user can read a process's arguments, so the
 * browser is given a private file that leads on to the address with the token.
 */
final class Browser {
  private static final List<String> USUAL =
      List.of("xdg-open", "sensible-browser", "firefox", "chromium", "google-chrome");
  private static final int SECONDS_TO_FAIL = 5;

  private final Terminal terminal;
  private final String url;
  private final int port;

  Browser(Terminal terminal, String url, int port) {
    this.terminal = terminal;
    this.url = url;
    this.port = port;
  }

  void start() throws InterruptedException {
    List<String> commands = commands(terminal.environment());
    if (commands.isEmpty()) {
      terminal.say(
          ("there is no display here; on your own computer run `ssh -L %d:127.0.0.1:%d THIS-HOST`"
                  + " and open the address there")
              .formatted(port, port));
      return;
    }
    try {
      String redirect = writeRedirect().toUri().toString();
      for (String command : commands) {
        if (launch(command, redirect)) {
          return;
        }
      }
      terminal.say("no browser would start; open the address yourself, or name one in $BROWSER");
    } catch (IOException e) {
      terminal.say("can't write " + e.getMessage() + " for the browser; open the address yourself");
    }
  }

  private static List<String> commands(Map<String, String> environment) {
    String chosen = environment.getOrDefault("BROWSER", "");
    if (!chosen.isBlank()) {
      return List.of(chosen.split(":", -1));
    }
    String displays =
        environment.getOrDefault("DISPLAY", "") + environment.getOrDefault("WAYLAND_DISPLAY", "");
    return displays.isEmpty() ? List.of() : USUAL;
  }

  private Path writeRedirect() throws IOException {
    // Ubuntu's browsers are snaps, which see neither the system's /tmp nor hidden folders.
    Path snaps = Path.of(terminal.environment().getOrDefault("HOME", "/"), "snap");
    Path folder =
        Files.isDirectory(snaps)
            ? snaps.resolve("..").normalize()
            : Path.of(System.getProperty("java.io.tmpdir"));
    Path file =
        Files.createTempFile(
            folder,
            "optweave-",
            ".html",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    file.toFile().deleteOnExit();
    return Files.writeString(
        file,
        """
        <!doctype html>
        <meta charset="utf-8">
        <meta http-equiv="refresh" content="0;url=%1$s">
        <title>Optweave</title>
        <a href="%1$s">Open Optweave</a>
        """
            .formatted(url));
  }

  private static boolean launch(String command, String target) throws InterruptedException {
    List<String> words = new ArrayList<>(List.of(command.strip().split("\\s+")));
    if (!command.contains("%s")) {
      words.add("%s");
    }
    words.replaceAll(word -> word.replace("%s", target));
    // In a session of its own, the browser outlives the Ctrl-C that ends the server.
    words.addAll(0, List.of("setsid", "--wait"));
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectErrorStream(true);
    builder.environment().remove("LC_ALL"); // The launcher's, which would set the language.
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      return !process.waitFor(SECONDS_TO_FAIL, SECONDS) || process.exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
