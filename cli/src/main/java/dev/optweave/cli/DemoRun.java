package dev.optweave.cli;

import dev.optweave.capture.run.Run;
import dev.optweave.cli.demo.Demo;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.weave.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Records a variant of an example beside its program, unless that has been done. */
final class DemoRun {
  private DemoRun() {}

  /** The run folder, which is named after the variant, as its subject will be. */
  static Path of(Demo.Variant variant, Path program, Terminal terminal) {
    Path folder = program.resolveSibling("runs").resolve(variant.name());
    if (isCurrent(folder, program)) {
      return folder;
    }
    String name = "./" + program.getFileName();
    List<String> command = variant.run().stream().map(it -> it.replace("{program}", name)).toList();
    List<String> words = new ArrayList<>(List.of("record"));
    words.addAll(variant.recordOptions());
    words.add("--");
    words.addAll(command);
    terminal.say("running the example: optweave " + String.join(" ", words));
    Arguments arguments =
        new Arguments(List.of(new RecordCommand().usage()), words.toArray(String[]::new));

    Path log = program.resolveSibling("output.log");
    ProcessBuilder builder =
        BuildCommand.asUser(command, terminal)
            .directory(program.resolveSibling("").toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    for (String setting : variant.environment()) {
      String[] parts = setting.split("=", 2);
      builder.environment().put(parts[0], parts.length > 1 ? parts[1] : "");
    }
    int status =
        new Recordings(Workspace.Options.DEFAULT, true, terminal)
            .record(folder, RecordOptions.plan(arguments), builder);
    if (status != 0) {
      throw new InputException(
          "the example ended with status %d; its output is in %s".formatted(status, log));
    }
    return folder;
  }

  /** Any change to the example's description has its program built again. */
  private static boolean isCurrent(Path folder, Path program) {
    if (!Run.isRun(folder) || folder.toFile().lastModified() < program.toFile().lastModified()) {
      return false;
    }
    try {
      Run run = Run.open(folder, new Warnings());
      return run.state() == Run.State.FINISHED
          && run.repeats().stream().allMatch(it -> it.status() instanceof Integer s && s == 0);
    } catch (InputException _) {
      return false;
    }
  }
}
