package dev.optweave.weave.code;

import dev.optweave.binary.Binary;
import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.flow.Code;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.capture.run.KeptFiles;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptBuilds;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceFinder;
import dev.optweave.source.SourceText;
import dev.optweave.weave.Recent;
import dev.optweave.weave.loops.LoopTies;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.remarks.Remarks;
import dev.optweave.weave.transformed.TransformedSources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An executable, library or object file with all that is known of it. Any thread may ask. */
public final class CodeModule {
  /** From so many instructions on, examining a function takes long enough to be felt. */
  public static final int LARGE_FUNCTION = 3000;

  private record Fact(Class<?> type, int function) {}

  private final Recent ofSmallFunctions = new Recent(256);

  /** Kept apart, so that a pass over many small functions doesn't push them out. */
  private final Recent ofLargeFunctions = new Recent(48);

  private final String id;
  private final Binary binary;
  private final Warnings warnings;
  private final Sources sources;
  private final List<Path> records;
  private final FunctionNames names;
  private final Lazy<AtomicReferenceArray<Attribution>> attributions;
  private final Lazy<AtomicReferenceArray<List<MachineLoop>>> loopsByFunction;
  private final Lazy<List<MachineLoop>> loops;
  private final Lazy<FileIndex> fileIndex = new Lazy<>(() -> new FileIndex(this));
  private final Lazy<Callees> callees = new Lazy<>(() -> new Callees(this));
  private final Lazy<Calls> calls = new Lazy<>(() -> new Calls(this));
  private final Lazy<OutlinedRegions> outlined = new Lazy<>(() -> new OutlinedRegions(this));
  private final Lazy<Remarks> remarks;
  private final Lazy<TransformedSources> transformed =
      new Lazy<>(() -> new TransformedSources(this, keptBuild()));

  public CodeModule(
      String id, Binary binary, SourceFinder finder, List<Path> records, Warnings warnings) {
    this(id, binary, new Sources(binary, finder, warnings), records, warnings);
  }

  private CodeModule(
      String id, Binary binary, Sources sources, List<Path> records, Warnings warnings) {
    this.id = id;
    this.binary = binary;
    this.warnings = warnings;
    this.sources = sources;
    this.records = records;
    names = new FunctionNames(binary);
    attributions = new Lazy<>(() -> new AtomicReferenceArray<>(functions().size()));
    loopsByFunction = new Lazy<>(() -> new AtomicReferenceArray<>(functions().size()));
    loops = new Lazy<>(this::tieAllLoops);
    remarks = new Lazy<>(() -> new Remarks(this, records));
  }

  /** The same code, with these texts, or none, in place of some source files on disk. */
  public CodeModule withTexts(Map<Integer, Optional<SourceText>> texts) {
    return new CodeModule(id, binary, sources.withTexts(texts), records, warnings);
  }

  public String id() {
    return id;
  }

  public Binary binary() {
    return binary;
  }

  public Warnings warnings() {
    return warnings;
  }

  public Code code() {
    return binary.code();
  }

  public Instructions instructions() {
    return code().instructions();
  }

  public List<Function> functions() {
    return code().functions();
  }

  public Sources sources() {
    return sources;
  }

  public FunctionNames names() {
    return names;
  }

  public FileIndex fileIndex() {
    return fileIndex.get();
  }

  public Callees callees() {
    return callees.get();
  }

  public Calls calls() {
    return calls.get();
  }

  public OutlinedRegions outlined() {
    return outlined.get();
  }

  /** What the compilers said. The first call finds and reads their records. */
  public Remarks remarks() {
    return remarks.get();
  }

  /** What `optweave build` kept: in the run that this binary is kept in, or else for the user. */
  public @Nullable KeptBuild keptBuild() {
    ElfFile elf = binary.elf();
    return KeptFiles.around(elf.path()) instanceof KeptFiles run
            && KeptBuilds.in(run.builds()).find(elf, warnings) instanceof KeptBuild build
        ? build
        : KeptBuilds.ofUser().find(elf, warnings);
  }

  public TransformedSources transformed() {
    return transformed.get();
  }

  public Attribution attribution(Function function) {
    return kept(attributions.get(), function, () -> new Attribution(binary, function));
  }

  /** A function's loops, by their number in its forest. */
  public List<MachineLoop> loops(Function function) {
    return function.loops().size() == 0
        ? List.of()
        : kept(loopsByFunction.get(), function, () -> LoopTies.of(this, function));
  }

  /** All loops, function by function. */
  public List<MachineLoop> loops() {
    return loops.get();
  }

  /** Decodes all code, line tables and inlined calls, and ties all loops to the source. */
  public void analyse() {
    List<Runnable> readers = List.of(this::decodeUnits, this::code);
    Parallel.forEach(readers.size(), i -> readers.get(i).run());
    loops();
  }

  /** Analyses the module and makes the indexes that selections need. */
  public synchronized void index(Consumer<String> stage) {
    if (!isIndexed()) {
      stage.accept("Reading code and debug information");
      analyse();
      stage.accept("Indexing lines and inlined calls");
      List<Runnable> indexes = List.of(this::fileIndex, this::callees, this::calls, names::all);
      Parallel.forEach(indexes.size(), i -> indexes.get(i).run());
      outlined();
    }
  }

  public boolean isIndexed() {
    return outlined.isMade();
  }

  /** The name of a function (scope 0), or of the callee of a call that was inlined into it. */
  public String scopeName(Function function, int scope) {
    Declaration callee = scope == 0 ? null : attribution(function).declaration(scope);
    return callee == null ? names.of(function) : callee.qualifiedName();
  }

  /** Where a function starts in the source. */
  public Position start(Function function) {
    Attribution attribution = attribution(function);
    Position declared = attribution.declared(0);
    return declared.isKnown() ? declared : attribution.positionIn(0, function.entryRow());
  }

  public Variables variables(Function function) {
    return recent(function, Variables.class, () -> new Variables(this, function));
  }

  /** A function's one value of a type that is costly to make, and too large to keep for all. */
  public <T> T recent(Function function, Class<T> type, Supplier<T> maker) {
    Recent recent = function.body().size() < LARGE_FUNCTION ? ofSmallFunctions : ofLargeFunctions;
    return recent.get(new Fact(type, function.index()), type, maker);
  }

  /** The text of the instructions in ascending rows. Warns if a program for that is missing. */
  public List<InstructionText> print(int[] rows, Syntax syntax) {
    if (binary.isa().textProblem() instanceof String problem) {
      warnings.add("missing programs", problem);
    }
    return binary.print(rows, syntax);
  }

  /** The row of the instruction that covers an address as users write it, or -1. */
  public int rowAt(String address) {
    try {
      return instructions().rowAt(binary.elf().parse(address));
    } catch (InputException _) {
      return -1;
    }
  }

  /** An address as objdump prints it; in an object file, after the name of its section. */
  public String address(int row) {
    return binary.elf().format(instructions().address(row));
  }

  private void decodeUnits() {
    List<CompilationUnit> units = binary.debugInfo().units();
    Parallel.forEach(
        units.size(),
        i -> {
          units.get(i).lines();
          units.get(i).scopes();
        });
  }

  private List<MachineLoop> tieAllLoops() {
    List<Function> looping = functions().stream().filter(f -> f.loops().size() > 0).toList();
    return Parallel.map(looping.size(), i -> loops(looping.get(i))).stream()
        .flatMap(List::stream)
        .toList();
  }

  private static <T> T kept(AtomicReferenceArray<T> slots, Function function, Supplier<T> maker) {
    if (slots.get(function.index()) == null) {
      slots.compareAndSet(function.index(), null, maker.get());
    }
    return slots.get(function.index());
  }
}
