package dev.optweave.weave.program;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.Parallel;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.program.Original.Identity;
import java.util.List;
import java.util.Optional;

/**
 * Which source function each of a module's functions and callees says that it is a copy of.
 *
 * @param functions empty for a stub of the procedure linkage table
 */
record Originals(CodeModule module, List<Optional<Identity>> functions, List<Identity> callees) {
  static Originals of(CodeModule module) {
    module.analyse();
    module.names().all();
    List<Function> functions = module.functions();
    List<Callees.Callee> callees = module.callees().all();
    return new Originals(
        module,
        Parallel.map(functions.size(), i -> identity(module, functions.get(i))),
        Parallel.map(callees.size(), i -> identity(module, callees.get(i).declaration())));
  }

  /** A name without its parameters, template arguments and marks of a clone. */
  static String plain(String name) {
    String brief = Names.brief(name).replace("<…>", "");
    int mark = brief.indexOf(" [clone ");
    return mark < 0 ? brief : brief.substring(0, mark);
  }

  private static Optional<Identity> identity(CodeModule module, Function function) {
    if (function.origin() == Origin.PLT) {
      return Optional.empty();
    } else if (module.attribution(function).declaration(0) instanceof Declaration declared
        && declared.file() >= 0
        && !declared.name().equals(Declaration.UNKNOWN_NAME)) {
      return Optional.of(identity(module, declared));
    }
    Position start = module.start(function);
    String name = plain(module.names().of(function));
    // Overloads have no lines to differ in, so each is given one that no source has.
    return Optional.of(
        start.isKnown()
            ? new Identity(module.sources().name(start.file()), start.line(), name)
            : new Identity("", -1 - function.index(), name));
  }

  private static Identity identity(CodeModule module, Declaration declared) {
    String file = declared.file() < 0 ? "" : module.sources().name(declared.file());
    return new Identity(file, declared.line(), plain(declared.qualifiedName()));
  }
}
