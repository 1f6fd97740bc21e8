package dev.optweave.query.functions;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.Parallel;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions, largest first.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param function words that a name or symbol must hold
 */
public record FunctionsQuery(@Nullable String module, @Nullable String function)
    implements Query<FunctionsQuery.Functions> {

  public record Functions(List<FunctionRow> functions) implements Listing<FunctionRow> {
    @Override
    public List<FunctionRow> rows() {
      return functions;
    }
  }

  /**
   * A function with its cold parts.
   *
   * @param section null except in an object file
   * @param outlinedFrom for an OpenMP region, the symbol of the function that it was taken from
   */
  public record FunctionRow(
      String module,
      String symbol,
      String name,
      List<String> aliases,
      String address,
      @Nullable String section,
      @Nullable String file,
      @Nullable Integer line,
      long bytes,
      int instructions,
      int blocks,
      int loops,
      int vectorizedLoops,
      int inlinedCalls,
      int coldParts,
      boolean returns,
      Origin origin,
      @Nullable String outlinedFrom) {}

  @Override
  public Functions answer(Workspace workspace) {
    List<FunctionRow> rows = new ArrayList<>();
    for (CodeModule code : workspace.modules(module)) {
      code.analyse();
      code.names().all();
      List<Function> found = matching(code, code.functions(), function);
      rows.addAll(Parallel.map(found.size(), i -> row(code, found.get(i))));
    }
    rows.sort(Comparator.comparingLong(FunctionRow::bytes).reversed());
    return new Functions(rows);
  }

  /** Those whose name, symbol or alias holds the words. */
  public static List<Function> matching(
      CodeModule code, List<Function> functions, @Nullable String typed) {
    Words words = new Words(typed);
    return functions.stream()
        .filter(
            it ->
                words.match(it.symbol())
                    || it.aliases().stream().anyMatch(words::match)
                    || words.match(code.names().all().get(it.index())))
        .toList();
  }

  public static FunctionRow row(CodeModule code, Function function) {
    Attribution attribution = code.attribution(function);
    Position start = code.start(function);
    Address address = Address.ofRow(code, function.entryRow());
    Function parent = code.outlined().parentOf(function);
    return new FunctionRow(
        code.id(),
        function.symbol(),
        code.names().of(function),
        function.aliases(),
        address.text(),
        address.section(),
        Place.fileOf(code, start),
        Place.lineOf(start),
        code.code().bytes(function),
        function.body().size(),
        function.blocks().size(),
        function.loops().size(),
        (int) code.loops(function).stream().filter(MachineLoop::isVectorized).count(),
        attribution.size() - 1,
        function.body().parts() - 1,
        function.returns(),
        function.origin(),
        parent == null ? null : parent.symbol());
  }
}
