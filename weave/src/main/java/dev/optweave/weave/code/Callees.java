package dev.optweave.weave.code;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.core.Parallel;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that were inlined somewhere, each with the code of all its copies. */
public final class Callees {
  /** A source function. Its totals include what was inlined into it. */
  public static final class Callee {
    private final int index;
    private final String key;
    private final Declaration declaration;
    private final IntList hosts = new IntList(1);
    private int copies;
    private int instructions;
    private long bytes;
    private int loops;

    private Callee(int index, String key, Declaration declaration) {
      this.index = index;
      this.key = key;
      this.declaration = declaration;
    }

    public int index() {
      return index;
    }

    /** Its linkage name, or where it has none its name and place. */
    public String key() {
      return key;
    }

    public Declaration declaration() {
      return declaration;
    }

    /** The indexes of the functions that hold a copy. */
    public int[] hosts() {
      return hosts.toArray();
    }

    public int copies() {
      return copies;
    }

    public int instructions() {
      return instructions;
    }

    public long bytes() {
      return bytes;
    }

    public int loops() {
      return loops;
    }
  }

  private final CodeModule module;
  private final List<Callee> all = new ArrayList<>();
  private final Map<String, Callee> byKey = new HashMap<>();

  /** By function and scope, the callee's index. */
  private final int[][] calleeOfScope;

  Callees(CodeModule module) {
    this.module = module;
    List<Function> functions = module.functions();
    List<List<Declaration>> declared =
        Parallel.map(functions.size(), i -> declarations(module.attribution(functions.get(i))));
    calleeOfScope = new int[functions.size()][];
    for (Function function : functions) {
      add(function, declared.get(function.index()));
    }
  }

  public List<Callee> all() {
    return all;
  }

  public @Nullable Callee withKey(String key) {
    return byKey.get(key);
  }

  /** The inlined copies of a function that also has code of its own, if there are any. */
  public @Nullable Callee copiesOf(Function function) {
    Declaration declaration = module.attribution(function).declaration(0);
    return declaration == null ? null : byKey.get(key(module, declaration));
  }

  /** The callee of an inlined call, that is, of a scope above 0. */
  public Callee of(Function function, int scope) {
    return all.get(calleeOfScope[function.index()][scope]);
  }

  private static List<Declaration> declarations(Attribution attribution) {
    List<Declaration> found = new ArrayList<>(attribution.size() - 1);
    for (int scope = 1; scope < attribution.size(); scope++) {
      found.add(Objects.requireNonNull(attribution.declaration(scope)));
    }
    return found;
  }

  private void add(Function function, List<Declaration> declarations) {
    int[] callees = new int[declarations.size() + 1];
    calleeOfScope[function.index()] = callees;
    if (declarations.isEmpty()) {
      return;
    }
    for (int scope = 1; scope < callees.length; scope++) {
      callees[scope] = callee(declarations.get(scope - 1)).index;
    }
    Attribution attribution = module.attribution(function);
    long[] bytes = new long[callees.length];
    Body body = function.body();
    body.rows()
        .forEach(row -> bytes[attribution.scopeOf(row)] += module.instructions().length(row));
    int[] loops = new int[callees.length];
    for (MachineLoop loop : module.loops(function)) {
      loops[loop.scope()]++;
    }
    for (int scope = callees.length - 1; scope > 0; scope--) {
      int outer = attribution.parent(scope);
      bytes[outer] += bytes[scope];
      loops[outer] += loops[scope];
      Callee callee = all.get(callees[scope]);
      callee.copies++;
      if (callee.hosts.isEmpty() || callee.hosts.last() != function.index()) {
        callee.hosts.add(function.index());
      }
      while (outer > 0 && callees[outer] != callee.index) {
        outer = attribution.parent(outer);
      }
      if (outer == 0) { // Else it is inlined into itself, and the outer copy counts this code.
        callee.instructions += attribution.instructions(scope);
        callee.bytes += bytes[scope];
        callee.loops += loops[scope];
      }
    }
  }

  /** What {@link Callee#key} is for a function that was inlined. */
  public static String key(CodeModule module, Declaration declaration) {
    if (declaration.linkageName() instanceof String linkageName) {
      return linkageName;
    }
    String file = declaration.file() < 0 ? "" : module.sources().name(declaration.file());
    return declaration.qualifiedName() + " " + file + ":" + declaration.line();
  }

  private Callee callee(Declaration declaration) {
    String key = key(module, declaration);
    Callee callee = byKey.get(key);
    if (callee == null) {
      callee = new Callee(all.size(), key, declaration);
      all.add(callee);
      byKey.put(key, callee);
    }
    return callee;
  }
}
