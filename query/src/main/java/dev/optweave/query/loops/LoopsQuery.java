package dev.optweave.query.loops;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The machine loops in address order, each before those inside it. With a profile, the costliest
 * come first.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param function words that the function's name or symbol must hold
 * @param file words that the path of the loop's source file must hold
 * @param event with a profile: those to count, of which the first orders the rows
 */
public record LoopsQuery(
    @Nullable String module,
    @Nullable String function,
    @Nullable String file,
    List<String> event,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<LoopsQuery.Loops> {

  public LoopsQuery(@Nullable String module, @Nullable String function, @Nullable String file) {
    this(module, function, file, List.of(), null, null);
  }

  /** It has events only with a profile. */
  public record Loops(List<LoopRow> loops, List<EventRow> events) implements Listing<LoopRow> {
    @Override
    public List<LoopRow> rows() {
      return loops;
    }
  }

  /**
   * A machine loop.
   *
   * @param label such as "3.1", within its function and this build
   * @param address of its header
   * @param section null except in an object file
   * @param instance from 1 within the function; equal for the machine loops of one copy of a source
   *     loop
   * @param inlinedThrough the inlined calls that lead to the source loop, innermost first
   * @param vectorBits null unless it is vectorized with a fixed width
   * @param selfPercent of a profile's first event, without the loops inside it; null without one
   */
  public record LoopRow(
      String module,
      String symbol,
      String name,
      String label,
      String address,
      @Nullable String section,
      int depth,
      boolean innermost,
      boolean irreducible,
      int instructions,
      @Nullable String file,
      @Nullable Integer line,
      MachineLoop.Basis lineBasis,
      int instance,
      List<InlinedCall> inlinedThrough,
      boolean vectorized,
      @Nullable Integer vectorBits,
      @Nullable Double selfPercent,
      @Nullable Double totalPercent) {}

  /** A callee, and the place of the call. */
  public record InlinedCall(String function, @Nullable String file, @Nullable Integer line) {}

  @Override
  public Loops answer(Workspace workspace) {
    Measure measure = Measure.ifProfiled(workspace, module, event, lanes, window);
    Words fileWords = new Words(file);
    List<LoopRow> rows = new ArrayList<>();
    for (CodeModule code : workspace.modules(module)) {
      if (function == null) {
        code.analyse();
      }
      List<Function> looping =
          code.functions().stream().filter(it -> it.loops().size() > 0).toList();
      List<Function> found = FunctionsQuery.matching(code, looping, function);
      Parallel.map(found.size(), i -> rows(code, found.get(i), measure)).forEach(rows::addAll);
    }
    rows.removeIf(row -> !fileWords.match(Objects.requireNonNullElse(row.file(), "")));
    if (measure == null) {
      return new Loops(rows, List.of());
    }
    rows.sort(
        Comparator.comparing(LoopRow::selfPercent).thenComparing(LoopRow::totalPercent).reversed());
    return new Loops(rows, measure.eventRows());
  }

  private static List<LoopRow> rows(CodeModule code, Function function, @Nullable Measure measure) {
    String name = code.names().of(function);
    LoopForest forest = function.loops();
    Map<MachineLoop.Instance, Integer> instances = new HashMap<>();
    List<LoopRow> rows = new ArrayList<>();
    for (MachineLoop loop : code.loops(function)) {
      Address address = Address.ofRow(code, loop.headerRow());
      int instance = instances.computeIfAbsent(loop.instance(), _ -> instances.size() + 1);
      rows.add(
          new LoopRow(
              code.id(),
              function.symbol(),
              name,
              loop.label(),
              address.text(),
              address.section(),
              loop.depth(),
              forest.isInnermost(loop.index()),
              loop.isIrreducible(),
              loop.instructions(),
              Place.fileOf(code, loop.position()),
              Place.lineOf(loop.position()),
              loop.basis(),
              instance,
              inlinedThrough(code, function, loop.scope()),
              loop.isVectorized(),
              loop.vectorBits() > 0 ? loop.vectorBits() : null,
              measure == null ? null : measure.selfPercent(measure.of(code, loop)),
              measure == null ? null : measure.totalPercent(measure.of(code, loop))));
    }
    return rows;
  }

  /** The inlined calls from a scope out to its function. */
  public static List<InlinedCall> inlinedThrough(CodeModule code, Function function, int scope) {
    Attribution attribution = code.attribution(function);
    List<InlinedCall> calls = new ArrayList<>();
    for (int call = scope; call > 0; call = attribution.parent(call)) {
      Position site = attribution.callSite(call);
      calls.add(
          new InlinedCall(
              code.scopeName(function, call), Place.fileOf(code, site), Place.lineOf(site)));
    }
    return calls;
  }
}
