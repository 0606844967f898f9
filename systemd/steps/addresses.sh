# shellcheck shell=bash
# What the family takes away from the installation: the table's address, and the way onto its hotspot.

SHEET=pigasus-address.pdf

show_qr_code() {
    "$CURRENT/bin/python" -c 'import segno, sys; segno.make_qr(sys.stdin.read().strip()).terminal(compact=True)'
}

show_addresses() {
    local addresses
    # Each ends in the code that lets a tablet in. The first has the name that Avahi really announces.
    addresses=$(pigasus_command address | grep '^http')
    echo
    sed '1s/^/Open this on the tablet:  /; 2,$s/^/                     or:  /' <<<"$addresses"
    head -n 1 <<<"$addresses" | show_qr_code
}

show_hotspot() {
    local trouble
    [[ -e $HOTSPOT_PROFILE ]] || return 0
    trouble=$(radio_trouble)
    if [[ $trouble ]]; then
        echo "THE HOTSPOT CANNOT OPEN YET. $trouble"
        echo "After that, this is the way in where no known network is in reach. Write it down or take a photo:"
    else
        echo "With no known network in reach, the table opens a hotspot after a minute. Write this down or take a photo:"
    fi
    echo "  Wi-Fi name:  $(hotspot_setting ssid)"
    echo "  Password:    $(hotspot_setting psk)"
    echo "  Address:     http://$HOTSPOT_ADDRESS"
    show_qr_code <<<"WIFI:T:WPA;S:$(hotspot_setting ssid);P:$(hotspot_setting psk);;"
}

# Into the home of whoever ran sudo, and by that user's own hand, since it is theirs and holds two secrets.
leave_sheet() {
    local user=${SUDO_USER:-root} home made
    home=$(getent passwd "$user" | cut -d: -f6)
    made=$(mktemp -d)
    if pigasus_command print address --to "$made" >/dev/null &&
        (umask 077 && runuser -u "$user" -- tee "$home/$SHEET" <"$made/address.pdf" >/dev/null); then
        echo "All this is on one page, to print and keep in the box: $home/$SHEET"
    fi
    rm -r "$made"
    echo "The tablet prints that page too: For parents, Print."
}
