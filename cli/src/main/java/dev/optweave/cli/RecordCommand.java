package dev.optweave.cli;

import dev.optweave.capture.record.Plan;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.run.Sampler;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.List;

final class RecordCommand implements Subcommand {

  @Override
  public Usage usage() {
    return new Usage(
            "record",
            "[COMMAND...]",
            RecordOptions.ALL,
            """
        Run a program, and record where its time goes.
        Put -- before the command; its input, output and exit status pass through. perf
        takes the samples, or a timer of ours where perf is missing or forbidden. After
        mpirun, mpiexec or srun, each rank is recorded on its own node. The folder keeps
        the binaries, compiler records and sources, so it opens anywhere and at any time.

        optweave record -o run -- ./app input.dat
        optweave record -o run --repeat 5 --simulate -- ./app
        optweave record -o run -- mpirun -n 4 ./app
        optweave record -o run --trace -- mpirun -n 4 ./app
        optweave record -o run --prepare -- ./app    on the login node, then
        srun run/wrap ./app                          in the job, then
        optweave record -o run --finish
        """)
        .with(TraceOptions.ALL.toArray(Option[]::new))
        .with(Option.OUTPUT, Option.OVERWRITE, Option.PREPARE, Option.FINISH)
        .with(Option.SOURCE_MAP, Option.SOURCE_ROOT, Option.DEBUG_DIR, Option.RECORDS)
        .choosing(Option.SAMPLER, Sampler.values());
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> command = arguments.operands();
    if (!(arguments.value(Option.OUTPUT) instanceof String output) || output.isEmpty()) {
      throw arguments.error("record needs a folder, as in: optweave record -o run -- ./app");
    }
    Path folder = Path.of(output);
    Plan plan = RecordOptions.plan(arguments);
    Recordings recordings =
        new Recordings(Inputs.options(arguments, null), arguments.has(Option.OVERWRITE), terminal);
    if (arguments.has(Option.FINISH)) {
      if (!command.isEmpty() || arguments.has(Option.PREPARE)) {
        throw arguments.error("--finish takes no command, and no --prepare");
      } else if (!Run.isRun(folder)) {
        throw new InputException(folder + ": is not a run; make one with --prepare");
      }
      recordings.finish(folder);
    } else if (arguments.has(Option.PREPARE)) {
      if (arguments.has(Option.REPEAT)) {
        throw arguments.error("a prepared run is repeated by its job, which sets $OPTWEAVE_REPEAT");
      }
      recordings.prepare(folder, plan, BuildCommand.asUser(command, terminal));
    } else if (command.isEmpty()) {
      throw arguments.error("record needs a command, as in: optweave record -o run -- ./app");
    } else {
      int status =
          recordings.record(folder, plan, BuildCommand.asUser(command, terminal).inheritIO());
      if (status != 0) {
        throw new Exit(status);
      }
    }
    if (!arguments.has(Option.PREPARE)) {
      terminal.say("next: optweave open " + BuildSummary.asTyped(folder));
    }
  }
}
