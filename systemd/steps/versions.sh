# shellcheck shell=bash
# Each version is a virtual environment with its own copy of systemd/. One link says which of them runs.

VERSIONS=/opt/pigasus/versions
CURRENT=/opt/pigasus/current
# There only during an upgrade, so also after one that a power cut ended.
PREVIOUS=/opt/pigasus/previous
# A file of systemd/, and where it goes.
PLACES=(
    pigasus.service:/etc/systemd/system/pigasus.service
    pigasus-node.service:/etc/systemd/system/pigasus-node.service
    pigasus-hotspot.service:/etc/systemd/system/pigasus-hotspot.service
    conf/sysusers.conf:/etc/sysusers.d/pigasus.conf
    conf/udev.rules:/etc/udev/rules.d/70-pigasus.rules
    conf/watchdog.conf:/etc/systemd/system.conf.d/pigasus.conf
    conf/wifi.conf:/etc/NetworkManager/conf.d/pigasus.conf
    conf/avahi.xml:/etc/avahi/services/pigasus.service
    conf/polkit.rules:/etc/polkit-1/rules.d/50-pigasus.rules
    conf/journal.conf:/etc/systemd/journald.conf.d/90-pigasus.conf
    conf/cloud-init.cfg:/etc/cloud/cloud.cfg.d/99-pigasus.cfg
)

install_packages() {
    local package wanted=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            wanted+=("$package")
    done
    ((${#wanted[@]})) || return 0
    say "Installing ${wanted[*]}"
    apt-get -qq update || true
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends \
        "${wanted[@]}" >/dev/null
}

# Named after its content, extras and Python, so the same files are never built twice, and changed ones always.
version_of() {
    local digest
    digest=$(
        cd "$1" || exit
        echo "$2"
        python3 -c 'import sys; print(sys.version_info[:2])'
        find pyproject.toml requirements controller firmware hw/rigs systemd -type f -not -name '*.pyc' -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    )
    echo "$VERSIONS/$(sha256sum <<<"$digest" | cut -c -12)"
}

build_version() {
    local source=$1 extras=$2 version=$3
    [[ -e $version/complete ]] && return
    say "Building Pigasus. On a Pi this takes some minutes"
    rm -rf "$version"
    # lgpio and spidev come from the OS: lgpio has no wheel for Trixie's Python.
    python3 -m venv --system-site-packages "$version"
    cp "$source/requirements/constraints.txt" "$version"
    # In the environment, unlike on the command line, the pins also hold for the build's own tools.
    local pip=(env "PIP_CONSTRAINT=$version/constraints.txt" "$version/bin/python" -m pip install
        --quiet --no-cache-dir --disable-pip-version-check --prefer-binary --no-warn-conflicts)
    # mfrc522, the doctor's second opinion, asks for RPi.GPIO, which fails on a Pi 5.
    if ! { "${pip[@]}" "$source$extras" && "${pip[@]}" --no-deps --target "$version/peers/mfrc522" mfrc522; }; then
        rm -rf "$version"
        fail "Pigasus could not be built, so nothing was changed. Check the Pi's internet connection and free space."
    fi
    "$version/bin/python" -I -m pigasus.catalogues
    cp -r "$source/systemd" "$version"
    # A download as ZIP loses these bits.
    chmod 755 "$version"/systemd/*.sh
    chmod -R go+rX,go-w "$version/systemd"
    sync -f "$version"
    touch "$version/complete"
}

switch_to() {
    local version=$1 place
    ln -sfn "$version" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
    for place in "${PLACES[@]}"; do
        if [[ -e $version/systemd/${place%%:*} ]]; then
            install -D -m 644 "$version/systemd/${place%%:*}" "${place#*:}"
        else
            rm -f "${place#*:}"
        fi
    done
    ln -sfn "$CURRENT/systemd/command.sh" /usr/local/bin/pigasus
    systemd-sysusers /etc/sysusers.d/pigasus.conf 2>/dev/null
    systemctl daemon-reload
    if systemctl is-active --quiet systemd-udevd.service; then
        udevadm control --reload
        udevadm trigger --subsystem-match={spidev,gpio,tty} --settle
    fi
    sync -f "$CURRENT"
}

# journald reads its settings only when it starts, and moves to the card only when it is told to.
keep_journal() {
    systemctl restart systemd-journald.service
    journalctl --flush
}

keep_only() {
    local version
    rm -f "$PREVIOUS"
    for version in "$VERSIONS"/*; do
        [[ $version == "$1" ]] || rm -rf "$version"
    done
}

remove_all_versions() {
    local place
    for place in "${PLACES[@]}"; do
        rm -f "${place#*:}"
    done
    rm -rf /usr/local/bin/pigasus /opt/pigasus
    systemctl daemon-reload
}
