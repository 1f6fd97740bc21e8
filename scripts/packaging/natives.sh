# shellcheck shell=bash
# Keeps the machine code of a package within what RHEL 8 has.

newest_versions=(GLIBC_2.28 GLIBCXX_3.4.25 CXXABI_1.3.11 GCC_7.0.0)
system_libraries='^(lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|z)\.so\.[0-9]+|ld-linux.*)$'
native_name='\.(so|dll|dylib|jnilib)([._][^/]*)?$'

natives_in() { unzip -Z1 "$1" | { grep -E "$native_name" || true; }; }

# drop_foreign_natives JAR...: a jar brings its library for every system, and the runtime is for one.
drop_foreign_natives() {
  local jar foreign own='amd64|x86_64'
  if [[ $(uname -m) == aarch64 ]]; then own='aarch64|arm64'; fi
  for jar; do
    foreign=$(natives_in "$jar" | { grep -vE "linux[/_]($own)" || true; })
    if [[ $foreign ]]; then zip -q -d "$jar" -@ <<<"$foreign"; fi
  done
}

# Prints each symbol version and library that an ELF file needs and RHEL 8 lacks. Those of the
# libraries in the folder $2 don't count.
needs_beyond() {
  local version newest library
  for version in $(readelf -W --version-info "$1" | sed -n 's/.* Name: \([^ ]*\) *Flags:.*/\1/p'); do
    for newest in "${newest_versions[@]}"; do
      # A name without a number, such as GLIBC_ABI_DT_RELR, sorts last, and is newer too.
      if [[ $version == "${newest%_*}"_* ]] && ! printf '%s\n' "$version" "$newest" | LC_ALL=C sort -VC; then
        echo "$version"
      fi
    done
  done
  for library in $(readelf -W --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
    [[ $library =~ $system_libraries || $(find "$2" -name "$library") ]] || echo "$library"
  done
}

# check_natives FOLDER SCRATCH: refuses a folder with an ELF file, loose or in a jar, that needs more.
check_natives() {
  local jar file magic needs natives faults=0
  mkdir -p "$2"
  while IFS= read -r -d '' jar; do
    mapfile -t natives < <(natives_in "$jar")
    if ((${#natives[@]})); then unzip -q -d "$2/${jar##*/}" "$jar" "${natives[@]}"; fi
  done < <(find "$1" -name '*.jar' -print0)
  while IFS= read -r -d '' file; do
    LC_ALL=C read -r -n 4 -d '' magic <"$file" || true
    [[ $magic == $'\x7fELF' ]] || continue
    needs=$(LC_ALL=C needs_beyond "$file" "$1")
    if [[ $needs ]]; then
      file=${file#"$1/"}
      say "${file#"$2/"} needs ${needs//$'\n'/, }"
      faults=$((faults + 1))
    fi
  done < <(find "$1" "$2" -type f -print0)
  ((faults == 0)) ||
    refuse "that is more than RHEL 8 has (${newest_versions[*]}). A distribution's JDK is built for that distribution: set \$JAVA_HOME to Temurin's, and delete .build"
}
