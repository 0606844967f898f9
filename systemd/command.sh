#!/bin/bash
# The `pigasus` command of an installed table. It knows where the table's data is, and pauses the table
# for the commands that need the readers or the data to themselves.
set -u
PIGASUS=/opt/pigasus/current/bin/pigasus
DATA=/var/lib/pigasus

[[ " $* " == *" --help "* ]] && exec "$PIGASUS" "$@"
case ${1:-} in
doctor | trial | flash | restore | reset-pin | animals) pause=yes ;;
address | backup | print | report | voices) pause=no ;;
*) exec "$PIGASUS" "$@" ;;
esac
[[ ${1:-} == animals && ${2:-} != import ]] && pause=no

if ((EUID != 0)); then
    echo "On an installed table this needs root: sudo pigasus $*" >&2
    exit 2
fi

paused=()
carry_on() {
    # What root wrote there would be closed to the service.
    [[ -d $DATA ]] && chown -hR pigasus: "$DATA"
    ((${#paused[@]} == 0)) || systemctl start --no-block "${paused[@]}"
}
trap carry_on EXIT

if [[ $pause == yes ]]; then
    for unit in pigasus-node.service pigasus.service; do
        [[ $(systemctl is-active "$unit") == activ* ]] && paused+=("$unit")
    done
    ((${#paused[@]} == 0)) || systemctl stop "${paused[@]}"
fi
PIGASUS_DATA=$DATA PIGASUS_RIG=/etc/pigasus/rig.toml PIGASUS_OWN_NETWORK=1 "$PIGASUS" "$@"
