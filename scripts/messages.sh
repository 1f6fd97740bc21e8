# shellcheck shell=bash
# How the scripts talk to the user. Standard output belongs to the command that was asked for.

say() { printf 'optweave: %s\n' "$*" >&2; }

# Ends with the status for bad input or usage.
refuse() {
  say "$*"
  exit 2
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" </dev/null 2>&1) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}
