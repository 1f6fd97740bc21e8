package dev.optweave.weave.subject;

import dev.optweave.capture.run.Processor;
import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Repeat.Task;
import dev.optweave.capture.run.Run;
import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.weave.cost.SampledRegisters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins the files of samples in a run, with each lane's rank and on the run's clock. */
final class RunProfiles {
  interface Reader {
    @Nullable Profile read(Path file, SampledRegisters.@Nullable Series registers);
  }

  private final Predicate<Task> wanted;
  private final Reader reader;
  private final Warnings warnings;
  private final Set<String> tools = new LinkedHashSet<>();
  private final Map<String, LoadedFile> identified = new HashMap<>();
  private @Nullable String architecture;

  final Run run;
  final SampledRegisters registers = new SampledRegisters();

  /** One for each repeat, or none if the run was not sampled. */
  final List<Profile> repeats;

  /** Of all repeats and the simulation. Null if the run has no samples at all. */
  final @Nullable Profile merged;

  RunProfiles(Run run, Predicate<Task> wanted, Reader reader, Warnings warnings) {
    this.run = run;
    this.wanted = wanted;
    this.reader = reader;
    this.warnings = warnings;
    List<Profile> parts = new ArrayList<>(run.repeats().stream().map(this::read).toList());
    repeats = tools.isEmpty() ? List.of() : List.copyOf(parts);
    if (run.simulation() instanceof Repeat simulation) {
      parts.add(read(simulation));
    }
    merged = tools.isEmpty() ? null : parts.size() == 1 ? parts.getFirst() : merge(parts);
  }

  private Profile read(Repeat repeat) {
    Map<String, Integer> ranks = new HashMap<>();
    repeat.tasks().forEach(task -> ranks.put(task.host() + " " + task.pid(), task.rank()));
    Profile.Builder all = new Profile.Builder();
    for (Repeat.Samples samples : repeat.samples()) {
      Task task = samples.task();
      // A process without a rank of its own, such as the child of a script, has its task's.
      UnaryOperator<Lane> placed =
          lane ->
              new Lane(
                  task.host(),
                  ranks.getOrDefault(task.host() + " " + lane.pid(), task.rank()),
                  lane.pid(),
                  lane.thread(),
                  lane.name());
      if (wanted.test(task) && read(samples.file()) instanceof Profile part) {
        tools.add(part.recording().tool());
        architecture = architecture != null ? architecture : part.recording().architecture();
        all.add(part, placed, this::identified, -run.originNanos(task.host()));
      }
    }
    return all.build(recording(), 0);
  }

  private @Nullable Profile read(Path file) {
    String problem = file + ": holds no samples that can be read";
    try {
      if (reader.read(file, registers.start()) instanceof Profile profile) {
        return profile;
      }
    } catch (InputException e) {
      problem = String.valueOf(e.getMessage());
    }
    warnings.add("skipped files of samples", problem + "; the rest of the run is shown");
    return null;
  }

  /** callgrind records no build ids. Without those of the repeats, each file would count as two. */
  private LoadedFile identified(LoadedFile file) {
    if (file.buildId() != null) {
      identified.put(file.path(), file);
    }
    return identified.getOrDefault(file.path(), file);
  }

  private Profile merge(List<Profile> parts) {
    Profile.Builder all = new Profile.Builder();
    parts.forEach(part -> all.add(part, UnaryOperator.identity(), UnaryOperator.identity(), 0));
    return all.build(recording(), 0);
  }

  private Recording recording() {
    return new Recording(
        String.join(" and ", tools),
        run.nodes().isEmpty() ? null : run.nodes().getFirst().host(),
        architecture,
        run.processor() instanceof Processor cpu && !cpu.model().isEmpty() ? cpu.model() : null,
        run.command().isEmpty() ? null : String.join(" ", run.command()));
  }
}
