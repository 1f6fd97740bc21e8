package dev.optweave.weave.notes.file;

import java.util.UUID;

/** What a user attached to some code. The components are the fields in the file. */
public sealed interface Entry {
  String id();

  Site on();

  /** A note's text, or the name that a renaming gives. */
  String text();

  Entry moved(Site site);

  record Note(String id, String text, Site on) implements Entry {
    @Override
    public Note moved(Site site) {
      return new Note(id, text, site);
    }
  }

  /** A name for a register over some instructions. The register goes by its full name. */
  record Renaming(String id, String register, String name, Site on) implements Entry {
    @Override
    public String text() {
      return name;
    }

    @Override
    public Renaming moved(Site site) {
      return new Renaming(id, register, name, site);
    }
  }

  /** Random, so that entries made in different clones of a file don't collide. */
  static String newId() {
    String digits = UUID.randomUUID().toString();
    return digits.substring(digits.lastIndexOf('-') + 1);
  }
}
