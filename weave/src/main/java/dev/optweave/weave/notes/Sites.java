package dev.optweave.weave.notes;

import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Resolver;
import dev.optweave.weave.selection.Selected;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The way between selections and sites in one build of one module. Any thread may ask. */
public final class Sites {
  private final CodeModule module;
  private final SiteMaker maker;
  private final SiteFinder finder;
  private final Map<Site, Attachment> attachments = new ConcurrentHashMap<>();
  private final Map<Site, int[]> instructions = new ConcurrentHashMap<>();
  private final Map<Site, int[]> starts = new ConcurrentHashMap<>();

  Sites(CodeModule module, Path folder) {
    this.module = module;
    Landmarks landmarks = new Landmarks(module, folder);
    maker = new SiteMaker(landmarks);
    finder = new SiteFinder(landmarks);
  }

  public CodeModule module() {
    return module;
  }

  /** The site of a note on a focus. */
  public Site of(Focus focus) {
    return maker.of(focus, Resolver.resolve(module, focus));
  }

  /** The site of a renaming over the instructions of a focus. */
  public Site ofInstructions(Focus focus) {
    return maker.instructions(Resolver.resolve(module, focus));
  }

  /** Unlike a note, a renaming never falls back on source lines. */
  public Attachment find(Entry entry) {
    if (!entry.on().binary().equals(module.id())) {
      return Attachment.ELSEWHERE;
    }
    return entry instanceof Entry.Renaming renaming && rows(renaming).length == 0
        ? Attachment.DETACHED
        : attachments.computeIfAbsent(entry.on(), finder::find);
  }

  /** The ascending rows that a renaming applies to. */
  int[] rows(Entry.Renaming renaming) {
    Site site = renaming.on();
    return site.binary().equals(module.id()) && site.kind().equals(Site.INSTRUCTIONS)
        ? instructions.computeIfAbsent(site, finder::rows)
        : new int[0];
  }

  /** Where a note shows in the code: at its first row in each function that has any. */
  public IntStream startRows(Entry.Note note) {
    Focus focus = find(note).focus();
    return focus == null
        ? IntStream.empty()
        : Arrays.stream(starts.computeIfAbsent(note.on(), _ -> startRows(focus)));
  }

  private int[] startRows(Focus focus) {
    Selected selected = Resolver.resolve(module, focus);
    int main = selected.mainRow();
    return selected.functions().stream()
        .filter(it -> !(focus instanceof Focus.Function) || it.body().position(main) >= 0)
        .mapToInt(
            it -> it.body().position(main) >= 0 ? main : selected.rows(it).findFirst().orElse(main))
        .toArray();
  }
}
