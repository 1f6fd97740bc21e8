package dev.optweave.weave.cost;

import org.jspecify.annotations.Nullable;

/** A source line of one image's code, by the path that the compiler recorded. */
public record Line(Image image, String file, int line) {
  // Written out, because the generated methods are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Line it
        && line == it.line
        && file.equals(it.file)
        && image.equals(it.image);
  }

  @Override
  public int hashCode() {
    return file.hashCode() * 31 + line;
  }
}
