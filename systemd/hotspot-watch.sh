#!/bin/bash
# Opens the table's hotspot after a minute with no network. The Pi's radio cannot look for the home network
# while it is a hotspot, so an unused hotspot closes now and then: after a power cut the router may only
# have been slower to start than the Pi.
set -u
export LC_ALL=C

PROFILE=pigasus-hotspot
# The service gives this name to a network while it tries a parent's password.
TRIAL=pigasus-trial
LOOK_EVERY_S=15
OPEN_AFTER_S=60
CLOSE_UNUSED_AFTER_S=600

offline_s=0
unused_s=0
quiet=no

while sleep "$LOOK_EVERY_S"; do
    active=$(nmcli --terse --fields TYPE,STATE,DEVICE,NAME connection show --active) || continue
    radio=$(awk -F: -v name="$PROFILE" '$4 == name { print $3 }' <<<"$active")

    if [[ $radio ]]; then
        offline_s=0
        unused_s=$((unused_s + LOOK_EVERY_S))
        [[ $(iw dev "$radio" station dump) ]] && unused_s=0
        if ((unused_s >= CLOSE_UNUSED_AFTER_S)); then
            nmcli connection down "$PROFILE" >/dev/null
            unused_s=0
        fi
    elif grep -qE "^802-(3-ethernet|11-wireless):activated:|:$TRIAL\$" <<<"$active"; then
        offline_s=0
    else
        unused_s=0
        offline_s=$((offline_s + LOOK_EVERY_S))
        if ((offline_s >= OPEN_AFTER_S)); then
            offline_s=0
            # The last look around, from which a parent on the hotspot chooses a network.
            nmcli --terse --fields SSID-HEX,MODE,SIGNAL,SECURITY device wifi list >"$RUNTIME_DIRECTORY/networks"
            # A radio that is missing or blocked fails every time: say so once, not every minute.
            if answer=$(nmcli connection up "$PROFILE" 2>&1); then
                quiet=no
            elif [[ $quiet == no ]]; then
                echo "The hotspot did not open. Is the Wi-Fi country set (raspi-config)? $answer" >&2
                quiet=yes
            fi
        fi
    fi
done
