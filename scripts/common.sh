# Shared by the scripts here. `package` also runs on macOS, whose bash is 3.2, and in Git Bash.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
mkdir -p "${CARGO_TARGET_DIR:=target}"
target=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR=$target
packages=$target/packages
cross=${OUTMARCH_CROSS:-$target/cross}
profile=${OUTMARCH_PROFILE:-release}
profile_folder=${profile/#dev/debug}
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)

scratch=$(mktemp -d)
background_ids=""
clean_up() {
  for process in $background_ids; do kill "$process" 2>/dev/null || true; done
  rm -rf "$scratch"
}
trap clean_up EXIT

heading() { printf '== %s\n' "$*"; }
fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

apt_get() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" "$@"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# Installs whichever of these Debian packages are missing.
need() {
  local missing=() package
  for package; do is_installed "$package" || missing+=("$package"); done
  if ((${#missing[@]})); then
    apt_get update
    apt_get install -y --no-install-recommends "${missing[@]}"
  fi
}

# Makes `cargo` able to build for a target from Linux. It changes the environment, so call it in a subshell.
cross_toolchain() {
  export CARGO_TARGET_DIR=$cross/target CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-win32
  if [[ -d $(rustc --print target-libdir --target "$1") ]]; then
    return
  elif ! command -v micromamba >/dev/null; then
    rustup target add "$1"
    return
  fi
  [[ -x $cross/rust/bin/cargo ]] ||
    micromamba create -qy -p "$cross/rust" -c conda-forge {rust,rust-src,rust-std-aarch64-apple-darwin}=1.96.0
  export PATH=$cross/rust/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc RUSTC_BOOTSTRAP=1
  # conda-forge has no standard library for MinGW, so it is built from source.
  [[ $1 != *-windows-gnu ]] || export CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
}

# await WHAT COMMAND...: runs the command until it succeeds, for up to two minutes.
await() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "no sign of $what"
    sleep 0.3
  done
}

# Starts a virtual display, of the size in `screen` or else 1280x720, and exports DISPLAY.
start_display() {
  need xvfb xdotool xkb-data imagemagick jq libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0
  Xvfb -displayfd 1 -screen 0 "${screen:-1280x720}x24" -nolisten tcp -noreset >"$scratch/display" 2>/dev/null &
  background_ids+=" $!"
  await "a display" test -s "$scratch/display"
  DISPLAY=:$(<"$scratch/display")
  export DISPLAY
}

has_picture() { (($(import -window root -format %k info:) > 200)); }
has_journal() { [[ -n $(find home -name 'journal-*' -size +0) ]]; }
has_ended() { ! kill -0 "$1"; }

# play SCREENSHOT PROGRAM...: in an empty folder, begins a game in a window, steps east by key, saves and quits
# by key, and loads the hero to see that the step was taken.
play() {
  local screenshot=$1 game before after
  shift
  cd "$(mktemp -d -p "$scratch")"
  before=$(echo state | "$@" --home unmoved script --seed 7 | jq .x)
  "$@" --home home new --seed 7 --name Ada &
  game=$!
  background_ids+=" $game"
  await "the first frame" has_picture
  # With no window manager, nothing else gives it the focus.
  xdotool search --onlyvisible --name '^Outmarch$' windowfocus --sync
  sleep 1
  xdotool key --delay 0 Right
  await "the step" has_journal
  sleep 1
  import -window root "$screenshot"
  xdotool key ctrl+x
  await "the game ending" has_ended "$game"
  wait "$game" || fail "the game ended with code $?"
  background_ids=${background_ids% *}
  after=$(echo state | "$@" --home home script --load Ada | jq .x)
  ((after > before)) || fail "the hero should have stepped east from $before, and is at $after"
  cd "$root"
}
