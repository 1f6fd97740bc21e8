# shellcheck shell=bash
# Gathers the licences of what a package holds. The caller sets $root.

# Prints what third-party.txt says of a jar.
licence_of() {
  local pattern rest
  while read -r pattern rest; do
    # shellcheck disable=SC2053 # It is a pattern.
    if [[ $1 == $pattern ]]; then
      echo "$rest"
      return
    fi
  done <"${root:?}/scripts/packaging/third-party.txt"
  refuse "$1 has no line in scripts/packaging/third-party.txt; add its licence there"
}

# Lists the explorer's packages, and copies their licence files.
web_licences() {
  local folder version licence
  node -p 'Object.entries(require(process.argv[1]).packages).filter(([folder, it]) => folder && !it.dev)
    .map(([folder, it]) => [folder, it.version, it.license].join(" ")).join("\n")' "$root/web/package-lock.json" |
    while read -r folder version licence; do
      printf '%-52s %s\n' "${folder#*/} $version" "$licence"
      mkdir -p "$1/${folder#*/}"
      find "$root/web/$folder/" -maxdepth 1 -iname 'licen[cs]e*' -exec cp -t "$1/${folder#*/}" {} +
    done
}

# write_licences JARS FOLDER
write_licences() {
  local jar name licence
  mkdir -p "$2"
  cp "$root/scripts/packaging/licence-texts.txt" "$2"
  {
    cat <<'END'
Optweave is under the Apache License 2.0, and comes with the works below. Their own licence files and
notices are in the folders beside this file. For those that ship none, the texts are in ../LICENSE
(Apache-2.0), in licence-texts.txt (MIT and BSD), and in java/jakarta.annotation-api-* (EPL-2.0).

The Java runtime is OpenJDK: GPL-2.0 with the Classpath Exception; see built/jdk/legal in the installation.
Its source is at https://github.com/openjdk/jdk25u, and built/jdk/release names the version.

Java libraries, from which native code for other systems has been removed:

END
    for jar in "$1"/*.jar; do
      name=${jar##*/}
      [[ $name != optweave-* ]] || continue
      licence=$(licence_of "$name")
      printf '%-52s %s\n' "$name" "$licence"
      mkdir -p "$2/java/${name%.jar}"
      unzip -qjoC -d "$2/java/${name%.jar}" "$jar" '*licen[cs]e*' '*notice*' -x '*.class' 2>/dev/null || (($? == 11))
    done
    printf '\nThe explorer:\n\n'
    web_licences "$2/web"
    printf '\n@viz-js/viz is Copyright (c) Michael Daines. It holds Graphviz (EPL, https://graphviz.org) and Expat (MIT).\n'
  } >"$2/README.txt"
  find "$2" -type d -empty -delete
}
