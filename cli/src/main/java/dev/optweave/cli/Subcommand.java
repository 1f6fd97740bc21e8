package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Usage;

/** One of the commands. It fails by throwing. */
interface Subcommand {
  Usage usage();

  void run(Arguments arguments, Terminal terminal);
}
