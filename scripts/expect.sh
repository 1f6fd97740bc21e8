# shellcheck shell=bash
# What the tests of the scripts share.

failures=0

# expect WHAT GOT PATTERN
expect() {
  # shellcheck disable=SC2053 # The wanted text is a pattern.
  if [[ $2 == $3 ]]; then
    echo "ok    $1"
  else
    printf 'FAIL  %s\n  wanted: %s\n  got:    %s\n' "$1" "$3" "$2"
    failures=$((failures + 1))
  fi
}

outcome() { "$@" 2>&1 && echo "status 0" || echo "status $?"; }
