package dev.optweave.capture.store;

import java.lang.foreign.MemorySegment;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hash that names things in the store: the first 128 bits of SHA-256, in hexadecimal. */
final class Digests {
  private static final long LARGEST_BUFFER = 1 << 30;

  private Digests() {}

  static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  static void update(MessageDigest digest, MemorySegment bytes) {
    for (long at = 0; at < bytes.byteSize(); at += LARGEST_BUFFER) {
      digest.update(
          bytes.asSlice(at, Math.min(LARGEST_BUFFER, bytes.byteSize() - at)).asByteBuffer());
    }
  }

  static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  static String of(MemorySegment bytes) {
    MessageDigest digest = start();
    update(digest, bytes);
    return finish(digest);
  }
}
