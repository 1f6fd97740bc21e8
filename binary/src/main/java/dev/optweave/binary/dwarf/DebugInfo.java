package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import dev.optweave.core.Lazy;
import dev.optweave.core.LongList;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A module's DWARF. Opening it reads only each unit's first entry. Damage never throws: it is
 * reported as a warning and costs the part that it is in. Any thread may use it.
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

  private record UnitWithCode(Unit unit, LongList bounds) {}

  private final Interned<String> files;
  private final SplitUnits splitUnits;
  private final List<CompilationUnit> units;
  private final Lazy<RangeIndex> unitsByAddress;
  private final Lazy<Classes> classes;

  private DebugInfo(
      Context context,
      List<InfoSection> sections,
      List<UnitWithCode> found,
      SplitUnits splitUnits) {
    this.files = context.files();
    this.splitUnits = splitUnits;
    List<CompilationUnit> all = new ArrayList<>();
    for (UnitWithCode unit : found) {
      all.add(new CompilationUnit(all.size(), unit.unit(), splitUnits));
    }
    units = List.copyOf(all);
    unitsByAddress = new Lazy<>(() -> index(found));
    classes = new Lazy<>(() -> new Classes(context, sections, units));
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
    List<UnitWithCode> found = new ArrayList<>();
    List<InfoSection> sections = DwarfFile.linked(context, debugFile, supplement).infoSections();
    for (InfoSection section : sections) {
      for (Optional<UnitWithCode> unit :
          Parallel.map(section.headers().size(), i -> withCode(section, i))) {
        unit.ifPresent(found::add);
      }
    }
    return new DebugInfo(context, sections, found, new SplitUnits(binary, debugFile, warnings));
  }

  /** The units that have code. */
  public List<CompilationUnit> units() {
    return units;
  }

  /**
   * The units that claim an address: several for folded code or copies of an inline function. They
   * are in link order, so the one whose code the linker kept comes first.
   */
  public List<CompilationUnit> unitsAt(long address) {
    int[] indexes = unitsByAddress.get().ownersAt(address);
    List<CompilationUnit> found = new ArrayList<>(indexes.length);
    for (int index : indexes) {
      found.add(units.get(index));
    }
    return found;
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
    for (CompilationUnit unit : unitsAt(address)) {
      List<Frame> frames = inlineStack(unit, address);
      if (!frames.isEmpty()) {
        return frames;
      }
    }
    return List.of();
  }

  private static List<Frame> inlineStack(CompilationUnit unit, long address) {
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
    return frames;
  }

  private static Optional<UnitWithCode> withCode(InfoSection section, int index) {
    if (section.headers().get(index).isTypeUnit()) {
      return Optional.empty();
    }
    try {
      Unit unit = section.unit(index);
      Die root = unit.root();
      LongList bounds = new LongList();
      switch (root.tag()) {
        case Tag.COMPILE_UNIT, Tag.SKELETON_UNIT -> {
          if (RangeLists.hasRanges(root)) {
            new RangeLists(unit).read(root, bounds);
          } else {
            LineProgram.read(unit).addCoveredRanges(bounds);
          }
        }
        case Tag.PARTIAL_UNIT, Tag.TYPE_UNIT -> {}
        default -> throw root.error("a unit starts with tag 0x" + Integer.toHexString(root.tag()));
      }
      return bounds.size() == 0 ? Optional.empty() : Optional.of(new UnitWithCode(unit, bounds));
    } catch (InputException e) {
      section.file().context().skipped(e, "the unit is");
      return Optional.empty();
    }
  }

  private static RangeIndex index(List<UnitWithCode> units) {
    LongList bounds = new LongList();
    IntList owners = new IntList();
    for (int unit = 0; unit < units.size(); unit++) {
      LongList own = units.get(unit).bounds();
      for (int i = 0; i < own.size(); i += 2) {
        bounds.add(own.get(i));
        bounds.add(own.get(i + 1));
        owners.add(unit);
      }
    }
    return new RangeIndex(bounds, owners);
  }
}
