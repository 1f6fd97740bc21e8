package dev.optweave.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Gives a reader seeded mutations of an input. Each must get an answer, or a refusal of one line,
 * in bounded time and memory. {@code -Doptweave.fuzz=50} runs 50 times the rounds.
 */
public final class Fuzz {
  /** A stretch of an input's bytes. */
  public record Part(int offset, int size) {
    int end() {
      return offset + size;
    }
  }

  /** Reads an input, asks all that it can answer, and may assert what holds of any answer. */
  public interface Reader<T> {
    void read(T input) throws Exception;
  }

  private static final int DEPTH = Integer.getInteger("optweave.fuzz", 1);

  private final int rounds;
  private final List<Part> parts;

  private Fuzz(int rounds, List<Part> parts) {
    this.rounds = rounds;
    this.parts = parts;
  }

  public static Fuzz rounds(int rounds) {
    return new Fuzz(scaled(rounds), List.of());
  }

  /** The rounds of a test that makes its own inputs. */
  public static int scaled(int rounds) {
    return rounds * DEPTH;
  }

  /** Damages only these parts, one at a time, and moves no byte. */
  public Fuzz within(List<Part> only) {
    return new Fuzz(rounds, only);
  }

  /** Returns how many mutants were refused. */
  public int bytes(byte[] original, Reader<byte[]> reader) {
    return run(original, "", reader);
  }

  /** Returns how many mutants were refused. */
  public int text(String original, Reader<String> reader) {
    return bytes(original.getBytes(UTF_8), bytes -> reader.read(new String(bytes, UTF_8)));
  }

  /**
   * Puts each mutant in the file's place, and at last the file itself. A refusal must name the file
   * or its folder. Returns how many mutants were refused.
   */
  public int file(Path file, Reader<Path> reader) {
    return fileOf(file.resolveSibling(""), file, _ -> reader.read(file));
  }

  /** As {@link #file}, for one file of a folder that is read as a whole. */
  public int fileOf(Path folder, Path file, Reader<Path> reader) {
    try {
      byte[] original = Files.readAllBytes(file);
      try {
        return run(
            original,
            folder.toString(),
            bytes -> {
              replace(file, bytes);
              reader.read(folder);
            });
      } finally {
        replace(file, original);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For inputs that are made from a seed and not by damage. Returns how many were refused. */
  public int generated(IntFunction<String> inputs, Reader<String> reader) {
    return new Campaign(bytes -> reader.read(new String(bytes, UTF_8)), "")
        .run(rounds, seed -> inputs.apply(seed).getBytes(UTF_8));
  }

  private int run(byte[] original, String named, Reader<byte[]> reader) {
    Mutator mutator = new Mutator(original);
    return new Campaign(reader, named)
        .measure(original)
        .run(rounds, seed -> parts.isEmpty() ? mutator.mutant(seed) : mutator.mutant(seed, parts));
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Files.deleteIfExists(file); // The old file may still be mapped.
    Files.write(file, bytes);
  }
}
