package dev.optweave.cli;

import java.time.Duration;
import java.util.function.Consumer;

/** Tells of long work every few seconds, and so says nothing of short work. */
final class SlowProgress implements Consumer<String> {
  private static final long PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

  private final Terminal terminal;
  private long last = System.nanoTime();

  SlowProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void accept(String stage) {
    if (System.nanoTime() - last >= PAUSE_NANOS) {
      last = System.nanoTime();
      terminal.say(Character.toLowerCase(stage.charAt(0)) + stage.substring(1));
    }
  }
}
