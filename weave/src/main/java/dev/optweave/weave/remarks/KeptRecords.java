package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The record files of a kept build, each with the unit that it belongs to. */
final class KeptRecords {
  private KeptRecords() {}

  static List<Candidate> of(KeptBuild build, List<CompilationUnit> units, FileIds files) {
    Map<Integer, List<CompilationUnit>> bySource =
        units.stream()
            .collect(Collectors.groupingBy(unit -> files.of(unit.name(), unit.directory())));
    bySource.remove(-1);
    List<Candidate> all = new ArrayList<>();
    for (KeptUnit kept : build.units()) {
      List<CompilationUnit> own =
          bySource.getOrDefault(files.of(kept.source().toString(), ""), List.of());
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
}
