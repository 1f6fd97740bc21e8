# shellcheck shell=bash
# Takes the place of builds.sh in an installation, whose one build is `built`. The caller sets $root.

# shellcheck source=scripts/messages.sh
. "${root:?}/scripts/messages.sh"

# Java refuses its start-up cache if a jar's time has changed, as it does under cp -r and scp.
# These files had one time when they were packaged, and are too large to be copied in one tick.
restore_times() {
  local file jar=$build/lib/optweave-cli.jar large=("$build"/{optweave.aot,jdk/lib/modules})
  for file in "${large[@]}"; do
    if [[ -O $jar && ($file -nt $jar || $file -ot $jar) ]]; then
      touch -c -d "@$(<"$build/time")" "$build"/lib/*.jar "${large[@]}" 2>/dev/null || true
    fi
  done
}

use_build() {
  build=$root/built
  restore_times
}
