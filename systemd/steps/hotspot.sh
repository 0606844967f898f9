# shellcheck shell=bash
# The table's own Wi-Fi, for where no known network is in reach. hotspot-watch.sh opens it.

HOTSPOT_PROFILE=$PROFILES/pigasus-hotspot.nmconnection
HOTSPOT_DNS=/etc/NetworkManager/dnsmasq-shared.d/pigasus.conf
HOTSPOT_ADDRESS=10.42.0.1

hotspot_setting() {
    sed -n "s/^$1=//p" "$HOTSPOT_PROFILE"
}

add_hotspot() {
    local password
    if [[ ! -s $HOTSPOT_PROFILE ]]; then
        # No letters that look like digits: a parent copies this by hand.
        password=$(python3 -c 'import secrets
print("-".join("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(3)))')
        # Plain WPA2 on 2.4 GHz without protected management frames: what old iPads and every Pi's radio share.
        install -D -m 600 /dev/stdin "$HOTSPOT_PROFILE" <<PROFILE
[connection]
id=pigasus-hotspot
uuid=$(</proc/sys/kernel/random/uuid)
type=wifi
autoconnect=false

[wifi]
mode=ap
band=bg
ssid=$(uname -n | cut -c -32)

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
psk=$password

[ipv4]
method=shared
address1=$HOTSPOT_ADDRESS/24

[ipv6]
method=disabled
PROFILE
    fi
    install -D -m 644 "$HERE/conf/hotspot-dns.conf" "$HOTSPOT_DNS"
    reload_profiles
    systemctl enable --quiet pigasus-hotspot.service
    systemctl restart pigasus-hotspot.service
}

remove_hotspot() {
    [[ -e $HOTSPOT_PROFILE ]] || return 0
    systemctl disable --quiet --now pigasus-hotspot.service
    rm -f "$HOTSPOT_PROFILE" "$HOTSPOT_DNS"
    reload_profiles
}

# Prints why the hotspot cannot open and what to do, or nothing.
radio_trouble() {
    local devices
    if ! devices=$(LC_ALL=C nmcli --get-values TYPE device 2>/dev/null); then
        echo "NetworkManager is not running. Start it with: sudo systemctl enable --now NetworkManager"
    elif ! grep -qx wifi <<<"$devices"; then
        echo "This computer has no Wi-Fi. Use a network cable, or plug in a Wi-Fi adapter."
    elif [[ $(LC_ALL=C nmcli radio wifi) != enabled ]]; then
        echo "The Wi-Fi is switched off, as it is until the Pi knows its country. Give yours, such as DE, FR or GB:"
        echo "  sudo raspi-config nonint do_wifi_country DE && sudo nmcli radio wifi on"
    fi
}
