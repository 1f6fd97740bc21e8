package dev.optweave.source.clang;

import dev.optweave.core.InputException;

/** There is no libclang that works. The message names the package. */
public final class MissingLibClang extends InputException {
  MissingLibClang(String message) {
    super(message);
  }
}
