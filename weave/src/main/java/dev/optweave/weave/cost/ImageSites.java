package dev.optweave.weave.cost;

import dev.optweave.binary.dwarf.DebugInfo;
import dev.optweave.binary.dwarf.Frame;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Outline;
import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.core.names.Demangler;
import dev.optweave.profile.Frames;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Spot.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the frames of one image lie, each once. Functions and lines need only symbols and
 * debug information; spots need the module's code analysed.
 */
final class ImageSites {
  final Image image;
  private final Frames frames;
  private final IntList members = new IntList();
  private final Lazy<Map<String, String>> symbolsByName = new Lazy<>(this::demangleSymbols);
  private final Lazy<Routine[]> routines = new Lazy<>(this::findRoutines);
  private final Lazy<List<List<@Nullable Line>>> lines = new Lazy<>(this::findLines);
  private final Lazy<@Nullable Spot[]> spots = new Lazy<>(this::findSpots);

  ImageSites(Image image, Frames frames) {
    this.image = image;
    this.frames = frames;
  }

  /** Returns the frame's number among the members. */
  int add(int frame) {
    members.add(frame);
    return members.size() - 1;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  Routine routine(int member) {
    return routines.get()[member];
  }

  List<@Nullable Line> lines(int member) {
    return lines.get().get(member);
  }

  @Nullable Spot spot(int member) {
    return spots.get()[member];
  }

  /** Where a frame lies in the module, or -1. */
  long address(int frame) {
    return switch (frames.kind(frame)) {
      case OFFSET ->
          image.module() instanceof CodeModule module
              ? module.binary().elf().addressOfOffset(frames.value(frame))
              : -1;
      case ADDRESS -> frames.value(frame);
      case NAMED -> frames.name(frame) instanceof Frames.Name name ? name.address() : -1;
      case KERNEL, UNMAPPED -> -1;
    };
  }

  /** The module's function that valgrind gives this name, which it demangles. */
  Outline.@Nullable Entry named(String name) {
    if (!(image.module() instanceof CodeModule module)) {
      return null;
    }
    Outline outline = module.binary().outline();
    int version = name.indexOf('@');
    List<Outline.Entry> found = outline.withSymbol(version < 0 ? name : name.substring(0, version));
    if (found.isEmpty() && symbolsByName.get().get(name) instanceof String symbol) {
      found = outline.withSymbol(symbol);
    }
    return found.isEmpty() ? null : found.getFirst();
  }

  private Map<String, String> demangleSymbols() {
    Map<String, String> symbols = new HashMap<>();
    if (image.module() instanceof CodeModule module) {
      List<String> mangled =
          module.binary().outline().symbols().stream().filter(it -> it.startsWith("_Z")).toList();
      List<String> names = Demangler.demangleAll(mangled);
      for (int i = 0; i < names.size(); i++) {
        symbols.put(names.get(i), mangled.get(i));
      }
    }
    return symbols;
  }

  private Routine[] findRoutines() {
    CodeModule module = image.module();
    Routine[] found = new Routine[members.size()];
    for (int member = 0; member < found.length; member++) {
      int frame = members.get(member);
      String name = frames.name(frame) instanceof Frames.Name given ? given.function() : null;
      long address = address(frame);
      Outline.Entry entry =
          module != null && address >= 0
              ? module.binary().outline().at(address)
              : name == null ? null : named(name);
      found[member] =
          entry == null
              ? new Routine(image, name, -1)
              : new Routine(image, entry.symbol(), entry.address());
    }
    return found;
  }

  private List<List<@Nullable Line>> findLines() {
    DebugInfo info =
        image.module() instanceof CodeModule module ? module.binary().debugInfo() : null;
    return Parallel.map(members.size(), member -> linesOf(members.get(member), info));
  }

  private List<@Nullable Line> linesOf(int frame, @Nullable DebugInfo info) {
    List<@Nullable Line> found = new ArrayList<>(2);
    long address = address(frame);
    if (info != null && address >= 0) {
      for (Frame at : info.inlineStack(address)) {
        boolean known = at.file() >= 0 && at.line() > 0;
        found.add(known ? new Line(image, info.files().get(at.file()), at.line()) : null);
      }
    }
    if (found.isEmpty()
        && frames.name(frame) instanceof Frames.Name name
        && name.sourceFile() instanceof String file
        && name.line() > 0) {
      found.add(new Line(image, file, name.line()));
    }
    return found;
  }

  private @Nullable Spot[] findSpots() {
    @Nullable Spot[] found = new Spot[members.size()];
    if (image.module() instanceof CodeModule module) {
      Map<Function, LineSpots> byLine = new HashMap<>();
      for (int member = 0; member < found.length; member++) {
        long address = address(members.get(member));
        int row = module.instructions().rowAt(address >= 0 ? address : routine(member).address());
        if (row >= 0) {
          Function function = module.code().functionOf(row);
          found[member] =
              address >= 0
                  ? new Spot(function, row, Precision.INSTRUCTION)
                  : byLine
                      .computeIfAbsent(function, _ -> new LineSpots(module, function))
                      .at(frames.name(members.get(member)));
        }
      }
    }
    return found;
  }
}
