package dev.optweave.weave.subject;

import dev.optweave.capture.run.Run;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.source.clang.MissingLibClang;
import dev.optweave.source.model.SourceModel;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Ledger;
import dev.optweave.weave.cost.SampledRegisters;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.program.BinaryProgram;
import dev.optweave.weave.program.ProgramReading;
import dev.optweave.weave.program.SourceProgram;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.ranks.MeasuredRanks;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that was opened: a build, what was recorded of a run, or a source folder. */
public final class Subject {
  private final String id;
  private final Path path;
  private final Binaries binaries;
  private final @Nullable Profile profile;
  private final @Nullable RunProfiles run;
  private final @Nullable TracedRun trace;
  private final Lazy<Ledger> ledger = new Lazy<>(() -> new Ledger(requireProfile(), binaries()));
  private final Lazy<RankValues> measuredRanks =
      new Lazy<>(() -> MeasuredRanks.of(this, null, new Warnings()));
  private final ProgramReading program = new ProgramReading(this::readProgram);
  private final Lazy<WholeProgram> binaryProgram = new Lazy<>(() -> BinaryProgram.of(code()));
  private final Lazy<Optional<SourceProgram>> knownSource = new Lazy<>(this::findSource);
  private @Nullable SourceProgram source;
  private boolean isSource;
  private @Nullable RankValues readRanks;
  private int digestedRanks;
  private @Nullable Ensemble mesh;
  private volatile @Nullable String programNotice;

  Subject(String id, Path path, Binaries binaries, @Nullable Profile profile) {
    this(id, path, binaries, profile, null, null);
  }

  Subject(
      String id,
      Path path,
      Binaries binaries,
      @Nullable Profile profile,
      @Nullable RunProfiles run,
      @Nullable TracedRun trace) {
    this.trace = trace;
    this.run = run;
    this.id = id;
    this.path = path;
    this.binaries = binaries;
    this.profile = profile;
  }

  /** Its file name, made unique. */
  public String id() {
    return id;
  }

  public Path path() {
    return path;
  }

  /** The program, or the members of an archive. None if a recording's binaries are all missing. */
  public List<ModuleEntry> modules() {
    return binaries.main();
  }

  /** Its modules, then its libraries. */
  public List<ModuleEntry> entries() {
    return Stream.concat(modules().stream(), binaries.libraries().stream()).toList();
  }

  public Binaries binaries() {
    return binaries;
  }

  /** Whether it has a {@link #program}. It analyses nothing. */
  public boolean hasProgram() {
    return source != null || !modules().isEmpty();
  }

  /** Its whole program, which it must have. The first call parses or analyses all of it. */
  public WholeProgram program() {
    return program.await();
  }

  /** Has its program read in the background, and says how far that is: null once it is done. */
  public @Nullable String programStage() {
    return program.stage();
  }

  /** From now on tells of each stage in the reading of its program. */
  public void watchProgram(Consumer<String> stages) {
    program.watch(stages);
  }

  /** Its program as its machine code shows it, even if its sources are at hand. */
  public WholeProgram binaryProgram() {
    if (modules().isEmpty()) {
      throw new InputException(path + ": holds no machine code; give a binary or a run");
    }
    return binaryProgram.get();
  }

  /** The syntax of its source. It parses what has changed, and analyses nothing. */
  public SourceModel sourceModel() {
    if (!(knownSource.get().orElse(null) instanceof SourceProgram sources)) {
      throw new InputException(
          path + ": has no source model; give its source folder, or build it with optweave build");
    }
    return sources.model(program::reach);
  }

  /** Whether it is a source folder or a saved model, and nothing else. */
  public boolean isSource() {
    return isSource;
  }

  /** Only before the workspace offers it. */
  Subject asSource(SourceProgram sources) {
    isSource = true;
    source = sources;
    return this;
  }

  /** Only before the workspace offers it. */
  void readFrom(@Nullable SourceProgram sources) {
    source = sources;
  }

  @Nullable SourceProgram source() {
    return source;
  }

  /** Why its {@link #program} was read from the binary though its sources are here, if it was. */
  public @Nullable String programNotice() {
    return programNotice;
  }

  private WholeProgram readProgram(Consumer<String> stage) {
    if (!hasProgram()) {
      throw new InputException(path + ": holds no code; give a source folder, a binary or a run");
    }
    SourceProgram sources = knownSource.get().orElse(null);
    try {
      if (sources != null) {
        return sources.joinedTo(this::code, stage);
      }
    } catch (MissingLibClang e) {
      if (modules().isEmpty()) {
        throw e;
      }
      String notice = e.getMessage() + "; until then the program is read from the binary";
      programNotice = notice;
      code().getFirst().warnings().add("missing programs", notice);
    }
    stage.accept("Reading code and debug information");
    return binaryProgram();
  }

  private Optional<SourceProgram> findSource() {
    return Optional.ofNullable(
        source == null && modules().size() == 1
            ? SourceProgram.keptFor(code().getFirst())
            : source);
  }

  private List<CodeModule> code() {
    return modules().stream().map(entry -> entry.module().get()).toList();
  }

  /** The run folder, if that is what was opened. */
  public @Nullable Run run() {
    return run == null ? null : run.run;
  }

  /** Empty unless it is a run whose samples have stacks to unwind. */
  public SampledRegisters registers() {
    return run == null ? new SampledRegisters() : run.registers;
  }

  /** One for each of the run's repeats, in their order. None if it is no run, or wasn't sampled. */
  public List<Profile> repeatProfiles() {
    return run == null ? List.of() : run.repeats;
  }

  /** Of a run, that of all its repeats and its simulation together. */
  public @Nullable Profile profile() {
    return profile;
  }

  /** Of its profile, which it must have. */
  public Costs costs(Scope scope) {
    return ledger.get().costs(scope);
  }

  public @Nullable TracedRun trace() {
    return trace;
  }

  public TracedRun requireTrace() {
    if (trace == null) {
      throw new InputException(path + ": holds no trace; make one with optweave record --trace");
    }
    return trace;
  }

  /** The mesh that it is, or on which an index places its ranks. */
  public @Nullable Ensemble mesh() {
    return mesh;
  }

  /** Whether it is a mesh or an index itself, and not a run that lies on one. */
  public boolean isMesh() {
    return mesh != null && mesh.path().equals(path);
  }

  public Ensemble requireMesh() {
    if (mesh == null) {
      throw new InputException(path + ": is no mesh, METIS graph or .mpas index");
    }
    return mesh;
  }

  /** Only before the workspace offers it. */
  void placeOn(Ensemble ensemble) {
    mesh = ensemble;
  }

  /** How many ranks it has values for, with the missing ones; perhaps 0. It analyses nothing. */
  public int rankCount() {
    return readRanks != null
        ? readRanks.size()
        : Math.max(digestedRanks, MeasuredRanks.count(this));
  }

  /** Its values per rank, which for a trace takes reading it. Null if it has no ranks. */
  public @Nullable RankValues ranks() {
    return readRanks != null || rankCount() == 0 ? readRanks : measuredRanks.get();
  }

  public RankValues requireRanks() {
    if (ranks() instanceof RankValues values) {
      return values;
    }
    throw new InputException(
        path
            + ": has no ranks; give a run or trace of an MPI program, a TAU profile or a CSV table");
  }

  /** Only before the workspace offers it. */
  Subject withRanks(RankValues values) {
    readRanks = values;
    return this;
  }

  /** Only before the workspace offers it. */
  Subject withDigestedRanks(int count) {
    digestedRanks = count;
    return this;
  }

  public Profile requireProfile() {
    if (profile == null) {
      throw new InputException(path + ": holds no profile; make one with optweave record");
    }
    return profile;
  }
}
