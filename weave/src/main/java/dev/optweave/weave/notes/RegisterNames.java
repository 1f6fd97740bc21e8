package dev.optweave.weave.notes;

import dev.optweave.weave.notes.file.Entry;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that users gave to registers in one module's instructions. */
public final class RegisterNames {
  private final Sites sites;
  private final Map<String, List<Entry.Renaming>> byRegister;

  RegisterNames(Sites sites, List<Entry> entries) {
    this.sites = sites;
    byRegister =
        entries.stream()
            .filter(Entry.Renaming.class::isInstance)
            .map(Entry.Renaming.class::cast)
            .collect(Collectors.groupingBy(Entry.Renaming::register));
  }

  /** Where renamings overlap, that of the fewest instructions holds. */
  public @Nullable String at(int row, String register) {
    String name = null;
    int fewest = Integer.MAX_VALUE;
    for (Entry.Renaming renaming : byRegister.getOrDefault(register, List.of())) {
      int[] rows = sites.rows(renaming);
      if (rows.length < fewest && Arrays.binarySearch(rows, row) >= 0) {
        name = renaming.name();
        fewest = rows.length;
      }
    }
    return name;
  }
}
