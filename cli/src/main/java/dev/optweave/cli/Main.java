package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Help;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.server.wire.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;

/** Runs one command, and turns whatever goes wrong into one line and an exit status. */
public final class Main {
  private static final int DONE = 0;
  private static final int BAD_INPUT = 2;
  private static final int OWN_FAULT = 70;
  private static final List<Subcommand> COMMANDS =
      List.of(
          new DemoCommand(),
          new OpenCommand(),
          new SummaryCommand(),
          new FunctionsCommand(),
          new LoopsCommand(),
          new HotCommand(),
          new TimelineCommand(),
          new RanksCommand(),
          new ExplainCommand(),
          new AdviseCommand(),
          new RemarksCommand(),
          new WhereCommand(),
          new AsmCommand(),
          new CodeCommand(),
          new BuildCommand(),
          new RecordCommand(),
          new ReportCommand(),
          new ExportCommand(),
          new SqlCommand(),
          new DiffCommand(),
          new PartitionCommand(),
          new NotesCommand(),
          new DoctorCommand());

  private Main() {}

  public static void main(String[] arguments) {
    // System.out would hide a closed pipe or a full disk.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    int status = run(new Terminal(System.in, out, System.err, System.getenv()), arguments);
    // System.exit first searches every jar for a logger, which takes 20 ms.
    if (status != DONE || !isLastThread()) {
      System.exit(status);
    }
  }

  /** Whether the JVM ends when this thread does. */
  private static boolean isLastThread() {
    Thread[] threads = new Thread[Thread.activeCount() + 1];
    int count = Thread.enumerate(threads);
    for (int i = 0; i < count; i++) {
      if (!threads[i].isDaemon() && !threads[i].equals(Thread.currentThread())) {
        return false;
      }
    }
    return count < threads.length;
  }

  static int run(Terminal terminal, String... words) {
    try {
      dispatch(words, terminal);
      terminal.flush();
      return DONE;
    } catch (Subcommand.Exit e) {
      return e.status;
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

  static List<Usage> usages() {
    return COMMANDS.stream().map(Subcommand::usage).toList();
  }

  static String version() {
    return String.valueOf(Main.class.getPackage().getImplementationVersion());
  }

  static void dispatch(String[] words, Terminal terminal) {
    List<Usage> usages = usages();
    Arguments arguments = new Arguments(usages, words);
    terminal.showStackTraces(arguments.has(Option.DEBUG));
    Usage usage = arguments.command();
    if (arguments.has(Option.VERSION)) {
      terminal.print("optweave " + version());
    } else if (usage == null) {
      terminal.print(Help.overview(usages));
    } else if (arguments.has(Option.HELP)) {
      terminal.print(Help.of(usage));
    } else {
      COMMANDS
          .get(usages.stream().map(Usage::name).toList().indexOf(usage.name()))
          .run(arguments, terminal);
    }
  }
}
