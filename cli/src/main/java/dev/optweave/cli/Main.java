package dev.optweave.cli;

import dev.optweave.server.wire.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and turns whatever goes wrong into one line and an exit status. */
public final class Main {
  static final int DONE = 0;
  static final int BAD_INPUT = 2;
  static final int OWN_FAULT = 70;

  private Main() {}

  public static void main(String[] arguments) {
    // System.out would hide a closed pipe or a full disk.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    System.exit(run(new Terminal(System.in, out, System.err, System.getenv()), arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    Optweave root = new Optweave();
    try {
      ParseResult parsed = root.parser(arguments).parseArgs(arguments);
      terminal.showStackTraces(root.debug);
      dispatch(parsed, terminal);
      terminal.flush();
      return DONE;
    } catch (ParameterException e) {
      terminal.say(usageError(e));
      return BAD_INPUT;
    } catch (Terminal.Closed e) {
      if (e.isBrokenPipe()) {
        return DONE;
      }
      terminal.say("can't write the output: " + e.getMessage());
      return BAD_INPUT;
    } catch (RuntimeException | Error e) {
      terminal.report(e);
      return Failure.of(e).cause() == Failure.Cause.OWN_FAULT ? OWN_FAULT : BAD_INPUT;
    }
  }

  private static void dispatch(ParseResult parsed, Terminal terminal) {
    List<CommandLine> named = parsed.asCommandLineList();
    CommandLine last = named.getLast();
    if (parsed.isVersionHelpRequested()) {
      terminal.print("optweave " + Main.class.getPackage().getImplementationVersion());
    } else if (named.stream().noneMatch(CommandLine::isUsageHelpRequested)
        && last.getCommand() instanceof Subcommand command) {
      command.run(terminal);
    } else {
      terminal.print(last.getUsageMessage(Ansi.OFF).stripTrailing());
    }
  }

  private static String usageError(ParameterException error) {
    String message = String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
    if (error instanceof UnmatchedArgumentException unmatched) {
      if (error.getCommandLine().getParent() == null && !unmatched.isUnknownOption()) {
        message = "there is no command '" + unmatched.getUnmatched().getFirst() + "'";
      }
      if (!unmatched.getSuggestions().isEmpty()) {
        message += " (did you mean " + unmatched.getSuggestions().getFirst() + "?)";
      }
    }
    return message + "; see " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help";
  }
}
