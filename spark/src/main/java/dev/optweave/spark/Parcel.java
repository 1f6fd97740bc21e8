package dev.optweave.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way to another machine, which unpacks it on first use. Unlike Spark's own
 * serialization, it carries paths: these mean the same on a shared file system.
 */
final class Parcel<T> implements Serializable {
  private record PathName(String name) implements Serializable {
    Object readResolve() {
      return Path.of(name);
    }
  }

  private final byte[] bytes;
  private transient @Nullable T kept;

  Parcel(T value) {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(buffer) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) {
            return object instanceof Path path ? new PathName(path.toString()) : object;
          }
        }) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    bytes = buffer.toByteArray();
  }

  /** The one copy that the tasks of an executor share. */
  synchronized T shared() {
    if (kept == null) {
      kept = unpack();
    }
    return kept;
  }

  @SuppressWarnings("unchecked") // The constructor wrote it.
  T unpack() {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
