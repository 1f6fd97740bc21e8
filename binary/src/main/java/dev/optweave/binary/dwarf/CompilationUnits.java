package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.LongList;
import dev.optweave.core.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The units of a module that have code, in link order. Each is opened when it is first needed. */
final class CompilationUnits {
  private record Opened(CompilationUnit unit, LongList bounds) {}

  private final SplitUnits splitUnits;
  private final List<Lazy<Optional<Opened>>> slots = new ArrayList<>();
  private final Lazy<List<Opened>> opened = new Lazy<>(this::openAll);
  private final Lazy<List<CompilationUnit>> all =
      new Lazy<>(() -> opened.get().stream().map(Opened::unit).toList());
  private final Lazy<RangeIndex> claims = new Lazy<>(this::indexClaims);
  private final Lazy<RangeIndex> listed;

  CompilationUnits(List<InfoSection> sections, SplitUnits splitUnits) {
    this.splitUnits = splitUnits;
    for (InfoSection section : sections) {
      for (int i = 0; i < section.headers().size(); i++) {
        int header = i;
        int index = slots.size();
        slots.add(new Lazy<>(() -> Optional.ofNullable(open(section, header, index))));
      }
    }
    listed =
        new Lazy<>(() -> sections.size() == 1 ? sections.getFirst().listed() : RangeIndex.EMPTY);
  }

  List<CompilationUnit> all() {
    return all.get();
  }

  /** Those that claim an address themselves. It opens all. */
  List<CompilationUnit> at(long address) {
    return among(claims.get(), address);
  }

  /** Those that .debug_aranges lists at an address. It opens no others. */
  List<CompilationUnit> listedAt(long address) {
    return among(listed.get(), address);
  }

  private List<CompilationUnit> among(RangeIndex index, long address) {
    List<CompilationUnit> found = new ArrayList<>(1);
    for (int owner : index.ownersAt(address)) {
      if (slots.get(owner).get().orElse(null) instanceof Opened it) {
        found.add(it.unit);
      }
    }
    return found;
  }

  private List<Opened> openAll() {
    List<Opened> found = new ArrayList<>();
    Parallel.map(slots.size(), i -> slots.get(i).get()).forEach(it -> it.ifPresent(found::add));
    return found;
  }

  private @Nullable Opened open(InfoSection section, int header, int index) {
    if (section.headers().get(header).isTypeUnit()) {
      return null;
    }
    try {
      Unit unit = section.unit(header);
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
      return bounds.size() == 0
          ? null
          : new Opened(new CompilationUnit(index, unit, splitUnits), bounds);
    } catch (InputException e) {
      section.file().context().skipped(e, "the unit is");
      return null;
    }
  }

  private RangeIndex indexClaims() {
    LongList bounds = new LongList();
    IntList owners = new IntList();
    for (Opened it : opened.get()) {
      for (int i = 0; i < it.bounds.size(); i += 2) {
        bounds.add(it.bounds.get(i));
        bounds.add(it.bounds.get(i + 1));
        owners.add(it.unit.index());
      }
    }
    return new RangeIndex(bounds, owners);
  }
}
