package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;

/** Writes little-endian numbers, and arrays with their lengths first, for a {@link Decoder}. */
public final class Encoder {
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final Consumer<ByteBuffer> sink;

  /** The sink must be done with each buffer when it returns. */
  public Encoder(Consumer<ByteBuffer> sink) {
    this.sink = sink;
  }

  public void integer(int value) {
    room(Integer.BYTES).putInt(value);
  }

  public void wide(long value) {
    room(Long.BYTES).putLong(value);
  }

  public void flag(boolean value) {
    integer(value ? 1 : 0);
  }

  public void string(String text) {
    bytes(text.getBytes(UTF_8));
  }

  public void strings(List<String> texts) {
    integer(texts.size());
    texts.forEach(this::string);
  }

  public void bytes(byte[] bytes) {
    bytes(bytes, bytes.length);
  }

  void bytes(byte[] bytes, int count) {
    integer(count);
    for (int at = 0; at < count; ) {
      int some = Math.min(count - at, room(1).remaining());
      buffer.put(bytes, at, some);
      at += some;
    }
  }

  public void ints(int[] values) {
    ints(values, values.length);
  }

  void ints(int[] values, int count) {
    integer(count);
    for (int at = 0; at < count; ) {
      int some = Math.min(count - at, room(Integer.BYTES).remaining() / Integer.BYTES);
      buffer.asIntBuffer().put(values, at, some);
      buffer.position(buffer.position() + some * Integer.BYTES);
      at += some;
    }
  }

  public void flush() {
    sink.accept(buffer.flip());
    buffer.clear();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }
}
