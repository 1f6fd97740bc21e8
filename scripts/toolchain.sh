# shellcheck shell=bash
# Finds the JDK, Maven and Node, and installs one that is missing: from apt where that has a recent
# enough version and we may use it, else from conda-forge into .build/tools. The caller sets $root.

# shellcheck source=scripts/messages.sh
. "${root:?}/scripts/messages.sh"

tools=$root/.build/tools

at_least() { [[ $1 && $(printf '%s\n' "$2" "$1" | sort -V | head -n 1) == "$2" ]]; }

find_jdk() {
  local javac home
  javac=$(command -v javac) && javac=$(readlink -f -- "$javac")
  for home in "${JAVA_HOME:-}" "${javac%/bin/javac}" "$tools/openjdk/lib/jvm" \
    /usr/lib/jvm/* /opt/java/* ~/.sdkman/candidates/java/* ~/.jdks/*; do
    if [[ $home && -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      JAVA_HOME=$(readlink -f -- "$home")
      export JAVA_HOME
      return 0
    fi
  done
  return 1
}

maven_fits() {
  at_least "$(mvn -B --version 2>/dev/null | sed -n 's/.*Apache Maven \([0-9.]*\).*/\1/p')" 3.8
}

# Vite runs on 20.19 and later 20s, and from 22.12 on.
node_fits() {
  local version
  version=$(node --version 2>/dev/null) && command -v npm >/dev/null || return 1
  version=${version#v}
  at_least "$version" 22.12 || { [[ $version == 20.* ]] && at_least "$version" 20.19; }
}

# on_path TEST FOLDER...: passes the test with the PATH as it is, or else with one of the folders first.
on_path() {
  local test=$1 folder
  shift
  if $test; then return 0; fi
  for folder; do
    if [[ -d $folder ]] && PATH=$folder:$PATH $test; then
      export PATH=$folder:$PATH
      return 0
    fi
  done
  return 1
}

find_maven() { on_path maven_fits "$tools/maven/bin" /usr/share/maven/bin; }
find_node() { on_path node_fits "$tools/nodejs/bin" /usr/bin; }

# Sets $as_root to the words that run a command as root. Trying sudo without the right to it
# would send mail to a cluster's administrators, so the user's groups decide.
can_be_root() {
  as_root=()
  if ((EUID == 0)); then return 0; fi
  command -v sudo >/dev/null && [[ " $(id -Gn) " =~ \ (sudo|admin|adm|wheel)\  ]] || return 1
  as_root=(sudo)
  sudo -n true 2>/dev/null || { [[ -t 2 ]] && sudo -v; }
}

apt_offers() {
  local version
  version=$(LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9][0-9.]*\).*/\2/p')
  at_least "$version" "$2"
}

# One broken source makes the update fail, though the others may have what we need.
apt_update() { "${as_root[@]}" apt-get update </dev/null >/dev/null 2>&1 || true; }

apt_install() {
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
}

# install_debian_packages PACKAGE...: installs those that are missing.
install_debian_packages() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu; the tests need what these packages hold: $*"
    return 0
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing with apt: ${missing[*]}"
  if ! { can_be_root && apt_update && apt_install "${missing[@]}"; }; then
    refuse "can't install them; run: sudo apt-get install --no-install-recommends ${missing[*]}"
  fi
}

# need NAME FINDER VERSION 'APT PACKAGES' CONDA-SPEC [CONDA-OPTION...]
need() {
  local name=$1 finder=$2 version=$3 packages conda create
  read -ra packages <<<"$4"
  if $finder; then return 0; fi
  create=(create -y -p "$tools/${5%%[=>]*}" --override-channels -c conda-forge "${@:5}")

  say "$name is missing; looking for it in apt and conda-forge"
  if command -v apt-get >/dev/null && can_be_root && apt_update && apt_offers "${packages[0]}" "$version"; then
    say "installing with apt: ${packages[*]}"
    if apt_install "${packages[@]}" && $finder; then return 0; fi
  fi
  for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if command -v "$conda" >/dev/null; then
      say "installing $5 from conda-forge with ${conda##*/}, into $tools"
      if quietly "$conda" "${create[@]}" && $finder; then return 0; fi
    fi
  done
  if apt_offers "${packages[0]}" "$version"; then
    refuse "can't install $name; run: sudo apt-get install ${packages[*]}"
  fi
  refuse "can't install $name; get micromamba (or mamba or conda), which needs no root, and run: micromamba$(printf ' %q' "${create[@]}")"
}

need_jdk() { need "JDK 25" find_jdk 25 openjdk-25-jdk-headless openjdk=25; }
need_maven() { need "Maven 3.8" find_maven 3.8 maven maven=3.9 --no-deps; }
need_node() { need "Node 20.19" find_node 20.19 "nodejs npm" nodejs=24; }

# npm ci empties node_modules, which a running test may be using, so it runs only when it must.
need_web_packages() {
  local installed=$root/web/node_modules/.installed-lock
  cmp -s "$root/web/package-lock.json" "$installed" && return 0
  (cd "$root/web" && quietly npm ci --include=dev --no-audit --no-fund) &&
    cp "$root/web/package-lock.json" "$installed"
}
