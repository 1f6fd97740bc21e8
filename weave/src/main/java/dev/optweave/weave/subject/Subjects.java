package dev.optweave.weave.subject;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.index.MeshIndex;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.profile.Unwinder;
import dev.optweave.profile.callgrind.CallgrindFiles;
import dev.optweave.profile.csv.RankTable;
import dev.optweave.profile.perf.PerfData;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.sampler.TimerSamples;
import dev.optweave.profile.tau.TauFiles;
import dev.optweave.trace.TraceFiles;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.probe.ProbeFolder;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.SampledRegisters;
import dev.optweave.weave.digest.DigestFolder;
import dev.optweave.weave.digest.DigestManifest;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.program.SourceProgram;
import dev.optweave.weave.trace.TracedRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of a workspace as they were when it read them. A reload replaces all of this. */
public final class Subjects {
  private final Warnings warnings = new Warnings();
  private final List<Subject> all = new CopyOnWriteArrayList<>();
  private final Set<String> ids = new HashSet<>();
  private final Modules modules;
  private final boolean readsAhead;

  public Subjects(List<Path> paths, Workspace.Options options, boolean readsAhead) {
    this.readsAhead = readsAhead;
    modules = new Modules(options, warnings);
    paths.forEach(
        path -> all.addAll(MeshIndex.recognises(path) ? openIndex(path) : List.of(open(path))));
    joinSources();
  }

  /**
   * Gives what has code the source folder named last before it, or else the first. Such a folder is
   * then no subject of its own.
   */
  private void joinSources() {
    Subject folder = all.stream().filter(Subject::isSource).findFirst().orElse(null);
    for (Subject subject : List.copyOf(all)) {
      if (subject.isSource()) {
        folder = subject;
      } else if (folder != null && !subject.modules().isEmpty()) {
        subject.readFrom(folder.source());
        all.remove(folder);
      } else if (subject.run() == null
          && Files.isDirectory(subject.path())
          && SourceProgram.recognises(subject.path())) {
        // A project's folder that also holds profiles.
        subject.readFrom(SourceProgram.of(subject.path(), warnings));
      }
    }
  }

  public List<Subject> all() {
    return all;
  }

  /** Opens a binary under a name of its own. */
  public Subject add(Path path, String name) {
    all.add(new Subject(Modules.unique(name, ids), path, new BuiltBinaries(path, modules), null));
    return all.getLast();
  }

  public Warnings warnings() {
    return warnings;
  }

  public List<String> changedFiles() {
    return modules.changedFiles();
  }

  /** Recognises a path by its content. What is nothing else is read, or refused, as a binary. */
  private Subject open(Path path) {
    String id = Modules.unique(fileName(path), ids);
    if (Run.isRun(path)) {
      return openRun(id, Run.open(path, warnings));
    } else if (DigestManifest.isIn(path)) {
      return openDigest(id, path);
    }
    BinaryFinder finder = new BinaryFinder(path, modules.options.binaries(), warnings);
    if (readProfile(path, finder, null) instanceof Profile profile) {
      return new Subject(
          id, path, new RecordedBinaries(busiestFirst(profile), finder, modules), profile);
    }
    if (TauFiles.recognises(path)) {
      RankValues values = TauFiles.read(path, warnings);
      return ofTau(id, path, values, finder);
    }
    if (TraceFiles.open(path) instanceof TraceReader reader) {
      modules.watch(path);
      Binaries none = new RecordedBinaries(List.of(), finder, modules);
      return new Subject(
          id, path, none, null, null, new TracedRun(path, () -> reader, none, warnings));
    }
    if (Mesh.recognises(path)) {
      Subject subject = withoutCode(id, path);
      subject.placeOn(Ensemble.ofMesh(path, warnings));
      return subject;
    } else if (RankTable.recognises(path)) {
      return withoutCode(id, path).withRanks(RankTable.read(path, warnings));
    } else if (PartFile.isNamed(path) && Files.exists(path)) {
      throw new InputException(
          path + ": is a part file; open its mesh or graph, or an .mpas index that lists both");
    }
    if (SourceProgram.recognises(path)) {
      return withoutCode(id, path).asSource(SourceProgram.of(path, warnings));
    } else if (Files.isDirectory(path)) {
      throw new InputException(
          path + ": is a folder without a run, a profile, a trace, or C, C++ or Fortran source");
    }
    return new Subject(id, path, new BuiltBinaries(path, modules), null);
  }

  /** The index itself, then what has values for the ranks of its members. */
  private List<Subject> openIndex(Path path) {
    Subject index = withoutCode(Modules.unique(fileName(path), ids), path);
    Ensemble ensemble = Ensemble.ofIndex(path, this::open, warnings);
    List<Subject> subjects = new ArrayList<>(List.of(index));
    ensemble.members().forEach(member -> subjects.addAll(member.subjects()));
    subjects.forEach(subject -> subject.placeOn(ensemble));
    return subjects.stream().distinct().toList();
  }

  private Subject ofTau(String id, Path path, RankValues values, BinaryFinder finder) {
    List<LoadedFile> program =
        TauFiles.program(values) instanceof String file
            ? List.of(new LoadedFile(file, null))
            : List.of();
    return new Subject(id, path, new RecordedBinaries(program, finder, modules), null)
        .withRanks(values);
  }

  /** If the run that it was made from is still there, the binaries are those that it keeps. */
  private Subject openDigest(String id, Path path) {
    DigestFolder digest = new DigestFolder(path, warnings);
    File source = new File(digest.manifest().source());
    BinaryFinder finder =
        source.isDirectory() && Run.isRun(source.toPath())
            ? new BinaryFinder(
                Run.open(source.toPath(), new Warnings()), modules.options.binaries(), warnings)
            : new BinaryFinder(path, modules.options.binaries(), warnings);
    if (digest.ranks() instanceof RankValues values) {
      return ofTau(id, path, values, finder);
    }
    List<LoadedFile> files =
        new ArrayList<>(
            digest.profile() instanceof Profile profile ? busiestFirst(profile) : List.of());
    files.addAll(digest.manifest().binaries());
    Binaries binaries = new RecordedBinaries(files, finder, modules);
    return new Subject(id, path, binaries, digest.profile(), null, digest.trace(binaries))
        .withDigestedRanks(digest.manifest().ranks());
  }

  private Subject withoutCode(String id, Path path) {
    BinaryFinder finder = new BinaryFinder(path, List.of(), warnings);
    return new Subject(id, path, new RecordedBinaries(List.of(), finder, modules), null);
  }

  private Subject openRun(String id, Run run) {
    run.doubts().forEach(doubt -> warnings.add("incomplete runs", run.folder() + ": " + doubt));
    BinaryFinder finder = new BinaryFinder(run, modules.options.binaries(), warnings);
    RunProfiles profiles =
        new RunProfiles(
            run, _ -> true, (file, registers) -> readProfile(file, finder, registers), warnings);
    List<LoadedFile> files =
        new ArrayList<>(profiles.merged == null ? List.of() : busiestFirst(profiles.merged));
    files.addAll(run.binaries());
    Binaries binaries = new RecordedBinaries(files, finder, modules);
    return new Subject(
        id, run.folder(), binaries, profiles.merged, profiles, traceOf(run, binaries));
  }

  private @Nullable TracedRun traceOf(Run run, Binaries binaries) {
    return run.traceFolder()
        .map(
            folder ->
                new TracedRun(
                    run.folder(),
                    () -> new ProbeFolder(folder).reader(run::originNanos),
                    binaries,
                    warnings))
        .orElse(null);
  }

  /** Reads the samples of a run, and nothing else of it. */
  public static @Nullable Profile profileOf(Run run, Warnings warnings) {
    return profileOf(run, _ -> true, warnings);
  }

  /** Likewise, but only those of some tasks. */
  public static @Nullable Profile profileOf(
      Run run, Predicate<Repeat.Task> tasks, Warnings warnings) {
    Subjects reader = new Subjects(List.of(), Workspace.Options.DEFAULT, false);
    BinaryFinder finder = new BinaryFinder(run, List.of(), warnings);
    Profile profile =
        new RunProfiles(run, tasks, (file, _) -> reader.readProfile(file, finder, null), warnings)
            .merged;
    warnings.addAll(reader.warnings);
    return profile;
  }

  /** Reads a profile that is no run; null if it is none. */
  public static @Nullable Profile profileOf(Path path, Warnings warnings) {
    Subjects reader = new Subjects(List.of(), Workspace.Options.DEFAULT, false);
    Profile profile = reader.readProfile(path, new BinaryFinder(path, List.of(), warnings), null);
    warnings.addAll(reader.warnings);
    return profile;
  }

  /** The binaries that a run keeps, without reading its samples. */
  public static Binaries binariesOf(Run run, Warnings warnings) {
    return new RecordedBinaries(
        run.binaries(),
        new BinaryFinder(run, List.of(), warnings),
        new Modules(Workspace.Options.DEFAULT, warnings));
  }

  private @Nullable Profile readProfile(
      Path path, BinaryFinder finder, SampledRegisters.@Nullable Series registers) {
    if (PerfData.isPerf(path)) {
      return PerfData.read(path, unwinder(finder, registers), warnings);
    } else if (TimerSamples.recognises(path)) {
      return TimerSamples.read(path, unwinder(finder, registers), warnings);
    }
    return CallgrindFiles.recognises(path) ? CallgrindFiles.read(path, warnings) : null;
  }

  private Unwinder unwinder(BinaryFinder finder, SampledRegisters.@Nullable Series registers) {
    Unwinder unwinder = new FileUnwinder(finder, registers, warnings);
    return readsAhead ? new ReadAhead(unwinder, finder, modules) : unwinder;
  }

  /** The files that frames lie in, by their number of samples. */
  private static List<LoadedFile> busiestFirst(Profile profile) {
    Frames frames = profile.frames();
    long[] samples = new long[frames.files().size() + 1];
    Stacks stacks = profile.stacks();
    for (int event = 0; event < profile.events().size(); event++) {
      for (int stack = 0; stack < stacks.size(); stack++) {
        samples[frames.file(stacks.frame(stack)) + 1] += profile.sums().samples(event, stack);
      }
    }
    return IntStream.range(0, frames.files().size())
        .boxed()
        .sorted(Comparator.comparingLong(file -> -samples[file + 1]))
        .map(frames.files()::get)
        .toList();
  }

  static String fileName(Path path) {
    return String.valueOf(path.toAbsolutePath().normalize().getFileName());
  }
}
