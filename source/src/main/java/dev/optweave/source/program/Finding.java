package dev.optweave.source.program;

import java.util.List;
import java.util.Locale;

/**
 * Something that a reader of the program should look at.
 *
 * @param name of what it is about: the variable, the member, the function that is called
 * @param message one sentence
 * @param function the index of the function that it is in, or -1
 * @param related other places, such as the second definition or the steps of a cycle
 */
public record Finding(
    Kind kind, String name, String message, Place place, int function, List<Place> related) {

  /** The gravest first. */
  public enum Kind {
    PARSE_FAILURE("A translation unit has an error, so the model may lack some of it."),
    ODR_VIOLATION("One name has definitions that differ, against the one-definition rule."),
    UNSAFE_CALL("A library function is called that isn't told how much it may write."),
    DEPENDENCY_CYCLE("Files or folders depend on each other, so none can be used or tested alone."),
    GLOBAL_VARIABLE("A variable outside any function or class can be changed."),
    PUBLIC_DATA_MEMBER("A class lets any code change one of its data members.");

    private final String meaning;

    Kind(String meaning) {
      this.meaning = meaning;
    }

    public String meaning() {
      return meaning;
    }

    /** Such as "unsafe-call". */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * A line of a file.
   *
   * @param file an index of {@link Program#files}, or -1 if it is unknown
   * @param line 0 if it is unknown
   * @param note what is there, or empty
   */
  public record Place(int file, int line, String note) {}

  /** One that has a single place, outside any function. */
  public static Finding at(Kind kind, String name, String message, int file, int line) {
    return new Finding(kind, name, message, new Place(file, line, ""), -1, List.of());
  }
}
