package dev.optweave.capture.run;

import dev.optweave.capture.store.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The processor of a node, in the words of /proc/cpuinfo. What it doesn't say is empty.
 *
 * @param vendor such as GenuineIntel; on AArch64 the implementer, such as 0x41
 * @param family on AArch64 the architecture
 * @param modelNumber on AArch64 the part
 * @param cores of the whole node
 * @param threads hardware threads of the whole node
 * @param cacheBytes the data caches that one core uses, from level 1 up
 */
public record Processor(
    String model,
    String vendor,
    String family,
    String modelNumber,
    List<String> flags,
    int cores,
    int threads,
    List<Long> cacheBytes) {

  /** Reads what the launcher wrote on a node. */
  static Processor read(Path file) throws IOException {
    Fields fields = Fields.read(file);
    Map<String, String> facts = new HashMap<>();
    for (String line : fields.all("cpuinfo")) {
      String[] parts = line.split(":", 2);
      facts.put(parts[0].strip(), parts.length > 1 ? parts[1].strip() : "");
    }
    return new Processor(
        facts.getOrDefault("model name", ""),
        either(facts, "vendor_id", "CPU implementer"),
        either(facts, "cpu family", "CPU architecture"),
        either(facts, "model", "CPU part"),
        words(either(facts, "flags", "Features")),
        Integer.parseInt(fields.one("cores")),
        Integer.parseInt(fields.one("threads")),
        fields.all("cache").stream().map(Long::valueOf).toList());
  }

  static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" +"));
  }

  private static String either(Map<String, String> facts, String x86, String arm) {
    return facts.getOrDefault(x86, facts.getOrDefault(arm, ""));
  }
}
