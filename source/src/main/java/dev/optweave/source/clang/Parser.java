package dev.optweave.source.clang;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.VersionedFiles;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.Decoder;
import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.TreeFormat;
import dev.optweave.source.tree.UnitTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A child process that parses one unit after another. See {@link ParserMain}. */
final class Parser implements AutoCloseable {
  /** Where crashes and time-outs end up. The process is then of no more use. */
  static final class Failure extends Exception {
    Failure(String cause) {
      super(cause);
    }
  }

  private static final Pattern VERSION = Pattern.compile("(\\d{2})(?:\\.\\d+)*");

  private final Process process;
  private final Frames frames;
  private final List<SourceFile> sentFiles = new ArrayList<>();
  private final IntList earlier = new IntList();

  Parser(Path library, Path project, Map<String, String> environment) throws Failure {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:+UseSerialGC",
            "-Xmn16m",
            "-Xmx" + Math.clamp(Runtime.getRuntime().maxMemory() >> 20, 256, 2048) + "m",
            "-XX:CompressedClassSpaceSize=64m",
            "-XX:ReservedCodeCacheSize=64m",
            // Each foreign call inlines so much that compiling would cost more than parsing does,
            // unless it is compiled once, and optimized only when it is very hot.
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline," + Parser.class.getPackageName() + ".*::*",
            "-XX:Tier4InvocationThreshold=30000",
            "-XX:Tier4MinInvocationThreshold=10000",
            "-XX:Tier4CompileThreshold=100000",
            "-XX:Tier4BackEdgeThreshold=300000",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            // A crash leaves no files behind.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-D" + LibClang.PROPERTY + "=" + library,
            "-cp",
            System.getProperty("java.class.path"),
            ParserMain.class.getName(),
            project.toString()));
    resourceFolders(library).stream().limit(1).forEach(dir -> command.add("-resource-dir=" + dir));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    Map<String, String> variables = builder.environment();
    variables.clear();
    variables.putAll(environment);
    // The user's options for Java are for other programs, and may print where the answers go.
    variables.keySet().removeIf(name -> name.matches("(JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS"));
    // libclang's own recovery would take over the signals that the JVM needs.
    variables.put("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
    variables.put("LIBCLANG_NOTHREADS", "1");
    variables.put("LC_ALL", "C.UTF-8");
    // The memory of one unit serves the next, without being faulted in again.
    variables.put("MALLOC_ARENA_MAX", "1");
    variables.putIfAbsent("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    variables.put("MALLOC_TRIM_THRESHOLD_", String.valueOf(256 << 20));
    variables.put("MALLOC_MMAP_THRESHOLD_", String.valueOf(32 << 20));
    variables.put("MALLOC_TOP_PAD_", String.valueOf(64 << 20));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new Failure("no process can be started: " + e.getMessage());
    }
    frames = new Frames(process.getInputStream(), process.getOutputStream());
    String refusal;
    try {
      refusal = frames.receive().string();
    } catch (IOException _) {
      refusal = "the process that was to load it ended, perhaps for lack of memory";
    }
    if (!refusal.isEmpty()) {
      close();
      throw new Failure(refusal);
    }
  }

  UnitTree parse(CompileCommand command, Duration limit) throws Failure {
    CompletableFuture<Boolean> isLate =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        isLate.thenAccept(
            late -> {
              if (late) {
                process.toHandle().destroyForcibly();
              }
            });
    try {
      frames.send(out -> TreeFormat.write(command, out));
      UnitTree tree = read(frames.receive());
      if (isLate.complete(false)) {
        return tree;
      }
    } catch (IOException | InputException _) {
      if (isLate.complete(false)) {
        throw new Failure("libclang crashed");
      }
    }
    throw new Failure(
        "libclang was stopped after %d s; $%s sets that limit"
            .formatted(limit.toSeconds(), Parsers.TIME_LIMIT));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private UnitTree read(Decoder in) {
    String error = in.string();
    List<SourceFile> files = new ArrayList<>();
    for (int left = in.count(Integer.BYTES); left > 0; left--) {
      int id = in.integer();
      if (id == sentFiles.size()) {
        sentFiles.add(new SourceFile(in.path(), in.bytes(), false));
      }
      files.add(new SourceFile(sentFiles.get(id).path(), sentFiles.get(id).bytes(), in.flag()));
    }
    Forest forest = Forest.read(in, files);
    IntList roots = new IntList();
    for (int root : in.ints()) {
      roots.add(root);
    }
    return new UnitTree(files, forest, roots, earlier, error);
  }

  /** Where stddef.h and its kin are. libclang doesn't always find them by itself. */
  private static List<Path> resourceFolders(Path library) {
    String version = library.getFileName().toString().replaceFirst("^\\D*(\\d*).*", "$1");
    List<Path> folders =
        List.of(
            library.resolveSibling("clang"),
            Path.of("/usr/lib/llvm-" + version, "lib/clang"),
            library.resolveSibling("../lib/clang"));
    return folders.stream()
        .flatMap(folder -> VersionedFiles.newestFirst(List.of(folder), VERSION).stream())
        .filter(folder -> Files.exists(folder.resolve("include/stddef.h")))
        .sorted(Comparator.comparing(f -> !f.getFileName().toString().startsWith(version)))
        .toList();
  }
}
