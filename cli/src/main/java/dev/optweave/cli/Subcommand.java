package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Usage;

/** One of the commands. It fails by throwing. */
interface Subcommand {
  /** Ends a command with the status of a program that it ran for the user. */
  final class Exit extends RuntimeException {
    final int status;

    Exit(int status) {
      this.status = status;
    }
  }

  Usage usage();

  void run(Arguments arguments, Terminal terminal);
}
