// Words whose length nobody knows, in a box whose size is fixed.

const SMALLEST = 0.55;
const STEP = 0.05;

/** For a box's `ondraw`. It lowers --fit from 1 until nothing overflows; the styles scale the words by it. */
export function shrinkToFit(box) {
  const key = () => `${box.textContent} ${box.className} ${box.clientWidth} ${box.clientHeight}`;
  if (box.fittedFor === key()) return;
  const overflows = () => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  let fit = 1;
  do {
    box.style.setProperty("--fit", fit.toFixed(2));
    fit -= STEP;
  } while (fit >= SMALLEST && overflows());
  box.fittedFor = key();
}

/** The same as the styles' test for a phone, held either way. */
export function onPhone() {
  return window.matchMedia("(max-width: 600px), (max-height: 500px)").matches;
}
