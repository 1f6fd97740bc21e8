package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The DWARF sections of one file, or one unit's share of those in a package. */
final class DwarfFile {
  private final Context context;
  private final Map<DebugSection.Kind, Lazy<DebugSection>> sections =
      new EnumMap<>(DebugSection.Kind.class);
  private final List<InfoSection> infoSections = new ArrayList<>();
  private final Map<Long, Abbreviations> abbreviations = new ConcurrentHashMap<>();
  private final Set<Long> tablesOfRoots = ConcurrentHashMap.newKeySet();
  private final Lazy<Map<Long, Long>> typeIds = new Lazy<>(this::indexTypeUnits);
  private final Lazy<Map<Long, Unit>> lineOwners = new Lazy<>(this::indexLineOwners);
  private final @Nullable DwarfFile supplement;
  private final @Nullable Unit skeleton;
  private final @Nullable DwarfPackage dwarfPackage;

  private DwarfFile(
      Context context,
      Function<DebugSection.Kind, DebugSection> source,
      @Nullable DwarfFile supplement,
      @Nullable Unit skeleton,
      @Nullable DwarfPackage dwarfPackage) {
    this.context = context;
    this.supplement = supplement;
    this.skeleton = skeleton;
    this.dwarfPackage = dwarfPackage;
    for (DebugSection.Kind kind : DebugSection.Kind.values()) {
      sections.put(kind, new Lazy<>(() -> source.apply(kind)));
    }
  }

  /** A binary, its debug file, or the supplementary file that dwz makes. */
  static DwarfFile linked(Context context, ElfFile elf, @Nullable DwarfFile supplement) {
    return whole(context, elf, supplement, null);
  }

  /** A .dwo file. */
  static DwarfFile split(ElfFile elf, Unit skeleton) {
    return whole(skeleton.context(), elf, null, skeleton);
  }

  /** One unit of a .dwp file, which lies in the section of the given kind. */
  static DwarfFile packaged(
      DwarfPackage from,
      Function<DebugSection.Kind, DebugSection> shares,
      DebugSection.Kind home,
      Unit skeleton) {
    DwarfFile file = new DwarfFile(skeleton.context(), shares, null, skeleton, from);
    file.infoSections.add(file.context.add(file, file.section(home)));
    return file;
  }

  private static DwarfFile whole(
      Context context, ElfFile elf, @Nullable DwarfFile supplement, @Nullable Unit skeleton) {
    boolean split = skeleton != null;
    Warnings warnings = context.warnings();
    DwarfFile file =
        new DwarfFile(
            context,
            kind -> DebugSection.read(elf, kind.sectionName(split), warnings),
            supplement,
            skeleton,
            null);
    // Until it is linked, each type unit has a section of its own.
    String info = DebugSection.Kind.INFO.sectionName(split);
    String types = DebugSection.Kind.TYPES.sectionName(split);
    for (Section section : elf.sections()) {
      if (section.name().equals(info) || section.name().equals(types)) {
        file.infoSections.add(context.add(file, DebugSection.read(elf, section, warnings)));
      }
    }
    return file;
  }

  Context context() {
    return context;
  }

  /** The skeleton unit for which this split file was opened. Null in a file that was linked. */
  @Nullable Unit skeleton() {
    return skeleton;
  }

  List<InfoSection> infoSections() {
    return infoSections;
  }

  List<InfoSection> supplementarySections() {
    return supplement == null ? List.of() : supplement.infoSections;
  }

  DebugSection section(DebugSection.Kind kind) {
    return Objects.requireNonNull(sections.get(kind)).get();
  }

  Abbreviations abbreviations(UnitHeader unit) {
    long key = tableKey(unit);
    Abbreviations table = abbreviations.get(key);
    if (table == null) {
      table = new Abbreviations(section(DebugSection.Kind.ABBREV), unit);
      abbreviations.put(key, table);
    }
    return table;
  }

  /** A table that has at least the code of a unit's root, if the whole table does. */
  Abbreviations rootAbbreviations(UnitHeader unit, long code) {
    // Looking through a table again for each of the units that share it would take too long.
    return tablesOfRoots.add(tableKey(unit))
        ? Abbreviations.only(code, section(DebugSection.Kind.ABBREV), unit)
        : abbreviations(unit);
  }

  /** Units may share a table, but the size of some forms depends on the unit. */
  private static long tableKey(UnitHeader unit) {
    return unit.abbreviationOffset() << 8 | unit.version() << 4 | unit.offsetSize();
  }

  long supplementaryId(long offset) {
    return supplement == null || supplement.infoSections.isEmpty()
        ? Die.NONE
        : supplement.infoSections.getFirst().id(offset);
  }

  @Nullable String supplementaryString(long offset) {
    return supplement == null ? null : supplement.section(DebugSection.Kind.STR).string(offset);
  }

  /** The id of the type with a signature, or {@link Die#NONE}. */
  long typeId(long signature) {
    Long id = typeIds.get().get(signature);
    if (id == null && dwarfPackage != null && skeleton != null) {
      DwarfFile holder = dwarfPackage.typeUnit(signature, skeleton);
      id = holder == null ? null : holder.typeIds.get().get(signature);
    }
    return id == null ? Die.NONE : id;
  }

  /** The unit whose line table a type unit shares, and which knows its folder; or else itself. */
  Unit lineOwner(Unit typeUnit) {
    return skeleton == null && typeUnit.root().has(Attribute.STMT_LIST)
        ? lineOwners.get().getOrDefault(typeUnit.root().number(Attribute.STMT_LIST), typeUnit)
        : typeUnit;
  }

  private Map<Long, Unit> indexLineOwners() {
    Map<Long, Unit> owners = new HashMap<>();
    for (InfoSection section : infoSections) {
      for (int i = 0; i < section.headers().size(); i++) {
        try {
          if (!section.headers().get(i).isTypeUnit()
              && section.unit(i).root().has(Attribute.STMT_LIST)) {
            owners.putIfAbsent(section.unit(i).root().number(Attribute.STMT_LIST), section.unit(i));
          }
        } catch (InputException e) {
          context.skipped(e, "the unit is");
        }
      }
    }
    return owners;
  }

  private Map<Long, Long> indexTypeUnits() {
    Map<Long, Long> ids = new HashMap<>();
    for (InfoSection section : infoSections) {
      for (UnitHeader header : section.headers()) {
        if (header.isTypeUnit()) {
          ids.putIfAbsent(header.id(), section.id(header.offset() + header.typeOffset()));
        }
      }
    }
    return ids;
  }
}
