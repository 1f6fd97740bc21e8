package dev.optweave.cli.usage;

import java.util.List;

/** optweave(1), in the man macros of roff. */
public final class ManPage {
  private static final String END =
      """
      .SH ENVIRONMENT
      .TP
      .B OPTWEAVE_LLVM
      The folder or major version of the LLVM to use, in place of the first on the PATH.
      .TP
      .B OPTWEAVE_JAVA_FLAGS
      More flags for Java, between blanks.
      .TP
      .BR CC ", " CXX ", " FC
      The compilers of the examples.
      .TP
      .B BROWSER
      The browser that shows the explorer.
      .SH FILES
      .TP
      .I $XDG_CACHE_HOME/optweave
      What can be made again; by default ~/.cache/optweave. It may be deleted at any time.
      .TP
      .I $XDG_DATA_HOME/optweave
      The compiler records that builds have kept; by default ~/.local/share/optweave.
      .SH EXIT STATUS
      0 done, 1 a gate failed, 2 bad input or usage, 70 a fault in Optweave.
      The commands build and record end with the status of what they ran.
      .SH SEE ALSO
      The manual is in the folder share/doc/optweave of the installation.
      Start with docs/tutorial.md.
      """;

  private ManPage() {}

  public static String of(List<Usage> commands, String version) {
    StringBuilder page = new StringBuilder();
    page.append(
        """
        .TH OPTWEAVE 1 "" "Optweave %s" "User Commands"
        .nh
        .ad l
        .SH NAME
        optweave \\- show what the compiler did to C, C++ and Fortran code, and what to change
        .SH SYNOPSIS
        .B optweave
        .I COMMAND
        .RI [ OPTIONS ]
        .SH COMMANDS
        """
            .formatted(version));
    for (Usage command : commands) {
      page.append(".TP 12\n.B " + command.name() + "\n" + escape(command.summary()) + "\n");
    }
    page.append(".SH OPTIONS\nEvery command takes these.\n");
    options(Usage.COMMON.stream().sorted().toList(), page);
    page.append(".SH THE COMMANDS IN DETAIL\n");
    for (Usage command : commands) {
      page.append(".SS " + escape(command.synopsis()) + "\n");
      for (String paragraph : command.description().split("\n\n", -1)) {
        // A paragraph with an indented line is a table or a list, and keeps its shape.
        page.append(
            paragraph.contains("\n ") || paragraph.startsWith(" ")
                ? ".PP\n.nf\n" + escape(paragraph) + "\n.fi\n"
                : ".PP\n" + escape(paragraph) + "\n");
      }
      options(command.options().stream().sorted().toList(), page);
      page.append(".PP\nExamples:\n.RS\n.nf\n" + escape(command.examples()) + "\n.fi\n.RE\n");
    }
    return page.append(END).toString();
  }

  private static void options(List<Option> options, StringBuilder page) {
    for (Option option : options) {
      String value = option.value.isEmpty() ? "" : " \\fI" + escape(option.value) + "\\fR";
      page.append(".TP\n\\fB" + escape(option.word()) + "\\fR" + value + "\n");
      page.append(escape(option.description) + "\n");
    }
  }

  /** What is copied from the page must be what a shell takes. */
  private static String escape(String text) {
    return text.replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("`", "\\(ga")
        .replace("\"", "\\(dq")
        .replaceAll("(?m)^\\.", "\\\\&.");
  }
}
