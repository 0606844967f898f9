#!/bin/bash
# Installs, upgrades and removes Pigasus on Raspberry Pi OS. docs/installing.md says what it changes.
set -euo pipefail
umask 022
export PATH=/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=${HERE%/*}
BOOT=/boot/firmware
RIG=/etc/pigasus/rig.toml
# Longer than the units' watchdog, so that a version whose loop never turns is found out.
STEADY_S=12

# shellcheck source=systemd/steps/boot.sh
. "$HERE/steps/boot.sh"
# shellcheck source=systemd/steps/data.sh
. "$HERE/steps/data.sh"
# shellcheck source=systemd/steps/network.sh
. "$HERE/steps/network.sh"
# shellcheck source=systemd/steps/versions.sh
. "$HERE/steps/versions.sh"

say() { echo "$*"; }

fail() {
    echo "$*" >&2
    exit 1
}

refuse() {
    echo "$*" >&2
    exit 2
}

usage() {
    cat <<USAGE
Usage: sudo systemd/install.sh [--rig RIG] [--name NAME] [--hotspot | --no-hotspot]
       sudo systemd/install.sh --uninstall

  --rig RIG      pico, pi, pi-plain, six, bench, or a rig file of your own. Needed the first time
  --name NAME    the table's address is NAME.local. The first installation takes "pigasus"
  --hotspot      open a Wi-Fi hotspot where no known network is in reach
  --no-hotspot   take that hotspot away again
  --uninstall    remove Pigasus, but not the family's data

Run it again to upgrade. What you do not name stays as it is.
USAGE
}

read_options() {
    rig='' name='' hotspot='' uninstall='' reboot=''
    while (($#)); do
        case $1 in
        --rig=* | --name=*)
            set -- "${1%%=*}" "${1#*=}" "${@:2}"
            continue
            ;;
        --rig | --name)
            [[ ${2:-} && $2 != --* ]] || refuse "$1 needs a value. See --help."
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        --hotspot) hotspot=yes ;;
        --no-hotspot) hotspot=no ;;
        --uninstall) uninstall=yes ;;
        -h | --help) usage && exit ;;
        *) refuse "There is no option $1. See --help." ;;
        esac
        shift
    done
    [[ -z $uninstall || -z $rig$name$hotspot ]] || refuse "--uninstall takes no other option."
    name=${name,,}
    name=${name%.local}
    [[ -z $name || $name =~ ^[[:alnum:]]([[:alnum:]-]{0,61}[[:alnum:]])?$ && $name != *[![:ascii:]]* ]] ||
        refuse "A name has up to 63 letters (a to z), digits and hyphens, such as: --name pigasus-2"
    if [[ $rig && ! -f $rig ]]; then
        [[ -f $SOURCE/hw/rigs/${rig,,}.toml ]] ||
            refuse "There is no rig $rig. Name pico, pi, pi-plain, six, bench, or the path of a rig file."
        rig=$SOURCE/hw/rigs/${rig,,}.toml
    fi
}

check_host() {
    ((EUID == 0)) || refuse "This needs root. Run it again with sudo."
    [[ -d /run/systemd/system ]] || refuse "This needs a running systemd, as on Raspberry Pi OS. On a PC, try: make demo"
    exec 9>/run/pigasus-install.lock
    flock --nonblock 9 || refuse "Another installation is running. Wait for it to end."
}

# Prints the kinds of board in a rig, as this version reads it.
boards_of() {
    "$1/bin/python" -I - "$2" <<'PYTHON'
import sys
from pathlib import Path
from pigasus.rig import load_rig
from pigasus.words import Refused

try:
    print("", *(node.board.value for node in load_rig(Path(sys.argv[1])).nodes), "")
except Refused as refusal:
    sys.exit(refusal.text.en)
PYTHON
}

stop_table() {
    local unit
    for unit in pigasus.service pigasus-node.service; do
        [[ ! -e /etc/systemd/system/$unit ]] || systemctl stop "$unit"
    done
}

start_table() {
    if [[ $1 == yes ]]; then
        systemctl enable --quiet pigasus-node.service
        systemctl start --no-block pigasus-node.service
    else
        systemctl disable --quiet pigasus-node.service
    fi
    systemctl enable --quiet pigasus.service
    systemctl start pigasus.service 2>/dev/null || true
}

run_of() {
    systemctl is-active --quiet "$1" && systemctl show --value --property InvocationID "$1"
}

page_answers() {
    python3 -I -c 'import http.client, sys
for path in "/", "/api/state":
    table = http.client.HTTPConnection("127.0.0.1", timeout=20)
    table.request("GET", path)
    if table.getresponse().status != 200:
        sys.exit(1)' 2>/dev/null
}

# Sets `service_runs` and `node_runs`. A unit runs if it is ready and the same process is still there later.
watch_table() {
    local service node=''
    service_runs='' node_runs=''
    service=$(run_of pigasus.service) || return 0
    if [[ $1 == yes ]] && systemctl start pigasus-node.service 2>/dev/null; then
        node=$(run_of pigasus-node.service) || true
    fi
    sleep "$STEADY_S"
    if page_answers && [[ $(run_of pigasus.service) == "$service" ]]; then service_runs=yes; fi
    if [[ $node && $(run_of pigasus-node.service) == "$node" ]]; then node_runs=yes; fi
}

show_log() {
    journalctl --no-pager --quiet --output cat --lines 20 --unit "$1" >&2 || true
}

# Runs on every way out between stopping the old version and seeing the new one run: also on Ctrl-C, and
# when the SSH connection drops.
go_back() {
    trap '' HUP INT TERM PIPE
    set +e
    stop_table
    put_data_back
    mv "$RIG.before" "$RIG"
    switch_to "$old"
    start_table "$had_node"
    keep_only "$old"
    echo "The upgrade was undone. The version and the data from before it are back." >&2
    exit 1
}

install_table() {
    [[ -f $SOURCE/pyproject.toml ]] || refuse "Run the installer from a copy of the whole Pigasus repository."
    [[ $rig || -f $RIG ]] || refuse "Say which table this is: --rig pico, --rig pi, or --rig bench."
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "Pigasus needs Python 3.11 or newer: Raspberry Pi OS Bookworm or Trixie."

    local packages=(python3-venv python3-spidev avahi-daemon) new boards has_node='' node_ran=''
    # Raspberry Pi OS has lgpio; plain Debian, which can serve a table of Picos, does not.
    [[ ! -e /etc/rpi-issue ]] || packages+=(python3-lgpio)
    [[ $hotspot != yes ]] || packages+=(network-manager wpasupplicant dnsmasq-base iw)
    install_packages "${packages[@]}" || fail "Those packages could not be installed. Is the Pi on the internet?"

    new=$(version_of "$SOURCE")
    build_version "$SOURCE" "$new"
    boards=$(boards_of "$new" "${rig:-$RIG}") || refuse "Nothing was changed."
    [[ $boards != *" pi "* ]] || has_node=yes

    old=''
    [[ ! -e $CURRENT ]] || old=$(readlink "$CURRENT")
    if [[ -e $PREVIOUS ]] && ! page_answers; then old=$(readlink "$PREVIOUS"); fi
    # A version that cannot even be run, as after an upgrade of the OS, is nothing to go back to.
    if [[ $old && -f $RIG ]] && "$old/bin/pigasus" --help >/dev/null 2>&1; then
        had_node=''
        if systemctl is-enabled --quiet pigasus-node.service; then had_node=yes; fi
        node_ran=$(run_of pigasus-node.service || true)
        ln -sfn "$old" "$PREVIOUS"
        cp "$RIG" "$RIG.before"
        rm -rf "$SNAPSHOT"
        trap go_back EXIT
        trap 'exit 1' HUP INT TERM PIPE
    else
        old=''
    fi
    stop_table
    back_up "${old:-$new}"

    if [[ $rig && ! $rig -ef $RIG ]]; then
        install -D -m 644 "$rig" "$RIG"
    fi
    switch_to "$new"
    # Data that was put here by hand, or kept from an earlier installation.
    [[ ! -d $DATA ]] || chown -hR pigasus: "$DATA"
    say "Starting Pigasus"
    start_table "$has_node"
    watch_table "$has_node"
    if [[ -z $service_runs ]]; then
        show_log pigasus.service
        fail "Pigasus did not start. Its log is above."
    elif [[ $has_node && $node_ran && -z $node_runs ]]; then
        show_log pigasus-node.service
        fail "The scanner did not start, though it ran before. Its log is above."
    fi
    trap - EXIT HUP INT TERM PIPE

    [[ ! -e $RIG.before ]] || cmp -s "$RIG.before" "$RIG" || cp "$RIG.before" "$RIG.previous"
    rm -f "$RIG.before"
    tidy_backups
    keep_only "$new"
    finish "$has_node"
}

finish() {
    local has_node=$1
    if [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]]; then
        if [[ $has_node ]]; then claim_header "$BOOT"; else release_header "$BOOT"; fi
    elif [[ $has_node ]]; then
        say "There is no $BOOT/config.txt, so SPI was not set up. Is this Raspberry Pi OS?"
    fi
    take_name "$name"
    if [[ $hotspot == no ]]; then
        remove_hotspot
    elif [[ $hotspot == yes || -e $HOTSPOT_PROFILE ]]; then
        add_hotspot
    fi
    sync

    say "Pigasus is installed, and starts whenever the Pi does."
    show_addresses
    if [[ $reboot ]]; then
        say "The Pi's pins were set up anew. Restart it once: sudo reboot"
    elif [[ $has_node && -z $node_runs ]]; then
        say "The scanner is not running. To learn why: sudo pigasus doctor"
    fi
}

uninstall_table() {
    local unit
    remove_hotspot
    for unit in pigasus.service pigasus-node.service; do
        [[ ! -e /etc/systemd/system/$unit ]] || systemctl disable --quiet --now "$unit"
    done
    remove_all_versions
    give_name_back
    [[ ! -f $BOOT/config.txt || ! -f $BOOT/cmdline.txt ]] || release_header "$BOOT"
    sync
    say "Pigasus is removed. The family's data stays in $DATA, its backups in $BACKUPS, the rig in $RIG."
}

main() {
    read_options "$@"
    check_host
    if [[ $uninstall ]]; then uninstall_table; else install_table; fi
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
