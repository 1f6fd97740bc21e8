package dev.optweave.weave.trace;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.dwarf.Frame;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.names.Demangler;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Region;
import dev.optweave.trace.Site;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.FunctionNames;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.subject.Binaries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks up the addresses of a trace in its binaries, without analysing their code. */
public final class CodePlaces {
  private final Binaries binaries;

  public CodePlaces(Binaries binaries) {
    this.binaries = binaries;
  }

  public CodePlace definition(Region region) {
    if (!(region.code() instanceof CodeAddress code)) {
      return CodePlace.named(region.name(), region.file(), region.line());
    }
    if (!(moduleOf(code) instanceof CodeModule module)) {
      return CodePlace.named(
          region.name().isEmpty() ? offset(code) : region.name(), region.file(), region.line());
    }
    Declaration declared = module.binary().declarationAt(code.address());
    String symbol = symbolAt(module, code.address());
    return CodePlace.in(
        module,
        code.address(),
        region.name().isEmpty() ? name(code, symbol, declared) : region.name(),
        symbol,
        declared == null ? Position.UNKNOWN : new Position(declared.file(), declared.line(), 0));
  }

  /** Of an inline stack, it gives the user's own line: std::mutex::lock would tell nobody much. */
  public CodePlace call(Site site) {
    if (!(site.returnAddress() instanceof CodeAddress code)) {
      return CodePlace.named(null, site.file(), site.line());
    }
    if (!(moduleOf(code) instanceof CodeModule module)) {
      return CodePlace.named(site.file() == null ? offset(code) : null, site.file(), site.line());
    }
    long call = code.address() - 1;
    String symbol = symbolAt(module, call);
    List<Frame> frames = module.binary().debugInfo().inlineStack(call);
    Frame frame =
        frames.stream()
            .filter(
                it ->
                    it.file() >= 0 && it.line() > 0 && !module.sources().isSystemHeader(it.file()))
            .findFirst()
            .orElse(frames.isEmpty() ? null : frames.getFirst());
    if (frame == null) {
      return CodePlace.in(module, call, name(code, symbol, null), symbol, Position.UNKNOWN);
    }
    Declaration declared =
        frame.scope() < 0 ? null : frame.unit().scopes().declaration(frame.scope());
    String name = name(code, frame.equals(frames.getLast()) ? symbol : null, declared);
    return CodePlace.in(
        module, call, name, symbol, new Position(frame.file(), frame.line(), frame.column()));
  }

  private @Nullable CodeModule moduleOf(CodeAddress code) {
    return binaries.find(code.file()).module() instanceof ModuleEntry entry
        ? entry.module().get()
        : null;
  }

  private static @Nullable String symbolAt(CodeModule module, long address) {
    return module.binary().symbols().at(address) instanceof Symbol symbol ? symbol.name() : null;
  }

  private static String name(
      CodeAddress code, @Nullable String symbol, @Nullable Declaration declared) {
    boolean isDeclared = declared != null && !declared.name().equals(Declaration.UNKNOWN_NAME);
    if (symbol != null && (FunctionNames.isTelling(symbol) || !isDeclared)) {
      return Demangler.demangle(symbol);
    }
    return declared != null && isDeclared ? declared.qualifiedName() : offset(code);
  }

  private static String offset(CodeAddress code) {
    return code.file().name() + "+0x" + Long.toHexString(code.address());
  }
}
