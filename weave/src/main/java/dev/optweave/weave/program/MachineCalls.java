package dev.optweave.weave.program;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Demangler;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds a binary's calls to its program: call instructions, tail calls and inlined calls. */
final class MachineCalls {
  private final ProgramBuilder builder;
  private final List<CodeLinks> modules;
  private final Map<String, String> names = new HashMap<>();

  /** What the members of an archive offer each other. */
  private final Map<String, Integer> bySymbol = new HashMap<>();

  MachineCalls(ProgramBuilder builder, List<CodeLinks> modules) {
    this.builder = builder;
    this.modules = modules;
    for (CodeLinks links : modules.size() > 1 ? modules : List.<CodeLinks>of()) {
      for (Function function : links.module().functions()) {
        bySymbol.putIfAbsent(function.symbol(), links.original(function, 0));
        function.aliases().forEach(it -> bySymbol.putIfAbsent(it, links.original(function, 0)));
      }
    }
  }

  void addAll() {
    for (CodeLinks links : modules) {
      for (Function function : links.module().functions()) {
        if (links.original(function, 0) >= 0) {
          add(links, function);
        }
      }
    }
  }

  private void add(CodeLinks links, Function function) {
    CodeModule module = links.module();
    Attribution attribution = module.attribution(function);
    // By scope, the nearest one around it that is a function of the program.
    int[] owners = new int[attribution.size()];
    for (int scope = 0; scope < owners.length; scope++) {
      int original = links.original(function, scope);
      owners[scope] = original >= 0 ? scope : owners[attribution.parent(scope)];
      if (scope > 0) {
        addInlined(links, function, scope, owners[attribution.parent(scope)]);
      }
      for (int row : module.calls().from(function, scope).toArray()) {
        int caller = links.original(function, owners[scope]);
        int line = attribution.positionIn(owners[scope], row).line();
        if (module.calls().callee(row) instanceof Function callee
            && links.original(callee, 0) >= 0) {
          // gcc splits a function in two, which is no recursion.
          if (links.original(callee, 0) != caller || !callee.symbol().contains(".part.")) {
            builder.call(caller, links.original(callee, 0), CallKind.DIRECT, line);
          }
        } else if (original >= 0) {
          addLeaving(module, row, caller, line);
        }
      }
    }
  }

  private void addInlined(CodeLinks links, Function function, int scope, int owner) {
    Attribution attribution = links.module().attribution(function);
    int caller = links.original(function, owner);
    int callee = links.original(function, scope);
    int outermost = scope;
    while (attribution.parent(outermost) != owner) {
      outermost = attribution.parent(outermost);
    }
    int line = attribution.callSite(outermost).line();
    if (callee >= 0 && callee != caller) {
      builder.call(caller, callee, CallKind.DIRECT, line);
    } else if (callee < 0 && outermost == scope) {
      Callees.Callee inlined = links.module().callees().of(function, scope);
      String name = names.computeIfAbsent(inlined.declaration().qualifiedName(), Originals::plain);
      builder.call(caller, name, name, CallKind.DIRECT, line);
    }
  }

  private void addLeaving(CodeModule module, int row, int caller, int line) {
    if (!(module.calls().imported(row) instanceof String symbol)) {
      builder.unknownCall(caller, line);
    } else if (bySymbol.getOrDefault(symbol, -1) >= 0) {
      builder.call(caller, bySymbol.getOrDefault(symbol, -1), CallKind.DIRECT, line);
    } else {
      String name = names.computeIfAbsent(symbol, it -> Originals.plain(Demangler.demangle(it)));
      builder.call(caller, name, name, CallKind.DIRECT, line);
    }
  }
}
