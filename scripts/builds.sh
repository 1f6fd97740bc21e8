# shellcheck shell=bash
# Where finished builds are kept, and whether they are up to date. The caller sets $root.
#
# .build/java and .build/web are links to folders that no later build overwrites, because a running
# explorer still reads its own. It holds a shared lock on that folder's `stamp` while it runs.

# shellcheck source=scripts/messages.sh
. "${root:?}/scripts/messages.sh"

# Sets $sources to the files and folders that the part (java or web) is built from.
list_sources() {
  local path candidates
  case $1 in
    java) candidates=("$root"/{pom.xml,*/pom.xml,*/src/main,probe,scripts/jvm.sh}) ;;
    web) candidates=("$root"/web/{src,public,*.html,*.json,vite.config.*}) ;;
  esac
  sources=()
  for path in "${candidates[@]}"; do
    if [[ -e $path ]]; then sources+=("$path"); fi
  done
}

# A folder's time changes when a file leaves it, so this sees deletions too.
sources_are_older() {
  local newer=(-newer "$root/.build/$1/stamp" -print -quit) half
  list_sources "$1"
  half=$((${#sources[@]} / 2))
  # Every command waits for this, so two halves are searched at once.
  [[ -f $root/.build/$1/stamp && -z $(
    find "${sources[@]::half}" "${newer[@]}" &
    exec find "${sources[@]:half}" "${newer[@]}"
  ) ]]
}

# An AOT cache fits one JDK alone. `trained` has the time of that JDK's class library.
is_trained() {
  local modules=$1/jdk/lib/modules
  [[ ${OPTWEAVE_NO_AOT:-} ]] ||
    [[ -f $1/trained && ! $1/trained -nt $modules && ! $1/trained -ot $modules ]]
}

is_ready() {
  sources_are_older "$1" &&
    if [[ $1 == java ]]; then
      [[ -x $root/.build/java/jdk/bin/java ]] && is_trained "$root/.build/java"
    fi
}

# use_build PART DESCRIPTOR: sets $build to an up-to-date build, which stays while the descriptor is open.
use_build() {
  is_ready "$1" || "$root/scripts/build" "$1"
  # shellcheck disable=SC2034
  build=$(readlink -f -- "$root/.build/$1")
  eval "exec $2<\"\$build/stamp\""
  flock --shared "$2" 2>/dev/null || true # Some cluster file systems have no locks.
}
