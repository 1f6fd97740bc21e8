package dev.optweave.query.summary;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.sizes.SizeRow;
import dev.optweave.query.sizes.SizesQuery;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the explorer shows first. */
public record OverviewQuery(String module) implements Query<OverviewQuery.OverviewAnswer> {
  private static final int ROWS = 12;

  public record OverviewAnswer(
      String path,
      String kind,
      String architecture,
      @Nullable String buildId,
      long sizeBytes,
      @Nullable String debugFile,
      List<ModuleFacts.CompilerRow> compilers,
      Counts counts,
      int sourceFiles,
      List<LoopCard> loops,
      List<SizeRow> functions,
      List<Gap> gaps,
      List<String> warnings,
      @Nullable String startFile,
      int startRow) {}

  public record LoopCard(
      String label,
      Name function,
      @Nullable Place place,
      @Nullable String text,
      int depth,
      int instructions,
      boolean vectorized,
      int vectorBits,
      Focus focus) {}

  @Override
  public OverviewAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    ModuleFacts facts = ModuleFacts.of(code);
    List<MachineLoop> deepest = deepestLoops(code);
    SizesQuery largest =
        new SizesQuery(
            SizesQuery.By.FUNCTION,
            new Selection(module, null),
            "",
            SizesQuery.Order.INSTRUCTIONS,
            0,
            ROWS);
    int startFile = startFile(code, deepest);
    return new OverviewAnswer(
        facts.path(),
        facts.kind(),
        facts.architecture(),
        facts.buildId(),
        code.binary().elf().path().toFile().length(),
        facts.debugFile(),
        facts.compilers().stream().limit(ROWS).toList(),
        Counts.of(List.of(code)),
        code.fileIndex().files().length,
        deepest.stream().map(loop -> card(code, loop)).toList(),
        largest.answer(workspace).rows(),
        Gap.of(code),
        workspace.warnings(),
        startFile < 0 ? null : code.sources().name(startFile),
        startRow(code, startFile));
  }

  /** Without a profile, depth is the best guess at cost. An instance shows by its main loop. */
  private static List<MachineLoop> deepestLoops(CodeModule code) {
    Comparator<MachineLoop> main =
        Comparator.comparing(MachineLoop::isVectorized).thenComparingInt(MachineLoop::instructions);
    Map<MachineLoop.Instance, MachineLoop> byInstance = new LinkedHashMap<>();
    for (MachineLoop loop : code.loops()) {
      if (loop.function().loops().isInnermost(loop.index())) {
        byInstance.merge(loop.instance(), loop, (a, b) -> main.compare(a, b) >= 0 ? a : b);
      }
    }
    return byInstance.values().stream()
        .sorted(
            Comparator.comparing((MachineLoop loop) -> !isSystemCode(code, loop.position().file()))
                .thenComparingInt(MachineLoop::depth)
                .thenComparingInt(MachineLoop::instructions)
                .reversed())
        .limit(ROWS)
        .toList();
  }

  private static LoopCard card(CodeModule code, MachineLoop loop) {
    return new LoopCard(
        loop.label(),
        Name.of(code.names().of(loop.function())),
        Place.of(code, loop.position()),
        Place.textOf(code, loop.position()),
        loop.depth(),
        loop.instructions(),
        loop.isVectorized(),
        loop.vectorBits(),
        Foci.loop(code, loop));
  }

  /** Of the user's files that are there to read, the first loop's, else that with most code. */
  private static int startFile(CodeModule code, List<MachineLoop> deepest) {
    int ofLoop = deepest.isEmpty() ? -1 : deepest.getFirst().position().file();
    return Arrays.stream(code.fileIndex().files())
        .boxed()
        .max(
            Comparator.comparing((Integer file) -> !isSystemCode(code, file))
                .thenComparing(file -> code.sources().path(file) != null)
                .thenComparing(file -> file == ofLoop)
                .thenComparingInt(file -> code.fileIndex().of(file).instructions()))
        .orElse(-1);
  }

  /** The entry of the file's first function; if all were inlined, its first instruction. */
  private static int startRow(CodeModule code, int file) {
    List<Function> holders =
        Arrays.stream(code.fileIndex().of(file).functions())
            .mapToObj(code.functions()::get)
            .toList();
    return holders.stream()
        .filter(it -> code.start(it).file() == file)
        .min(Comparator.comparingInt(it -> code.start(it).line()))
        .map(Function::entryRow)
        .orElseGet(() -> firstRowFrom(code, holders, file));
  }

  private static int firstRowFrom(CodeModule code, List<Function> holders, int file) {
    return holders.stream()
        .flatMapToInt(
            it -> it.body().rows().filter(row -> code.attribution(it).position(row).file() == file))
        .findFirst()
        .orElse(0);
  }

  private static boolean isSystemCode(CodeModule code, int file) {
    return file < 0 || code.sources().isSystemHeader(file);
  }
}
