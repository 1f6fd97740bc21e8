package dev.optweave.cli;

/** Runs the usual commands in one JVM, which records what the start-up cache should hold. */
public final class Training {
  private Training() {}

  public static void main(String[] arguments) {
    Main.main(new String[] {"--help"});
  }
}
