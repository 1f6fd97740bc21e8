package dev.optweave.source.fortran;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Fortran source file, and what its compile command says about reading it.
 *
 * @param definitions macros, each as it would follow {@code #define}
 * @param fixedForm null to go by the file's name and looks
 */
public record FortranFile(
    Path path, List<String> definitions, List<Path> includeFolders, @Nullable Boolean fixedForm) {

  /** A file that is compiled in a folder with some arguments, or with none if they are unknown. */
  public static FortranFile of(Path file, Path folder, List<String> arguments) {
    List<String> definitions = new ArrayList<>(List.of("__GFORTRAN__ 1"));
    List<Path> includeFolders = new ArrayList<>();
    Boolean fixedForm = null;
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      boolean isApart = argument.length() == 2 && i + 1 < arguments.size();
      String value = isApart ? arguments.get(i + 1) : argument.replaceFirst("^-.", "");
      if (argument.startsWith("-D")) {
        definitions.add(value.contains("=") ? value.replaceFirst("=", " ") : value + " 1");
      } else if (argument.startsWith("-I") && value.indexOf(0) < 0) {
        includeFolders.add(folder.resolve(value));
      } else if (List.of("-ffixed-form", "-fixed", "-Mfixed").contains(argument)) {
        fixedForm = true;
      } else if (List.of("-ffree-form", "-free", "-Mfree").contains(argument)) {
        fixedForm = false;
      } else if (List.of("-fopenmp", "-qopenmp").contains(argument)) {
        definitions.add("_OPENMP 201511");
      }
    }
    return new FortranFile(
        folder.resolve(file).normalize(), definitions, includeFolders, fixedForm);
  }
}
