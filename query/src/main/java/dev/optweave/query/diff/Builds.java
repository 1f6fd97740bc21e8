package dev.optweave.query.diff;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.diff.Pairing;
import dev.optweave.weave.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The modules of two subjects, paired and compared. */
final class Builds {
  /** Below this share of matched code, two programs are taken for unrelated. */
  private static final double LEAST_MATCHED = 0.3;

  private record Key(String old, String now, @Nullable String module) {}

  final Subject old;
  final Subject now;

  /** False for two traces of which one has no binary here. */
  final boolean hasCode;

  final List<Comparison> comparisons = new ArrayList<>();

  /** Archive members that only one has. */
  final List<ModuleEntry> unpaired = new ArrayList<>();

  private final Lazy<Double> matchedShare =
      new Lazy<>(() -> Math.max(matchedShare(true), matchedShare(false)));

  private Builds(Subject old, Subject now, @Nullable String module) {
    this.old = old;
    this.now = now;
    hasCode =
        module != null || !areTraced() || !(old.modules().isEmpty() || now.modules().isEmpty());
    if (!hasCode) {
      return;
    }
    List<ModuleEntry> olds = modules(old, module);
    List<ModuleEntry> news = modules(now, module);
    if (olds.size() == 1 && news.size() == 1) {
      compare(olds.getFirst(), news.getFirst());
    } else {
      for (Pair<ModuleEntry> pair :
          new Pairing<>(olds, news)
              .inOrder((it, _) -> name(it.id()))
              .unique((it, _) -> firstSymbol(it))
              .all()) {
        if (pair.old() != null && pair.now() != null) {
          compare(pair.old(), pair.now());
        } else {
          unpaired.add(pair.either());
        }
      }
    }
    if (module == null && old.profile() != null && now.profile() != null) {
      for (Pair<ModuleEntry> pair :
          new Pairing<>(old.binaries().libraries(), now.binaries().libraries())
              .inOrder((it, _) -> name(it.id()))
              .all()) {
        if (pair.old() != null
            && pair.now() != null
            && !isSameFile(pair.old().module().get(), pair.now().module().get())) {
          compare(pair.old(), pair.now());
        }
      }
    }
  }

  /** By default the first two subjects, of which an index stands for its runs. */
  static Builds of(
      Workspace workspace, @Nullable String old, @Nullable String now, @Nullable String module) {
    List<Subject> runs = workspace.subjects().stream().filter(it -> !it.isMesh()).toList();
    Subject first = old == null && !runs.isEmpty() ? runs.getFirst() : workspace.subject(old);
    Subject second =
        now != null
            ? workspace.subject(now)
            : runs.stream()
                .filter(it -> !it.id().equals(first.id()))
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            first.path()
                                + ": has nothing to be compared with; open two builds or runs"));
    return workspace
        .recent()
        .get(
            new Key(first.id(), second.id(), module),
            Builds.class,
            () -> new Builds(first, second, module));
  }

  Subject side(boolean isOld) {
    return isOld ? old : now;
  }

  /** Null for a module that is not compared, such as a library that both runs share. */
  @Nullable Comparison comparisonOf(String module, boolean isOld) {
    return comparisons.stream()
        .filter(it -> it.side(isOld).id().equals(module))
        .findFirst()
        .orElse(null);
  }

  /** What both subjects call a module, although the programs' files may have different names. */
  String commonName(String module, boolean isOld) {
    return name(comparisonOf(module, isOld) instanceof Comparison it ? it.now().id() : module);
  }

  double matchedShare() {
    return matchedShare.get();
  }

  boolean areTraced() {
    return old.trace() != null && now.trace() != null;
  }

  boolean areRelated() {
    return matchedShare() >= LEAST_MATCHED;
  }

  /** Whether the program and all its libraries are the very same builds. */
  boolean areIdentical() {
    return unpaired.isEmpty()
        && comparisons.stream().allMatch(it -> isSameFile(it.old(), it.now()));
  }

  Diff.Build describe(boolean isOld, int repeats) {
    List<String> own = producer(isOld);
    List<String> other = producer(!isOld);
    return new Diff.Build(
        side(isOld).id(),
        side(isOld).path().toString(),
        own.isEmpty() ? null : own.getFirst(),
        // A compiler that records no flags may have had any.
        other.size() < 2
            ? List.of()
            : own.stream().skip(1).filter(it -> !other.contains(it)).distinct().toList(),
        repeats);
  }

  /** A module's file name, or a member's own, whichever subject it is of. */
  static String name(String id) {
    String plain = id.replaceFirst("#\\d+$", "");
    return plain.endsWith(")")
        ? plain.substring(plain.indexOf('(') + 1, plain.length() - 1)
        : plain;
  }

  /** The compiler, then each of its flags that bears on the code. */
  private List<String> producer(boolean isOld) {
    Map<String, Long> bytes = new TreeMap<>();
    for (Comparison comparison : comparisons) {
      for (Pair<Family> pair : comparison.functions()) {
        if (pair.side(isOld) instanceof Family family
            && comparison.side(isOld).attribution(family.lead()).unit()
                instanceof CompilationUnit unit) {
          bytes.merge(
              unit.producer(), Comparison.isUnchanged(pair) ? 1L : family.bytes() << 16, Long::sum);
        }
      }
    }
    String producer =
        bytes.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse("");
    return Arrays.stream(producer.split(" (?=-)", -1))
        .filter(
            it ->
                !it.isBlank()
                    && !it.matches(
                        "-(o|I|L|MF|MT|dumpbase|dumpdir|fdump|fsave-opt|foptimization-record|frandom-seed).*"))
        // After the compiler's version, or a flag, may come the path of the driver or the source.
        .map(
            it ->
                it.startsWith("-") && !it.startsWith("--param")
                    ? it.split(" ", 2)[0]
                    : it.replaceFirst(" /\\S+( .*)?$", ""))
        .toList();
  }

  private double matchedShare(boolean isOld) {
    long bytes = 0;
    long matched = 0;
    for (Comparison comparison : comparisons) {
      Comparison.Overlap overlap = comparison.overlap(isOld);
      bytes += overlap.bytes();
      matched += overlap.matched();
    }
    for (ModuleEntry entry : unpaired) {
      if (side(isOld).modules().contains(entry)) {
        CodeModule module = entry.module().get();
        bytes += module.functions().stream().mapToLong(module.code()::bytes).sum();
      }
    }
    return bytes == 0 ? (areIdentical() ? 1 : 0) : matched / (double) bytes;
  }

  /** Tells a member that was renamed. */
  private static @Nullable String firstSymbol(ModuleEntry member) {
    return member.module().get().functions().stream()
        .filter(it -> it.origin() == Origin.SYMBOL)
        .map(Function::symbol)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  private void compare(ModuleEntry before, ModuleEntry after) {
    comparisons.add(new Comparison(before.module().get(), after.module().get()));
  }

  private static List<ModuleEntry> modules(Subject subject, @Nullable String module) {
    List<ModuleEntry> found =
        module == null
            ? subject.modules()
            : subject.entries().stream().filter(it -> name(it.id()).equals(name(module))).toList();
    if (found.isEmpty()) {
      throw new InputException(
          module == null
              ? subject.path() + ": names no binary that is here; summary says which to fetch"
              : subject.path()
                  + ": has no member or library "
                  + module
                  + " of its own; summary lists them");
    }
    return found;
  }

  private static boolean isSameFile(CodeModule old, CodeModule now) {
    ElfFile before = old.binary().elf();
    ElfFile after = now.binary().elf();
    try {
      return before.buildId() instanceof String id
          ? id.equals(after.buildId())
          : Files.mismatch(before.path(), after.path()) < 0;
    } catch (IOException _) {
      return false;
    }
  }
}
