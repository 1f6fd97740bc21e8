package dev.optweave.query.where;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.dwarf.Frame;
import dev.optweave.binary.dwarf.Span;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The inline stack and the variables at addresses, as the compiler recorded them.
 *
 * @param module needed where several modules are open, as those of an archive
 * @param address each such as "0x11a0", or in an object file ".text.f+0x10"
 */
public record WhereQuery(@Nullable String module, List<String> address)
    implements Query<WhereQuery.Addresses> {

  public record Addresses(List<AddressRow> addresses) implements Listing<AddressRow> {
    @Override
    public List<AddressRow> rows() {
      return addresses;
    }
  }

  /**
   * What is known of one address.
   *
   * @param section null except in an object file
   * @param frames innermost first; empty where not even a symbol covers the address
   */
  public record AddressRow(
      String address,
      @Nullable String section,
      List<FrameRow> frames,
      List<VariableRow> variables) {}

  public record FrameRow(
      String function,
      @Nullable String symbol,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable Integer column) {}

  /**
   * A variable whose location covers the address.
   *
   * @param function that of the frame which declares it
   * @param register null unless the whole value is in one
   */
  public record VariableRow(
      String name, String type, String function, @Nullable String register, String location) {}

  private record Owner(CompilationUnit unit, int scope) {}

  @Override
  public Addresses answer(Workspace workspace) {
    List<CodeModule> modules = workspace.modules(module);
    if (modules.size() > 1) {
      throw new InputException(
          "%s: holds %d modules; name one with --module, such as %s"
              .formatted(
                  modules.getFirst().binary().elf().path(),
                  modules.size(),
                  modules.getFirst().id()));
    }
    CodeModule code = modules.getFirst();
    long[] addresses = address.stream().mapToLong(code.binary().elf()::parse).toArray();
    Map<Owner, List<Variable>> variables = new ConcurrentHashMap<>();
    return new Addresses(Parallel.map(addresses.length, i -> row(code, addresses[i], variables)));
  }

  private static AddressRow row(CodeModule code, long at, Map<Owner, List<Variable>> known) {
    List<Frame> stack = code.binary().debugInfo().inlineStack(at);
    List<FrameRow> frames = new ArrayList<>();
    for (Frame frame : stack) {
      Declaration declared =
          frame.scope() < 0 ? null : frame.unit().scopes().declaration(frame.scope());
      frames.add(
          frame(code, at, declared, new Position(frame.file(), frame.line(), frame.column())));
    }
    if (frames.isEmpty() && code.binary().symbols().at(at) != null) {
      frames.add(frame(code, at, null, Position.UNKNOWN));
    }
    List<VariableRow> variables = new ArrayList<>();
    if (!stack.isEmpty() && stack.getLast().scope() >= 0) {
      Owner owner = new Owner(stack.getLast().unit(), stack.getLast().scope());
      for (Variable variable : known.computeIfAbsent(owner, it -> it.unit.variables(it.scope))) {
        for (Span span : variable.spans()) {
          if (span.start() <= at && at < span.end()) {
            variables.add(
                new VariableRow(
                    variable.name(),
                    variable.type(),
                    owner.unit.scopes().declaration(variable.scope()).qualifiedName(),
                    Locations.register(code, span.location()),
                    Locations.describe(code, span.location(), at)));
          }
        }
      }
    }
    Address address = Address.of(code, at);
    return new AddressRow(address.text(), address.section(), frames, variables);
  }

  private static FrameRow frame(
      CodeModule code, long address, @Nullable Declaration declared, Position at) {
    String function = declared == null ? "" : declared.qualifiedName();
    String symbol = declared == null ? null : declared.linkageName();
    if (function.isEmpty() && code.binary().symbols().at(address) instanceof Symbol covering) {
      symbol = covering.name();
      function = Demangler.demangle(symbol);
    }
    return new FrameRow(
        function.isEmpty() ? "unknown" : function,
        symbol,
        Place.fileOf(code, at),
        Place.lineOf(at),
        at.column() > 0 ? at.column() : null);
  }
}
