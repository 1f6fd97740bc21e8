package dev.optweave.weave.cost;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.Lazy;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Parallel;
import dev.optweave.profile.Frames;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.subject.Binaries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each frame of a profile lies. An image's files are read when it is first asked about. */
public final class Sites {
  private final List<ImageSites> images = new ArrayList<>();
  private final ImageSites[] owners;
  private final int[] members;
  private final Lazy<Map<Routine, String>> routineNames = new Lazy<>(this::nameRoutines);

  Sites(Frames frames, Binaries binaries) {
    for (LoadedFile file : frames.files()) {
      Binaries.Found found = binaries.find(file);
      String name = found.module() instanceof ModuleEntry entry ? entry.id() : file.name();
      images.add(new ImageSites(new Image(name, file, found.match(), found.module()), frames));
    }
    ImageSites kernel = new ImageSites(Image.KERNEL, frames);
    ImageSites unknown = new ImageSites(Image.UNKNOWN, frames);
    Map<String, ImageSites> byFunction = new HashMap<>();
    owners = new ImageSites[frames.size()];
    members = new int[frames.size()];
    for (int frame = 0; frame < frames.size(); frame++) {
      if (frames.kind(frame) == Frames.Kind.KERNEL) {
        owners[frame] = kernel;
      } else if (frames.file(frame) >= 0) {
        owners[frame] = images.get(frames.file(frame));
      } else if (frames.name(frame) instanceof Frames.Name name
          && name.function() instanceof String function
          && name.address() < 0) {
        owners[frame] = byFunction.computeIfAbsent(function, _ -> program(function, unknown));
      } else {
        owners[frame] = unknown;
      }
      members[frame] = owners[frame].add(frame);
    }
    images.add(kernel);
    images.add(unknown);
  }

  /** The number of frames. */
  public int size() {
    return owners.length;
  }

  /** The profile's files in its order, then the kernel and the unknown. */
  public List<Image> images() {
    return images.stream().map(it -> it.image).toList();
  }

  public Image image(int frame) {
    return owners[frame].image;
  }

  /** The link-time address, or -1. That of a caller lies inside its call instruction. */
  public long address(int frame) {
    return owners[frame].address(frame);
  }

  public Routine routine(int frame) {
    return owners[frame].routine(members[frame]);
  }

  /** A frame's line, then those of the calls that it was inlined through. Null is unknown. */
  public List<@Nullable Line> lines(int frame) {
    return owners[frame].lines(members[frame]);
  }

  /** The functions that were inlined at a frame, innermost first. Each has one of its lines. */
  public List<Declaration> inlined(int frame) {
    long address = address(frame);
    if (address < 0 || !(image(frame).module() instanceof CodeModule module)) {
      return List.of();
    }
    return module.binary().debugInfo().inlineStack(address).stream()
        .filter(at -> at.scope() >= 0 && at.unit().scopes().isInlined(at.scope()))
        .map(at -> at.unit().scopes().declaration(at.scope()))
        .toList();
  }

  /** The readable name of each function that holds a frame. */
  public Map<Routine, String> routineNames() {
    return routineNames.get();
  }

  /** Finds the functions and lines of all frames at once, which is quicker than one by one. */
  public void resolveLines() {
    List<Runnable> work = new ArrayList<>();
    for (ImageSites sites : images) {
      if (!sites.isEmpty()) {
        work.add(() -> sites.lines(0));
        work.add(() -> sites.routine(0));
      }
    }
    Parallel.forEach(work.size(), i -> work.get(i).run());
  }

  @Nullable Spot spot(int frame) {
    return owners[frame].spot(members[frame]);
  }

  private Map<Routine, String> nameRoutines() {
    List<Routine> routines = IntStream.range(0, size()).mapToObj(this::routine).distinct().toList();
    List<String> names = Routine.names(routines);
    Map<Routine, String> byRoutine = HashMap.newHashMap(routines.size());
    for (int i = 0; i < routines.size(); i++) {
      byRoutine.put(routines.get(i), names.get(i));
    }
    return byRoutine;
  }

  /** Cachegrind names no files, so the program has the functions whose names it defines. */
  private ImageSites program(String function, ImageSites otherwise) {
    return images.stream()
        .filter(
            it -> it.image.entry() != null && it.image.entry().role() == ModuleEntry.Role.OPENED)
        .filter(it -> it.named(function) != null)
        .findFirst()
        .orElse(otherwise);
  }
}
