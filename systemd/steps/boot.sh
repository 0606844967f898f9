# shellcheck shell=bash
# The Pi's boot files. Each function takes the folder that holds them, and sets `reboot` if it changed one.

BLOCK_BEGIN="# pigasus: begin (written by its installer)"
BLOCK_END="# pigasus: end"
SERIAL_CONSOLE='console=(serial0|ttyAMA0|ttyS0)[^ ]*'
# Without this, Linux sleeps until an interrupt in each SPI transfer of over 30 µs, which is most of a tag's.
POLLING_LIMIT=spi_bcm2835.polling_limit_us=1000

# A half-written file may be a Pi that does not start, so the new text is on the card before it is named.
replace_file() {
    local file=$1 text=$2
    printf '%s\n' "$text" >"$file.new"
    sync "$file.new"
    mv "$file.new" "$file"
    sync "${file%/*}"
}

replace_boot_file() {
    [[ $(<"$1") == "$2" ]] && return
    replace_file "$1" "$2"
    # shellcheck disable=SC2034
    reboot=yes
}

# Only a whole block is dropped: where somebody deleted its last line, their own lines after it must stay.
without_block() {
    awk -v begin="$BLOCK_BEGIN" -v end="$BLOCK_END" '
        { line = $0; sub(/\r$/, "", line) }
        line == begin { printf "%s", held; held = $0 ORS; next }
        held && line == end { held = ""; next }
        held { held = held $0 ORS; next }
        { print }
        END { printf "%s", held }' "$1"
}

# The readers need every pin: SPI0 without its own two selects, no I2C on GPIO 2 and 3, no console on 14 and 15.
# SPI's clock is a part of the core's, which an idle Pi 3, 4 or Zero 2 would lower to about half.
claim_header() {
    local boot=$1 line console
    line=$(tr -d '\r' <"$boot/cmdline.txt")
    console=$(grep -oE "$SERIAL_CONSOLE" <<<"$line" || former_console "$boot")
    replace_boot_file "$boot/config.txt" "$(without_block "$boot/config.txt")
$BLOCK_BEGIN
[all]
dtparam=spi=on
dtparam=i2c_arm=off
dtoverlay=spi0-0cs
enable_uart=0
core_freq_fixed=1
# taken from cmdline.txt: ${console//$'\n'/ }
$BLOCK_END"
    # A limit that the family has set stays as it is.
    [[ $line == *"${POLLING_LIMIT%=*}="* ]] || line+=" $POLLING_LIMIT"
    replace_boot_file "$boot/cmdline.txt" "$(sed -E "s/$SERIAL_CONSOLE ?//g" <<<"$line")"
}

former_console() {
    sed -n 's/\r$//; s/^# taken from cmdline.txt: //p' "$1/config.txt" | tail -n 1
}

release_header() {
    local boot=$1 console
    console=$(former_console "$boot")
    if [[ $console ]] && ! grep -qE "$SERIAL_CONSOLE" "$boot/cmdline.txt"; then
        replace_boot_file "$boot/cmdline.txt" "$console $(<"$boot/cmdline.txt")"
    fi
    replace_boot_file "$boot/cmdline.txt" "$(sed -E "s/ $POLLING_LIMIT\b//" "$boot/cmdline.txt")"
    replace_boot_file "$boot/config.txt" "$(without_block "$boot/config.txt")"
}
