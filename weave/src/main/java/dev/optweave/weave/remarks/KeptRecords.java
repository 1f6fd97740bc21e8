package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The record files of a kept build, each with the unit that it belongs to. */
final class KeptRecords {
  private KeptRecords() {}

  static List<Candidate> of(KeptBuild build, List<CompilationUnit> units) {
    Map<String, List<CompilationUnit>> byName =
        units.stream().collect(Collectors.groupingBy(unit -> RecordNames.baseName(unit.name())));
    List<Candidate> all = new ArrayList<>();
    for (KeptUnit kept : build.units()) {
      String source = kept.source().toString();
      List<CompilationUnit> own =
          nearest(byName.getOrDefault(RecordNames.baseName(source), List.of()), source);
      // An archive's member that the linker left out has no unit.
      if (!own.isEmpty() || units.isEmpty() || !build.linkRecords().isEmpty()) {
        CompilationUnit unit = own.size() == 1 ? own.getFirst() : null;
        kept.records()
            .forEach(
                file ->
                    all.add(
                        new Candidate(
                            file, Candidate.Basis.KEPT, unit, kept.directory().toString(), false)));
      }
    }
    String directory = Objects.toString(build.linkDirectory(), "");
    build
        .linkRecords()
        .forEach(file -> all.add(new Candidate(file, Candidate.Basis.KEPT, null, directory, true)));
    return all;
  }

  /** The build may have rewritten the start of the paths in the debug information. */
  private static List<CompilationUnit> nearest(List<CompilationUnit> namesakes, String source) {
    Map<Integer, List<CompilationUnit>> byTail =
        namesakes.stream()
            .collect(
                Collectors.groupingBy(
                    unit ->
                        FileIds.commonTail(FileIds.whole(unit.name(), unit.directory()), source)));
    return namesakes.isEmpty()
        ? namesakes
        : byTail.getOrDefault(Collections.max(byTail.keySet()), List.of());
  }
}
