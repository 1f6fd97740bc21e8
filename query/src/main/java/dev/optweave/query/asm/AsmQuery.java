package dev.optweave.query.asm;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Sources;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Resolver;
import dev.optweave.weave.selection.Selected;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The annotated instructions of a function, a loop or source lines.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param target as {@link Target} reads it
 * @param event with a profile: those to count
 */
public record AsmQuery(
    @Nullable String module,
    String target,
    @Nullable Syntax syntax,
    List<String> event,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<AsmQuery.Asm> {

  public AsmQuery(@Nullable String module, String target, @Nullable Syntax syntax) {
    this(module, target, syntax, List.of(), null, null);
  }

  /** It has events only with a profile. */
  public record Asm(List<AsmRow> instructions, List<EventRow> events) implements Listing<AsmRow> {
    @Override
    public List<AsmRow> rows() {
      return instructions;
    }
  }

  /**
   * An instruction.
   *
   * @param section null except in an object file
   * @param block null for padding
   * @param refersTo what the address in a memory operand is
   * @param source the text of the line, if the file was found
   * @param loop the label of the innermost loop around it
   * @param selfPercent of a profile's first event; null without one, as are the fields after it
   * @param totalPercent with what the instruction called
   */
  public record AsmRow(
      String module,
      String symbol,
      String name,
      String address,
      @Nullable String section,
      @Nullable String block,
      String mnemonic,
      String operands,
      @Nullable String refersTo,
      boolean packed,
      List<OperandVariable> variables,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String source,
      List<LoopsQuery.InlinedCall> inlinedThrough,
      @Nullable String loop,
      @Nullable Double selfPercent,
      @Nullable Double totalPercent,
      @Nullable Map<String, Long> samples,
      @Nullable Map<String, Long> weights) {}

  /**
   * A register or stack slot among the operands, and the variable that it holds or, if it was
   * renamed, the name that a user gave it.
   */
  public record OperandVariable(String operand, String name, boolean renamed) {}

  @Override
  public Asm answer(Workspace workspace) {
    Measure measure = Measure.ifProfiled(workspace, module, event, lanes, window);
    List<CodeModule> modules = workspace.modules(module);
    if (measure != null && module == null) {
      modules = measure.firstThat(code -> !Target.find(code, target).isEmpty(), modules);
    }
    List<AsmRow> rows = new ArrayList<>();
    boolean named = false;
    for (CodeModule code : modules) {
      List<Focus> foci = Target.find(code, target);
      named |= !foci.isEmpty();
      BitSet shown = new BitSet();
      for (Focus focus : foci) {
        Selected selected = Resolver.resolve(code, focus);
        int[] fresh = selected.rows().filter(row -> !shown.get(row)).toArray();
        Arrays.stream(fresh).forEach(shown::set);
        Annotator.rows(workspace, selected, fresh, syntax == null ? Syntax.ATT : syntax).stream()
            .sorted(inReadingOrder(code))
            .forEach(row -> rows.add(row(code, row, measure)));
      }
      warnOfMissingSources(code, shown);
    }
    if (rows.isEmpty()) {
      ElfFile elf = modules.getFirst().binary().elf();
      throw new InputException(
          (module == null ? elf.path() : elf.name()) + ": " + whyNothing(modules, named));
    }
    if (workspace.notebook().file().read().problem() instanceof String problem) {
      modules.getFirst().warnings().add("unreadable notes", problem);
    }
    if (measure != null && measure.costs().isByLineOnly()) {
      modules
          .getFirst()
          .warnings()
          .add("coarse profiles", workspace.subject(null).path() + ": " + Measure.BY_LINE_ONLY);
    }
    return new Asm(rows, measure == null ? List.of() : measure.eventRows());
  }

  private String whyNothing(List<CodeModule> modules, boolean named) {
    if (named) {
      return "no code comes from %s; it may have been optimized away, or folded into identical code"
          .formatted(target);
    }
    boolean hasLines = modules.stream().anyMatch(it -> !it.binary().debugInfo().units().isEmpty());
    String remedy =
        hasLines
            ? "functions and loops list them"
            : "without debug information only symbols are known: compile with -g";
    return "has no function, loop or file " + target + "; " + remedy;
  }

  private static void warnOfMissingSources(CodeModule code, BitSet rows) {
    Sources sources = code.sources();
    rows.stream()
        .map(row -> code.attribution(code.code().functionOf(row)).position(row).file())
        .distinct()
        .filter(file -> file >= 0 && !sources.isSystemHeader(file) && sources.path(file) == null)
        .forEach(
            file ->
                code.warnings()
                    .add(
                        "missing sources",
                        sources.name(file)
                            + ": not found; give --source-root FOLDER or --source-map OLD=NEW"));
  }

  /** A function's cold parts come after it, wherever the linker put them. */
  private static Comparator<InstructionRow> inReadingOrder(CodeModule code) {
    return Comparator.comparingInt((InstructionRow it) -> code.code().functionOf(it.row()).index())
        .thenComparingInt(it -> code.code().functionOf(it.row()).body().position(it.row()));
  }

  private static AsmRow row(CodeModule code, InstructionRow row, @Nullable Measure measure) {
    Function function = code.code().functionOf(row.row());
    Attribution attribution = code.attribution(function);
    Position position = attribution.position(row.row());
    Address address = Address.ofRow(code, row.row());
    int block = function.blocks().blockOf(row.row());
    Double self = null;
    Double total = null;
    Map<String, Long> samples = null;
    Map<String, Long> weights = null;
    if (measure != null) {
      Cost cost = measure.costs().in(code).ofRow(row.row());
      self = measure.selfPercent(cost);
      total = measure.totalPercent(cost);
      samples = measure.byEvent(cost::selfSamples);
      weights = measure.byEvent(cost::self);
    }
    return new AsmRow(
        code.id(),
        function.symbol(),
        code.names().of(function),
        address.text(),
        address.section(),
        block < 0 ? null : Blocks.label(block),
        row.mnemonic(),
        row.operands().stream().map(OperandToken::text).collect(Collectors.joining()),
        row.comment(),
        row.packed(),
        row.operands().stream()
            .filter(token -> token.variable() != null)
            .map(
                it ->
                    new OperandVariable(
                        it.text(), Objects.requireNonNull(it.variable()), it.renamed()))
            .distinct()
            .toList(),
        Place.fileOf(code, position),
        Place.lineOf(position),
        Place.textOf(code, position),
        LoopsQuery.inlinedThrough(code, function, attribution.scopeOf(row.row())),
        row.loop(),
        self,
        total,
        samples,
        weights);
  }
}
