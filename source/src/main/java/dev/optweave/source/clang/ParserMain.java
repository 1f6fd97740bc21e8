package dev.optweave.source.clang;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.optweave.core.PairIndex;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.Encoder;
import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.TreeFormat;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * The child process that runs libclang. It first says why it can't, or nothing, and then answers
 * each compile command on its standard input. {@link Parser} is the other side.
 */
final class ParserMain {
  /** CXTranslationUnit_DetailedPreprocessingRecord and _KeepGoing. */
  private static final int OPTIONS = 0x1 | 0x200;

  private static final int SEVERITY_ERROR = 3;
  private static final long STACK_BYTES = 256 << 20;

  private final Path project;
  private final List<String> ownFlags;
  private final UnitWalk walk = new UnitWalk();
  private final PairIndex sentFiles = new PairIndex();
  private final long index = call("createIndex", 0, 0);

  private ParserMain(Path project, List<String> ownFlags) {
    this.project = project;
    this.ownFlags = ownFlags;
    // The newest function that is needed. A library without it is refused before any unit.
    LibClang.function("Cursor_getVarDeclInitializer");
  }

  /** Takes the project's folder, and then flags for every unit. */
  public static void main(String[] arguments) {
    // libclang may be stuck, and then never reads that its parent has gone.
    var _ =
        ProcessHandle.current()
            .parent()
            .map(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
    Thread.ofPlatform().stackSize(STACK_BYTES).start(() -> serve(List.of(arguments)));
  }

  private static void serve(List<String> arguments) {
    Frames frames =
        new Frames(
            new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    try {
      ParserMain parser;
      try {
        parser =
            new ParserMain(Path.of(arguments.getFirst()), arguments.subList(1, arguments.size()));
      } catch (LinkageError | NoSuchElementException e) {
        boolean isOld = e instanceof NoSuchElementException;
        frames.send(out -> out.string(isOld ? "it is older than version 12" : "it doesn't load"));
        return;
      }
      frames.send(out -> out.string(""));
      while (true) {
        CompileCommand command = TreeFormat.readCommand(frames.receive());
        frames.send(out -> parser.answer(command, out));
      }
    } catch (IOException _) {
      // The parent has no more work.
    }
  }

  private void answer(CompileCommand command, Encoder out) {
    try (Arena arena = Arena.ofConfined()) {
      List<List<String>> attempts = new ClangFlags(command).attempts();
      for (List<String> flags : attempts) {
        long unit = parse(command, flags, arena);
        if (unit == 0) {
          continue;
        }
        Places places = new Places(unit, command.directory(), project);
        Diagnostic error = firstError(unit, arena);
        if (error.isAboutFlags() && !flags.equals(attempts.getLast())) {
          call("disposeTranslationUnit", unit);
          continue;
        }
        Describer describer = new Describer(places, arena, command.language() != SourceLanguage.C);
        int[] roots = walk.walk(unit, describer, flags);
        write(error.text(command, places), places.files(), describer.forest, roots, out);
        call("disposeTranslationUnit", unit);
        return;
      }
      write(
          command.source() + ": libclang refuses its flags",
          List.of(),
          new Forest(),
          new int[0],
          out);
    }
  }

  private long parse(CompileCommand command, List<String> flags, Arena arena) {
    List<String> all = new ArrayList<>(ownFlags);
    all.addAll(flags);
    MemorySegment words = arena.allocate(JAVA_LONG, all.size());
    for (int i = 0; i < all.size(); i++) {
      words.setAtIndex(JAVA_LONG, i, arena.allocateFrom(all.get(i)).address());
    }
    long source = arena.allocateFrom(command.source().toString()).address();
    return call("parseTranslationUnit", index, source, words.address(), all.size(), 0, 0, OPTIONS);
  }

  /** The message is empty if there is no error. */
  private record Diagnostic(String message, MemorySegment location) {
    boolean isAboutFlags() {
      return !message.isEmpty() && LibClang.word(location, 0) == 0;
    }

    String text(CompileCommand command, Places places) {
      if (message.isEmpty()) {
        return "";
      }
      places.find(location);
      if (places.file == Forest.NONE) {
        return command.source() + ": " + message;
      }
      Places.File file = places.files().get(places.file);
      SourceFile lines = new SourceFile(file.path(), file.bytes(0, file.size()), false);
      return "%s:%d:%d: %s"
          .formatted(file.path(), lines.line(places.offset), lines.column(places.offset), message);
    }
  }

  private static Diagnostic firstError(long unit, Arena arena) {
    int count = (int) call("getNumDiagnostics", unit);
    for (int i = 0; i < count; i++) {
      long diagnostic = call("getDiagnostic", unit, i);
      if ((int) call("getDiagnosticSeverity", diagnostic) >= SEVERITY_ERROR) {
        return new Diagnostic(
            LibClang.stringAt(LibClang.function("getDiagnosticSpelling"), diagnostic),
            LibClang.locationAt(LibClang.function("getDiagnosticLocation"), arena, diagnostic, 0));
      }
    }
    return new Diagnostic("", MemorySegment.NULL);
  }

  /** A file's content is sent the first time only; after that its number stands for it. */
  private void write(
      String error, List<Places.File> files, Forest forest, int[] roots, Encoder out) {
    out.string(error);
    out.integer(files.size());
    for (Places.File file : files) {
      int known = sentFiles.size();
      int id = sentFiles.intern(0, file.digest());
      out.integer(id);
      if (id == known) {
        out.string(file.path().toString());
        out.bytes(file.bytes(0, file.size()));
      }
      out.flag(file.isSystem());
    }
    forest.write(out);
    out.ints(roots);
  }

  private static long call(String name, long... arguments) {
    return LibClang.call(LibClang.function(name), arguments);
  }
}
