package dev.optweave.source;

import java.nio.file.Path;
import java.util.Locale;

/** The language of a source file. {@code FORTRAN} is free form. */
public enum SourceLanguage {
  C,
  CPP,
  FORTRAN,
  FORTRAN_FIXED,
  OTHER;

  public boolean isFortran() {
    return this == FORTRAN || this == FORTRAN_FIXED;
  }

  public static SourceLanguage of(Path file) {
    return of(file.toString());
  }

  /** Judges by the name alone. Headers count as C++, also those without an extension. */
  public static SourceLanguage of(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    int dot = name.lastIndexOf('.');
    String extension = dot < 0 ? "" : name.substring(dot + 1);
    return switch (extension.toLowerCase(Locale.ROOT)) {
      case "c" -> extension.equals("c") ? C : CPP;
      case "i" -> C;
      case "cc", "cp", "cpp", "cxx", "c++", "ii", "cppm", "ixx", "cu", "hip" -> CPP;
      case "", "h", "hh", "hp", "hpp", "hxx", "h++", "cuh" -> CPP;
      case "tcc", "tpp", "txx", "ipp", "icc", "inl", "inc", "def" -> CPP;
      case "f90", "f95", "f03", "f08", "f18", "cuf" -> FORTRAN;
      case "f", "for", "ftn", "f77", "fpp" -> FORTRAN_FIXED;
      default -> OTHER;
    };
  }
}
