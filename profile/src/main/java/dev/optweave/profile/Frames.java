package dev.optweave.profile;

import dev.optweave.core.Interned;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.PairIndex;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The distinct places in code that a profile names. A caller's frame lies inside its call
 * instruction: readers take 1 from a return address.
 */
public final class Frames {
  public enum Kind {
    /** The value is an offset in a loaded file. */
    OFFSET,
    /** The value is a link-time address in a loaded file. */
    ADDRESS,
    /** It has a {@link Name}, and may have a file. */
    NAMED,
    KERNEL,
    /** The value is a run-time address that no mapping covers. */
    UNMAPPED
  }

  /**
   * A place as the recording tool named it.
   *
   * @param context what tells apart the activations of a function that the tool counted apart: its
   *     level of recursion from 2, then its callers; else empty
   * @param line 0 if unknown
   * @param address link-time, or -1
   */
  public record Name(
      @Nullable String function,
      String context,
      @Nullable String sourceFile,
      int line,
      long address) {
    /** Whether the function was already running when it was called. */
    public boolean isReentry() {
      return !context.isEmpty() && Character.isDigit(context.charAt(0));
    }
  }

  private static final Kind[] KINDS = Kind.values();

  private final Interned<LoadedFile> files = new Interned<>();
  private final Interned<Name> names = new Interned<>();
  private final PairIndex frames = new PairIndex();

  public int size() {
    return frames.size();
  }

  public List<LoadedFile> files() {
    return files.list();
  }

  public Kind kind(int frame) {
    return KINDS[frames.first(frame) % KINDS.length];
  }

  /** An index into {@link #files}, or -1. */
  public int file(int frame) {
    return frames.first(frame) / KINDS.length - 1;
  }

  /** The offset or address. */
  public long value(int frame) {
    return frames.second(frame);
  }

  public @Nullable Name name(int frame) {
    return kind(frame) == Kind.NAMED ? names.list().get((int) value(frame)) : null;
  }

  public int addFile(LoadedFile file) {
    return files.intern(file);
  }

  public int add(Kind kind, int file, long value) {
    return frames.intern((file + 1) * KINDS.length + kind.ordinal(), value);
  }

  public int addNamed(int file, Name name) {
    return add(Kind.NAMED, file, names.intern(name));
  }

  /** Adds a frame of another profile. */
  int add(Frames other, int frame, UnaryOperator<LoadedFile> rename) {
    int file =
        other.file(frame) < 0 ? -1 : addFile(rename.apply(other.files().get(other.file(frame))));
    return other.name(frame) instanceof Name name
        ? addNamed(file, name)
        : add(other.kind(frame), file, other.value(frame));
  }
}
