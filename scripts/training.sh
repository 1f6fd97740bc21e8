# shellcheck shell=bash
# Makes the JVM's start-up caches for a build. The caller sets $root, and has called choose_jvm_flags.

# make_cache BUILD SCRATCH NAME: records which classes and methods real commands use.
make_cache() {
  local java=("$1/jdk/bin/java" "${jvm_flags[@]:?}" "-XX:AOTConfiguration=$2/$3.uses" -cp "$1/lib/optweave-cli.jar")
  # Machine code in the cache would be for this processor, and a cluster's nodes have others.
  local portable=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching)
  LC_ALL=C.UTF-8 XDG_CACHE_HOME=$2 XDG_DATA_HOME=$2 quietly "${java[@]}" -XX:AOTMode=record \
    "-Doptweave.home=${root:?}" dev.optweave.cli.Training "$3" "$2/profiles" &&
    quietly "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$2/cache" "${portable[@]}" &&
    mv "$2/cache" "$1/$3.aot"
}

# Without the caches Optweave only starts more slowly. A JVM loads every class of its cache at the
# start, so `hot`, which is over in half a second, has a small one of its own.
train() {
  local build scratch
  build=$(readlink -f -- "$1")
  scratch=$(mktemp -d "$build/training.XXXXXX")
  # Writing a cache reserves 3 GiB of address space, so under a limit the heap makes way.
  if [[ $(ulimit -v) != unlimited ]]; then choose_jvm_flags '' 128M; fi
  rm -f "$build/hot.aot"
  if ! make_cache "$build" "$scratch" optweave ||
    { [[ -s $scratch/profiles ]] && ! make_cache "$build" "$scratch" hot; }; then
    say "could not make the start-up cache; commands will work, but start more slowly"
  fi
  rm -rf "$scratch"
  touch -r "$build/jdk/lib/modules" "$build/trained"
}
