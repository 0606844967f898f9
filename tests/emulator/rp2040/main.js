// An emulated Pico as a child of `tests/emulator/pico.py`. Usage: node main.js BUILD_FOLDER
// Each line on standard input is a call of a `Pico` method as JSON, and gets one line back.

import { readFileSync, readSync, writeFileSync, writeSync } from "node:fs";

import { BootRom } from "./boot-rom.js";
import { Chip } from "./chip.js";
import { watchLights } from "./lights-wire.js";
import { Memory } from "./memory.js";
import { Meter } from "./meter.js";
import { MicroPython } from "./micropython.js";
import { ReaderWires } from "./reader-wires.js";
import { UsbHost } from "./usb-host.js";

// MicroPython keeps its files in the last 1,408 kB of the flash.
const FILES_BYTES = 1408 * 1024;

class Pico {
  constructor(build) {
    this.memory = new Memory();
    this.memory.flash.set(readFileSync(`${build}/firmware.bin`));
    this.files = this.memory.flash.subarray(-FILES_BYTES);
    this.bootRom = new BootRom(this.memory, readFileSync(`${build}/bootrom.bin`));
    this.python = new MicroPython(this.memory, readFileSync(`${build}/firmware.sym`, "ascii"));
    this.events = [];
    this.writesLeft = Infinity;
    this.bootRom.mayWrite = () => {
      if (this.writesLeft-- > 0) return true;
      this.chip.wasReset = this.chip.paused = true;
      return false;
    };
  }

  loadFiles(path) {
    this.files.set(readFileSync(path));
  }

  saveFiles(path) {
    writeFileSync(path, this.files);
  }

  /** The power goes for a moment after that many more erases and writes of the flash. */
  cutAfter(writes) {
    this.writesLeft = writes;
  }

  boot(settings, nowUs, seed) {
    const tell = (...event) => {
      this.events.push(event);
      this.chip.paused = true;
    };
    const randomBit = () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >>> 31;
    this.bootUs = nowUs;
    if (this.writesLeft < 0) this.writesLeft = Infinity;
    this.chip = new Chip(this.memory, this.bootRom, randomBit);
    this.wires = new ReaderWires(this.chip.mcu, settings, tell);
    if (settings.lights) watchLights(this.chip.mcu, settings.lights.pin, tell);
    this.usb = new UsbHost(this.chip.mcu, (bytes) => tell("usb", Buffer.from(bytes).toString("hex")));
    this.meter = new Meter(this.chip, this.python);
  }

  /** Runs until that time or until there is something to tell. Returns the time and the events. */
  run(untilUs, lowLines, buttonDown, replies, toPico, hostReads) {
    const { chip, usb, wires } = this;
    wires.replies = replies;
    wires.setInputs(lowLines, buttonDown);
    usb.write(Buffer.from(toPico, "hex"));
    usb.read(hostReads);
    // A nanosecond more, so that rounding cannot leave it short of the time.
    if (!this.events.length) chip.run((untilUs - this.bootUs) * 1000 + 1);
    if (chip.wasReset) this.events.push(["reset"]);
    return [this.bootUs + chip.clock.nanos / 1000, this.events.splice(0)];
  }

  startMeter(profiling) {
    this.meter.start(profiling);
  }

  readMeter() {
    return this.meter.read();
  }
}

const pico = new Pico(process.argv[2]);
const buffer = Buffer.alloc(1 << 16);
let line = "";
for (let count; (count = readSync(0, buffer));) {
  line += buffer.toString("latin1", 0, count);
  if (!line.endsWith("\n")) continue;
  const [method, ...words] = JSON.parse(line);
  line = "";
  writeSync(1, `${JSON.stringify(pico[method](...words) ?? null)}\n`);
}
