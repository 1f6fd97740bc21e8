package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.Interned;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A module's DWARF. Opening it reads only the units' headers. Damage never throws: it is reported
 * as a warning and costs the part that it is in. Any thread may use it.
 */
public final class DebugInfo {
  /**
   * What lines and scopes need. Location lists are large, and wait until a variable is asked for.
   */
  private static final List<DebugSection.Kind> UNPACKED_AT_ONCE =
      List.of(
          DebugSection.Kind.INFO,
          DebugSection.Kind.LINE,
          DebugSection.Kind.STR,
          DebugSection.Kind.RNGLISTS,
          DebugSection.Kind.RANGES,
          DebugSection.Kind.ABBREV);

  private interface Lookup<T> {
    @Nullable T in(CompilationUnit unit, long address);
  }

  private final ElfFile binary;
  private final Interned<String> files;
  private final SplitUnits splitUnits;
  private final CompilationUnits units;
  private final Lazy<Classes> classes;

  private DebugInfo(
      ElfFile binary, Context context, List<InfoSection> sections, SplitUnits splitUnits) {
    this.binary = binary;
    this.files = context.files();
    this.splitUnits = splitUnits;
    units = new CompilationUnits(sections, splitUnits);
    classes = new Lazy<>(() -> new Classes(context, sections, units.all()));
  }

  /**
   * Opens the debug information of a binary. Without any, there are no units.
   *
   * @param debugFile the file that holds it, which may be the binary itself
   */
  public static DebugInfo open(
      ElfFile binary, ElfFile debugFile, DebugFiles finder, Warnings warnings) {
    Parallel.forEach(
        UNPACKED_AT_ONCE.size(),
        i -> DebugSection.read(debugFile, UNPACKED_AT_ONCE.get(i).sectionName(false), warnings));
    Context context = new Context(binary, warnings);
    ElfFile shared = finder.supplement(debugFile, warnings);
    DwarfFile supplement = shared == null ? null : DwarfFile.linked(context, shared, null);
    List<InfoSection> sections = DwarfFile.linked(context, debugFile, supplement).infoSections();
    return new DebugInfo(binary, context, sections, new SplitUnits(binary, debugFile, warnings));
  }

  /** The units that have code. */
  public List<CompilationUnit> units() {
    return units.all();
  }

  /**
   * The units that claim an address: several for folded code or copies of an inline function. They
   * are in link order, so the one whose code the linker kept comes first.
   */
  public List<CompilationUnit> unitsAt(long address) {
    return units.at(address);
  }

  /**
   * The paths behind file ids. They are normalised, and relative only if the build made them so.
   */
  public Interned<String> files() {
    return files;
  }

  /** The C++ classes, which takes a walk through all entries. */
  public Classes classes() {
    return classes.get();
  }

  /** The .dwo and .dwp files of the units whose scopes were decoded so far. */
  public List<Path> splitFiles() {
    return List.copyOf(splitUnits.files);
  }

  /** The source places of an address, innermost first. It is empty if nothing is recorded. */
  public List<Frame> inlineStack(long address) {
    return Objects.requireNonNullElse(first(address, DebugInfo::inlineStack), List.of());
  }

  /** The function whose lines an address has. Of folded functions, that is only one. */
  public @Nullable Declaration declarationAt(long address) {
    return first(address, DebugInfo::declarationAt);
  }

  /** A profile has a few addresses in the C library, whose thousands of units stay closed. */
  private <T> @Nullable T first(long address, Lookup<T> lookup) {
    T found = first(units.listedAt(address), address, lookup);
    return found != null || (binary.sectionAt(address) instanceof Section it && it.holdsStubs())
        ? found
        : first(units.at(address), address, lookup);
  }

  private static <T> @Nullable T first(
      List<CompilationUnit> units, long address, Lookup<T> lookup) {
    for (CompilationUnit unit : units) {
      if (lookup.in(unit, address) instanceof T found) {
        return found;
      }
    }
    return null;
  }

  private static @Nullable Declaration declarationAt(CompilationUnit unit, long address) {
    int scope = unit.scopes().functionAt(address);
    return scope < 0 ? null : unit.scopes().declaration(scope);
  }

  private static @Nullable List<Frame> inlineStack(CompilationUnit unit, long address) {
    LineTable lines = unit.lines();
    Scopes scopes = unit.scopes();
    int row = lines.rowAt(address);
    int scope = scopes.innermostAt(address);
    List<Frame> frames = new ArrayList<>();
    if (row >= 0) {
      frames.add(new Frame(unit, scope, lines.file(row), lines.line(row), lines.column(row)));
    } else if (scope >= 0) {
      frames.add(new Frame(unit, scope, -1, 0, 0));
    }
    for (int call = scope; call >= 0 && scopes.isInlined(call); call = scopes.parent(call)) {
      frames.add(
          new Frame(
              unit,
              scopes.parent(call),
              scopes.callFile(call),
              scopes.callLine(call),
              scopes.callColumn(call)));
    }
    return frames.isEmpty() ? null : frames;
  }
}
