# shellcheck shell=bash
# Makes the JVM's start-up cache for a build. The caller sets $root, and has called choose_jvm_flags.

# Records which classes and methods real commands use. Without the cache Optweave only starts more slowly.
train() {
  local build scratch java
  # Machine code in the cache would be for this processor, and a cluster's nodes have others.
  local portable=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching)
  build=$(readlink -f -- "$1")
  scratch=$(mktemp -d "$build/training.XXXXXX")
  # Writing the cache reserves 3 GiB of address space, so under a limit the heap makes way.
  if [[ $(ulimit -v) != unlimited ]]; then choose_jvm_flags '' 128M; fi
  java=("$build/jdk/bin/java" "${jvm_flags[@]:?}" "-XX:AOTConfiguration=$scratch/uses" -cp "$build/lib/optweave-cli.jar")
  if LC_ALL=C.UTF-8 XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch quietly "${java[@]}" -XX:AOTMode=record "-Doptweave.home=${root:?}" dev.optweave.cli.Training &&
    quietly "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$scratch/cache" "${portable[@]}"; then
    mv "$scratch/cache" "$build/optweave.aot"
  else
    say "could not make the start-up cache; commands will work, but start more slowly"
  fi
  rm -rf "$scratch"
  touch -r "$build/jdk/lib/modules" "$build/trained"
}
