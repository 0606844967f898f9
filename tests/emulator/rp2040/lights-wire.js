// A logic analyser on the lights' pin. `tests/emulator/waveform.py` reads what it records.

import { GPIOPinState } from "rp2040js";

// The WS2812B's version 5 latches a frame after this long a low.
const LATCH_NANOS = 280e3;

/** After each frame, tells how long the pin was high, low, high and so on, in nanoseconds. */
export function watchLights(mcu, pin, tell) {
  const { clock } = mcu;
  let edges = [];
  let high = false;
  const latch = clock.createAlarm(() => {
    const lengths = edges.slice(1).map((at, index) => at - edges[index]);
    edges = [];
    tell("lights", lengths);
  });
  mcu.gpio[pin].addListener((state) => {
    if (high === (state === GPIOPinState.High)) return;
    high = !high;
    edges.push(clock.nanos);
    if (high) latch.cancel();
    else latch.schedule(LATCH_NANOS);
  });
}
