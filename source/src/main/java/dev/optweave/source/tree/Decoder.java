package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads what an {@link Encoder} wrote. It allocates no more than the bytes that are left. */
public final class Decoder {
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final String name;
  private final MemorySegment bytes;
  private long offset;

  /** The name starts each error message. */
  public Decoder(String name, MemorySegment bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  public int integer() {
    return bytes.get(INT, take(Integer.BYTES));
  }

  public long wide() {
    return Integer.toUnsignedLong(integer()) | ((long) integer() << 32);
  }

  public boolean flag() {
    return integer() != 0;
  }

  /** The length of a list whose elements take at least so many bytes each. */
  public int count(int bytesEach) {
    int count = integer();
    require(count >= 0 && (long) count * bytesEach <= bytes.byteSize() - offset, "it is cut off");
    return count;
  }

  public String string() {
    return new String(bytes(), UTF_8);
  }

  public List<String> strings() {
    List<String> texts = new ArrayList<>();
    for (int left = count(Integer.BYTES); left > 0; left--) {
      texts.add(string());
    }
    return List.copyOf(texts);
  }

  public Path path() {
    try {
      Path path = Path.of(string());
      require(path.isAbsolute(), "a relative path");
      return path;
    } catch (InvalidPathException _) {
      throw damaged("an impossible path");
    }
  }

  public byte[] bytes() {
    byte[] values = new byte[count(1)];
    MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, take(values.length), values, 0, values.length);
    return values;
  }

  public int[] ints() {
    int[] values = new int[count(Integer.BYTES)];
    long start = take((long) values.length * Integer.BYTES);
    MemorySegment.copy(bytes, INT, start, values, 0, values.length);
    return values;
  }

  /** Refuses the input as damaged unless something holds. */
  public void require(boolean holds, String otherwise) {
    if (!holds) {
      throw damaged(otherwise);
    }
  }

  private InputException damaged(String cause) {
    return new InputException(name + ": damaged model: " + cause + "; save it again");
  }

  private long take(long size) {
    require(size <= bytes.byteSize() - offset, "it is cut off");
    offset += size;
    return offset - size;
  }
}
