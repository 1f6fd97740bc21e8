package dev.optweave.cli;

/** One of the commands, whose fields picocli has filled. It fails by throwing. */
interface Subcommand {
  void run(Terminal terminal);
}
