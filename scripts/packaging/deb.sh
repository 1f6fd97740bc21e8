# shellcheck shell=bash
# Wraps an installation for Debian and Ubuntu.

# write_deb INSTALLATION VERSION LEVEL SCRATCH FOLDER: takes the installation apart, and prints the file's name.
write_deb() {
  local tree=$4 architecture deb
  architecture=$(dpkg --print-architecture)
  deb=$5/optweave_$2_$architecture.deb
  mkdir -p "$tree"/{DEBIAN,usr/bin,usr/lib}
  mv "$1/share" "$tree/usr"
  rm -r "${1:?}/bin"
  mv "$1" "$tree/usr/lib/optweave"
  ln -s ../lib/optweave/optweave "$tree/usr/bin/optweave"
  mv "$tree"/usr/share/zsh/{site-functions,vendor-completions}
  gzip -9n "$tree/usr/share/man/man1/optweave.1"
  cat "$tree"/usr/share/doc/optweave/{licences/README.txt,LICENSE} >"$tree/usr/share/doc/optweave/copyright"
  cat >"$tree/DEBIAN/control" <<END
Package: optweave
Version: $2
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Optweave} <${DEBEMAIL:-optweave@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: libc6 (>= 2.28), libstdc++6, zlib1g
Recommends: gcc, libc6-dev, binutils, llvm, libclang-dev, linux-perf | linux-tools-generic
Suggests: g++, gfortran, valgrind, libopenmpi-dev, metis
Section: devel
Priority: optional
Description: shows what the compiler did to C, C++ and Fortran code
 An explorer and a command line for machine code, the compiler's reasons,
 profiles, traces and meshes. It brings its own Java runtime.
END
  # Given a time, dpkg-deb would lower the files' own to it, and the start-up cache goes by those.
  quietly env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zgzip "-z$3" --build "$tree" "$deb"
  echo "$deb"
}
