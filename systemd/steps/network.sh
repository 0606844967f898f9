# shellcheck shell=bash
# How a tablet finds the table: the Pi's name, and its own hotspot.

HOTSPOT_PROFILE=/etc/NetworkManager/system-connections/pigasus-hotspot.nmconnection
HOTSPOT_ADDRESS=10.42.0.1
FORMER_NAME=/etc/pigasus/former-hostname

rename_host() {
    local name=$1
    [[ $(uname -n) == "$name" ]] && return
    touch /etc/hosts
    if grep -q '^127\.0\.1\.1[[:space:]]' /etc/hosts; then
        sed -i "s/^127\.0\.1\.1[[:space:]].*/127.0.1.1\t$name/" /etc/hosts
    else
        printf '127.0.1.1\t%s\n' "$name" >>/etc/hosts
    fi
    hostnamectl set-hostname "$name"
    systemctl try-restart avahi-daemon.service
}

# Only the first installation names the Pi unasked: a name that the family chose later stays.
take_name() {
    local name=$1
    if [[ ! -e $FORMER_NAME ]]; then
        uname -n >"$FORMER_NAME"
        name=${name:-pigasus}
    fi
    [[ -z $name ]] || rename_host "$name"
    systemctl enable --quiet --now avahi-daemon.service
}

give_name_back() {
    [[ -s $FORMER_NAME ]] || return 0
    rename_host "$(<"$FORMER_NAME")"
    rm "$FORMER_NAME"
}

hotspot_setting() {
    sed -n "s/^$1=//p" "$HOTSPOT_PROFILE"
}

add_hotspot() {
    local password
    if [[ ! -e $HOTSPOT_PROFILE ]]; then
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
    reload_profiles
    systemctl enable --quiet pigasus-hotspot.service
    systemctl restart pigasus-hotspot.service
}

remove_hotspot() {
    [[ -e $HOTSPOT_PROFILE ]] || return 0
    systemctl disable --quiet --now pigasus-hotspot.service
    rm "$HOTSPOT_PROFILE"
    reload_profiles
}

reload_profiles() {
    if systemctl is-active --quiet NetworkManager.service; then
        nmcli connection reload
    fi
}

show_qr_code() {
    "$CURRENT/bin/python" -c 'import segno, sys; segno.make_qr(sys.stdin.read().strip()).terminal(compact=True)'
}

show_addresses() {
    local name address code
    name=$(uname -n)
    # What follows the name is the code that lets a tablet in.
    code=$(/usr/local/bin/pigasus address | sed -n '1s|^http://[^/]*||p')
    echo
    echo "Open this on the tablet:  http://$name.local$code"
    for address in $(hostname -I); do
        [[ $address == *:* ]] || echo "                     or:  http://$address$code"
    done
    show_qr_code <<<"http://$name.local$code"
    [[ -e $HOTSPOT_PROFILE ]] || return 0
    echo "With no known network in reach, the table opens a hotspot after a minute. Write this down:"
    echo "  Wi-Fi name:  $(hotspot_setting ssid)"
    echo "  Password:    $(hotspot_setting psk)"
    echo "  Address:     http://$name.local or http://$HOTSPOT_ADDRESS"
    show_qr_code <<<"WIFI:T:WPA;S:$(hotspot_setting ssid);P:$(hotspot_setting psk);;"
}
