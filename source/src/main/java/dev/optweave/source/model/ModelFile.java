package dev.optweave.source.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.Cache;
import dev.optweave.core.InputException;
import dev.optweave.source.commands.Commands.Origin;
import dev.optweave.source.tree.Decoder;
import dev.optweave.source.tree.Encoder;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.TreeFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A model as bytes: a signature, the format's version, the content, and a CRC-32C of all that. */
final class ModelFile {
  /** All that is saved. Each unit has a digest from {@link Lookups}. */
  record Content(
      Path folder, Origin origin, String description, SyntaxTree tree, List<Long> lookups) {}

  private static final byte[] SIGNATURE = "optweave model\n\0".getBytes(US_ASCII);
  private static final int VERSION = 1;
  private static final long WINDOW = 1L << 30;

  private ModelFile() {}

  static boolean isOne(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE);
    } catch (IOException _) {
      return false;
    }
  }

  static void write(Content content, Path file) {
    AtomicFile.write(
        file, out -> encode(content, b -> out.write(b.array(), b.arrayOffset(), b.limit())));
  }

  static Content read(Path file) {
    if (!isOne(file)) {
      throw new InputException(
          file + (Files.exists(file) ? ": not a saved model" : ": no such file"));
    }
    try (Arena arena = Arena.ofConfined();
        FileChannel channel = FileChannel.open(file)) {
      return decode(
          file.toString(), channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena));
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  static void toCache(Content content, String key, Map<String, String> environment) {
    Cache.of(environment).put(key, sink -> encode(content, sink));
  }

  static @Nullable Content fromCache(String key, Map<String, String> environment) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = Cache.of(environment).latest(key, arena);
      return bytes == null ? null : decode(key, bytes);
    } catch (InputException _) {
      return null;
    }
  }

  private static void encode(Content content, Cache.Sink sink) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(SIGNATURE);
    sink.write(ByteBuffer.wrap(SIGNATURE));
    Encoder out =
        new Encoder(
            bytes -> {
              checksum.update(bytes.duplicate());
              try {
                sink.write(bytes);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    try {
      out.integer(VERSION);
      out.string(content.folder().toString());
      out.integer(content.origin().ordinal());
      out.string(content.description());
      TreeFormat.write(content.tree(), out);
      content.lookups().forEach(out::wide);
      out.flush();
      out.integer((int) checksum.getValue());
      out.flush();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getCause() == null ? null : e.getCause().getMessage(), e);
    }
  }

  private static Content decode(String name, MemorySegment bytes) {
    long size = bytes.byteSize() - Integer.BYTES;
    Decoder in = new Decoder(name, bytes.asSlice(Math.min(SIGNATURE.length, bytes.byteSize())));
    int version = in.integer();
    if (version > VERSION) {
      throw new InputException(
          "%s: a model of format %d, which needs a newer Optweave".formatted(name, version));
    }
    CRC32C checksum = new CRC32C();
    for (long at = 0; at < size; at += WINDOW) {
      checksum.update(bytes.asSlice(at, Math.min(WINDOW, size - at)).asByteBuffer());
    }
    int stated = bytes.asSlice(size).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN).getInt();
    in.require(
        version == VERSION && stated == (int) checksum.getValue(), "it is cut off or altered");
    Path folder = in.path();
    int origin = in.integer();
    in.require(origin >= 0 && origin < Origin.values().length, "unknown commands");
    String description = in.string();
    SyntaxTree tree = TreeFormat.read(in);
    List<Long> lookups = tree.units().stream().map(_ -> in.wide()).toList();
    return new Content(folder, Origin.values()[origin], description, tree, lookups);
  }
}
