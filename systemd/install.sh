#!/bin/bash
# Installs, upgrades and removes Pigasus on Raspberry Pi OS. docs/installing.md says what it changes.
set -euo pipefail
umask 022
export PATH=/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=${HERE%/*}
BOOT=/boot/firmware
RIG=/etc/pigasus/rig.toml
# A choice that differs from the default is remembered by an empty file.
NO_HOTSPOT=/etc/pigasus/no-hotspot
WITH_VOICE=/etc/pigasus/voice
# Longer than the units' watchdog, so that a version whose loop never turns is found out.
STEADY_S=12

# shellcheck source=systemd/steps/boot.sh
. "$HERE/steps/boot.sh"
# shellcheck source=systemd/steps/data.sh
. "$HERE/steps/data.sh"
# shellcheck source=systemd/steps/network.sh
. "$HERE/steps/network.sh"
# shellcheck source=systemd/steps/hotspot.sh
. "$HERE/steps/hotspot.sh"
# shellcheck source=systemd/steps/addresses.sh
. "$HERE/steps/addresses.sh"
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

pigasus_command() { /usr/local/bin/pigasus "$@"; }

usage() {
    cat <<USAGE
Usage: sudo systemd/install.sh [--rig RIG] [--name NAME] [--no-hotspot] [--voice]
       sudo systemd/install.sh --uninstall

  --rig RIG      pico, pi, pi-plain, six, bench, or a rig file of your own. Needed the first time
  --name NAME    the table's address is NAME.local. The first installation takes "pigasus"
  --no-hotspot   open no Wi-Fi hotspot where no known network is in reach. --hotspot brings it back
  --voice        download a natural voice for the table's speaker. --no-voice goes back to the plain one
  --uninstall    remove Pigasus, but not the family's data

Run it again to upgrade. What you do not name stays as it is.
USAGE
}

read_options() {
    rig='' name='' hotspot='' voice='' uninstall='' reboot='' left_to_do=()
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
        --voice) voice=yes ;;
        --no-voice) voice=no ;;
        --uninstall) uninstall=yes ;;
        -h | --help) usage && exit ;;
        *) refuse "There is no option $1. See --help." ;;
        esac
        shift
    done
    [[ -z $uninstall || -z $rig$name$hotspot$voice ]] || refuse "--uninstall takes no other option."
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

# What was not named stays as it was. The hotspot is on wherever NetworkManager is, as on every Raspberry Pi OS.
recall_choices() {
    [[ $hotspot || ! -e $NO_HOTSPOT ]] || hotspot=no
    if [[ -z $hotspot ]] && has_network_manager; then hotspot=yes; fi
    [[ $voice || ! -e $WITH_VOICE ]] || voice=yes
}

remember_choices() {
    if [[ $hotspot == no ]]; then touch "$NO_HOTSPOT"; else rm -f "$NO_HOTSPOT"; fi
    if [[ $voice == yes ]]; then touch "$WITH_VOICE"; else rm -f "$WITH_VOICE"; fi
}

check_system() {
    # The kernel of a 32-bit Raspberry Pi OS is often a 64-bit one, so uname would mislead.
    [[ $(dpkg --print-architecture) == *64* ]] ||
        refuse "This system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card. Nothing was changed."
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "Pigasus needs Python 3.11 or newer: Raspberry Pi OS Bookworm or Trixie."
}

needed_packages() {
    echo python3-venv python3-spidev avahi-daemon alsa-utils espeak-ng
    # Raspberry Pi OS has lgpio; plain Debian, which can serve a table of Picos, does not.
    [[ ! -e /etc/rpi-issue ]] || echo python3-lgpio
    # A clone that was copied here is upgraded with git, which the Lite image lacks.
    [[ ! -e $SOURCE/.git ]] || echo git
    if [[ $hotspot == yes ]] || has_network_manager; then echo network-manager wpasupplicant polkitd; fi
    [[ $hotspot != yes ]] || echo dnsmasq-base iw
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
    check_system
    recall_choices

    local packages new boards extras='' has_node='' node_ran=''
    read -ra packages <<<"$(needed_packages | xargs)"
    install_packages "${packages[@]}" || fail "Those packages could not be installed. Is the Pi on the internet?"

    [[ $voice != yes ]] || extras='[voice]'
    new=$(version_of "$SOURCE" "$extras")
    build_version "$SOURCE" "$extras" "$new"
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
    remember_choices
    set_up_system "$has_node"
    [[ $voice != yes ]] || download_voices
    [[ $boards != *" pico "* ]] || flash_picos
    sync
    report "$has_node"
}

# Neither of the next two can undo an installation. The table speaks with its plain voice, and plays with old firmware.
download_voices() {
    say "Downloading the voices"
    pigasus_command voices download ||
        left_to_do+=("The natural voices were not all downloaded, for the reason above. Run the installer again.")
}

# Only once the new version has stayed up, so that going back never leaves the Picos ahead of the table.
flash_picos() {
    say "Flashing the Picos"
    pigasus_command flash ||
        left_to_do+=("The Picos were not all flashed, for the reason above. See docs/flashing.md.")
    systemctl start pigasus.service
}

set_up_system() {
    local has_node=$1
    if [[ -f $BOOT/config.txt && -f $BOOT/cmdline.txt ]]; then
        if [[ $has_node ]]; then claim_header "$BOOT"; else release_header "$BOOT"; fi
    elif [[ $has_node ]]; then
        say "There is no $BOOT/config.txt, so SPI was not set up. Is this Raspberry Pi OS?"
    fi
    keep_journal
    take_name "$name"
    copy_netplan_wifi /run/NetworkManager/system-connections "$PROFILES"
    reload_profiles
    if [[ $hotspot == yes ]]; then add_hotspot; else remove_hotspot; fi
}

report() {
    local has_node=$1 line
    say "Pigasus is installed, and starts whenever the Pi does."
    show_addresses
    show_hotspot
    leave_sheet
    for line in "${left_to_do[@]}"; do say "$line"; done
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
    rm -f "$NO_HOTSPOT" "$WITH_VOICE"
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
