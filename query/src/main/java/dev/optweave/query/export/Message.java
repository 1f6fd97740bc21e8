package dev.optweave.query.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A protocol buffer being written. Its two wire types are all that pprof needs. */
final class Message {
  private static final int VARINT = 0;
  private static final int LENGTH_DELIMITED = 2;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Message number(int field, long value) {
    return varint(field << 3 | VARINT).varint(value);
  }

  Message bytes(int field, byte[] value) {
    varint(field << 3 | LENGTH_DELIMITED).varint(value.length).bytes.writeBytes(value);
    return this;
  }

  /** An embedded message, or a packed field whose elements are the message's bare varints. */
  Message message(int field, Message value) {
    return bytes(field, value.bytes.toByteArray());
  }

  Message varint(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes.write((int) (rest & 0x7f) | 0x80);
    }
    bytes.write((int) rest);
    return this;
  }

  /** Hands over the fields so far. Those that follow belong to the same message. */
  void drainTo(OutputStream out) throws IOException {
    bytes.writeTo(out);
    bytes.reset();
  }
}
