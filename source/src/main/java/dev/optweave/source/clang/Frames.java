package dev.optweave.source.clang;

import dev.optweave.source.tree.Decoder;
import dev.optweave.source.tree.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** The messages between a parent and a child process, each with its length first. */
final class Frames {
  private final DataInputStream in;
  private final DataOutputStream out;
  private final ByteArrayOutputStream message = new ByteArrayOutputStream();
  private final Encoder encoder =
      new Encoder(b -> message.write(b.array(), b.arrayOffset(), b.limit()));

  Frames(InputStream in, OutputStream out) {
    this.in = new DataInputStream(in);
    this.out = new DataOutputStream(out);
  }

  void send(Consumer<Encoder> content) throws IOException {
    message.reset();
    content.accept(encoder);
    encoder.flush();
    out.writeInt(message.size());
    message.writeTo(out);
    out.flush();
  }

  /** Throws {@link EOFException} once the other side has ended. */
  Decoder receive() throws IOException {
    int size = in.readInt();
    // This allocates as the bytes come, so text that a dying process prints can't ask for
    // gigabytes.
    byte[] bytes = in.readNBytes(Math.max(size, 0));
    if (bytes.length != size) {
      throw new EOFException();
    }
    return new Decoder("libclang", MemorySegment.ofArray(bytes));
  }
}
