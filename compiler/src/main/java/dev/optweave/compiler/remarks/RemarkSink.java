package dev.optweave.compiler.remarks;

import dev.optweave.core.names.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the remarks of one file. It shares equal strings and merges repeats as they come. */
public final class RemarkSink {
  /** Template names make longer texts, which nobody reads whole. */
  private static final int LONGEST_TEXT = 1000;

  private final String compiler;
  private final Map<String, String> strings = new HashMap<>();
  private final Map<List<Site>, List<Site>> chains = new HashMap<>();
  private final Map<Map<Detail, Long>, Map<Detail, Long>> details = new HashMap<>();
  private final Map<Remark, Integer> counts = new LinkedHashMap<>();
  private @Nullable String version;
  private long dropped;

  public RemarkSink(String compiler) {
    this.compiler = compiler;
  }

  public void add(Draft draft) {
    Site site = draft.origin.site();
    Remark remark =
        new Remark(
            compiler,
            draft.topic,
            draft.outcome,
            shared(draft.origin.pass()),
            shared(Names.elide(draft.text, LONGEST_TEXT)),
            draft.cause,
            sharedOrNull(draft.origin.symbol()),
            sharedOrNull(draft.callee),
            sharedOrNull(site.file()),
            site.line(),
            site.column(),
            chains.computeIfAbsent(draft.origin.inlinedAt(), List::copyOf),
            details.computeIfAbsent(draft.details, Collections::unmodifiableMap),
            1);
    counts.merge(remark, 1, Integer::sum);
  }

  /** Counts records that say nothing to a programmer, such as a compiler's debugging notes. */
  public void drop(long records) {
    dropped += records;
  }

  public void setVersion(String compilerVersion) {
    version = compilerVersion;
  }

  /** The one copy of a string that the file's remarks share. */
  public String shared(String text) {
    String known = strings.putIfAbsent(text, text);
    return known == null ? text : known;
  }

  public RecordFile finish(Path path, @Nullable String damage) {
    List<Remark> remarks = new ArrayList<>(counts.size());
    counts.forEach((remark, count) -> remarks.add(remark.withRepeats(count)));
    return new RecordFile(path, compiler, version, remarks, dropped, damage);
  }

  private @Nullable String sharedOrNull(@Nullable String text) {
    return text == null ? null : shared(text);
  }
}
