# shellcheck shell=bash
# How a tablet finds the table: the Pi's name, and the Wi-Fi at home.

PROFILES=/etc/NetworkManager/system-connections
AVAHI_SETTINGS=/etc/avahi/avahi-daemon.conf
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
}

# Only the first installation names the Pi unasked: a name that the family chose later stays.
take_name() {
    local name=$1
    if [[ ! -e $FORMER_NAME ]]; then
        uname -n >"$FORMER_NAME"
        name=${name:-pigasus}
    fi
    [[ -z $name ]] || rename_host "$name"
    announce_on_ipv4_only "$AVAHI_SETTINGS"
    systemctl enable --quiet avahi-daemon.service
    systemctl restart avahi-daemon.service
}

give_name_back() {
    [[ -s $FORMER_NAME ]] || return 0
    rename_host "$(<"$FORMER_NAME")"
    if [[ -e $AVAHI_SETTINGS ]]; then
        replace_file "$AVAHI_SETTINGS" "$(avahi_as_before "$AVAHI_SETTINGS")"
        systemctl try-restart avahi-daemon.service
    fi
    rm "$FORMER_NAME"
}

# Over IPv6, Avahi may take its own announcements for a rival's and become NAME-2.local. The table listens on
# IPv4 only. Avahi has no folder for further settings, so its own file is changed, in a way that can be undone.
announce_on_ipv4_only() {
    replace_file "$1" "$(avahi_as_before "$1" | sed -E 's/^\s*(use-ipv6|publish-aaaa-on-ipv4)\s*=/# before pigasus: &/')
$BLOCK_BEGIN
[server]
use-ipv6=no
[publish]
publish-aaaa-on-ipv4=no
$BLOCK_END"
}

avahi_as_before() {
    without_block "$1" | sed 's/^# before pigasus: //'
}

has_network_manager() {
    command -v nmcli >/dev/null
}

reload_profiles() {
    if systemctl is-active --quiet NetworkManager.service; then
        nmcli connection reload
    fi
}

# On Trixie the Wi-Fi from Imager is in netplan's files, which are written anew at each start, so a pulled
# plug may empty them. Each such network gets a plain copy that nothing rewrites, and that is second choice.
copy_netplan_wifi() {
    local made=$1 kept=$2 profile copy
    for profile in "$made"/netplan-*.nmconnection; do
        grep -qsx 'type=wifi' "$profile" || continue
        copy=$kept/copy-of-${profile##*/}
        sed -E -e '/^\[connection\]/,/^\[/{/^(uuid|autoconnect-priority)=/d; s/^id=/id=copy-of-/}' \
            -e "/^\[connection\]/a uuid=$(uuid_of "$copy")\nautoconnect-priority=-1" "$profile" |
            install -D -m 600 /dev/stdin "$copy~"
        sync "$copy~"
        mv "$copy~" "$copy"
    done
}

# The one that a profile has already, or a new one.
uuid_of() {
    grep -soP -m 1 '^uuid=\K.+' "$1" || cat /proc/sys/kernel/random/uuid
}
