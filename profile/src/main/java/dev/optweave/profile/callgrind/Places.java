package dev.optweave.profile.callgrind;

import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Frames;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The object, file and function that the next cost lines are in, and those of the next callee. */
final class Places {
  private record Function(@Nullable String name, String context) {}

  private static final Function NO_FUNCTION = new Function(null, "");

  private final Frames frames;
  private final NameTable<Integer> objects = new NameTable<>(this::object);
  private final NameTable<String> files = new NameTable<>(Places::normalised);
  private final NameTable<Function> functions = new NameTable<>(this::function);
  private boolean hasContexts;
  private int object = -1;
  private String functionFile = NameTable.UNKNOWN;
  private String file = NameTable.UNKNOWN;
  private Function function = NO_FUNCTION;
  private @Nullable Integer calleeObject;
  private @Nullable String calleeFile;
  private Function callee = NO_FUNCTION;

  Places(Frames frames) {
    this.frames = frames;
  }

  /** Callgrind itself writes "f'2" for a recursive call of f, and "f'g" for one from g. */
  void expectContexts() {
    hasContexts = true;
  }

  /** Takes a line "key=text", and returns false if the key is none of a place. */
  boolean set(String key, String text) {
    switch (key) {
      case "ob" -> object = objects.read(text);
      case "fl" -> {
        functionFile = files.read(text);
        file = functionFile;
      }
      case "fi", "fe" -> file = files.read(text);
      case "fn" -> {
        function = functions.read(text);
        file = functionFile;
      }
      case "cob" -> calleeObject = objects.read(text);
      case "cfi", "cfl" -> calleeFile = files.read(text);
      case "cfn" -> callee = functions.read(text);
      // A jump's target is not kept, but its names get their numbers here.
      case "jfi" -> files.read(text);
      case "jfn" -> functions.read(text);
      default -> {
        return false;
      }
    }
    return true;
  }

  int frame(long address, long line) {
    return frame(object, file, function, address, line);
  }

  /** A callee's object and file hold for one call, and are else the caller's. */
  int takeCallee(long address, long line) {
    int frame =
        frame(
            calleeObject == null ? object : calleeObject,
            calleeFile == null ? file : calleeFile,
            callee,
            address,
            line);
    calleeObject = null;
    calleeFile = null;
    return frame;
  }

  int undefinedNames() {
    return objects.undefined() + files.undefined() + functions.undefined();
  }

  private int frame(int in, String source, Function of, long address, long line) {
    return frames.addNamed(
        in,
        new Frames.Name(
            of.name,
            of.context,
            source.equals(NameTable.UNKNOWN) ? null : source,
            line < 0 || line > Integer.MAX_VALUE ? 0 : (int) line,
            address));
  }

  private Integer object(String path) {
    // Nobody wants to fetch, or be warned about, the library that valgrind adds to a program.
    String name = path.contains("/vgpreload_") ? "[valgrind]" : path;
    return path.equals(NameTable.UNKNOWN) ? -1 : frames.addFile(new LoadedFile(name, null));
  }

  private Function function(String text) {
    int quote = hasContexts ? text.indexOf('\'') : -1;
    String name = quote < 0 ? text : text.substring(0, quote);
    return new Function(
        name.equals(NameTable.UNKNOWN) || name.isEmpty() ? null : name,
        quote < 0 ? "" : text.substring(quote + 1));
  }

  /** As the paths of debug information are. */
  private static String normalised(String path) {
    try {
      return path.isEmpty() ? NameTable.UNKNOWN : Path.of(path).normalize().toString();
    } catch (InvalidPathException _) {
      return path;
    }
  }
}
