package dev.optweave.binary.dwarf;

import dev.optweave.core.Lazy;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What one run of the compiler recorded. Each part is decoded on first use and then kept. */
public final class CompilationUnit {
  private final int index;
  private final Unit linked;
  private final Lazy<Unit> full;
  private final Lazy<LineTable> lines;
  private final Lazy<Scopes> scopes;
  private final Lazy<Language> language = new Lazy<>(this::findLanguage);

  CompilationUnit(int index, Unit linked, SplitUnits splitUnits) {
    this.index = index;
    this.linked = linked;
    full = new Lazy<>(() -> splitUnits.resolve(linked));
    lines = new Lazy<>(() -> LineProgram.read(linked));
    scopes = new Lazy<>(() -> ScopeScan.read(full.get()));
  }

  /** A small number that no other of the module's units has. They rise in link order. */
  public int index() {
    return index;
  }

  /** The source file as the compiler was given it. If a .dwo file is missing, that file's name. */
  public String name() {
    String name = describe(Attribute.NAME);
    return name.isEmpty() ? describe(Attribute.DWO_NAME) : name;
  }

  /** Where the compiler ran, or "". */
  public String directory() {
    return describe(Attribute.COMP_DIR);
  }

  /** The compiler's name, version and perhaps options, or "". */
  public String producer() {
    return describe(Attribute.PRODUCER);
  }

  /** The language. For a unit made by link-time optimization, that of most of its functions. */
  public Language language() {
    return language.get();
  }

  public LineTable lines() {
    return lines.get();
  }

  public Scopes scopes() {
    return scopes.get();
  }

  /**
   * The named parameters and locals of a function and of all that was inlined into it, in the order
   * of their entries. They are decoded anew on each call.
   */
  public List<Variable> variables(int functionScope) {
    return VariableScan.read(full.get(), scopes(), functionScope);
  }

  /** The unit that holds the entries: the split one, if there is one. */
  Unit full() {
    return full.get();
  }

  private String describe(Attribute attribute) {
    return (linked.root().has(attribute) ? linked : full.get()).describe(attribute);
  }

  private Language findLanguage() {
    Language best = full.get().language();
    if (name().equals("<artificial>")) {
      Map<Language, Integer> counts = new EnumMap<>(Language.class);
      Scopes all = scopes();
      for (int function = 0; function < all.size(); function = all.subtreeEnd(function)) {
        Language own = all.language(function);
        if (counts.merge(own, 1, Integer::sum) > counts.getOrDefault(best, 0)) {
          best = own;
        }
      }
    }
    return best;
  }
}
