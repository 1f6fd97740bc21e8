package dev.optweave.capture.command;

/** Compilers that take the same flags for records. */
public enum Family {
  // In the order in which they are tried: Intel's and NVIDIA's may also mention the others.
  IFX("ifx \\(IFX\\)"),
  ICX("Intel\\(R\\) oneAPI"),
  NVIDIA("NVIDIA Compilers"),
  FLANG("flang(-new)? version"),
  CLANG("clang version"),
  GCC("\\) \\d+\\.\\d+\\.\\d+(?s:.*)Free Software Foundation");

  /** A regular expression for a part of what --version prints. */
  final String banner;

  Family(String banner) {
    this.banner = banner;
  }
}
