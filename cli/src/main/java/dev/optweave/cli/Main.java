package dev.optweave.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code optweave} command. */
@Command(name = "optweave", mixinStandardHelpOptions = true)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Main()).execute(arguments));
  }
}
