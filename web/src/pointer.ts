// A click often changes the layout. These keep that from causing a click that was not meant.

/** Makes a double click on a button one click, whatever has moved under the pointer since. */
export function ignoreSecondClicks(): void {
  let wasButton = false;
  const guard = (event: MouseEvent) => {
    if (event.detail > 1 && wasButton) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click" && event.target instanceof Element) {
      wasButton = event.target.closest("button:not([data-repeats])") !== null;
    }
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, true);
}

/** Does `action`, and scrolls the page so that `anchor` stays where it is on the screen. */
export function keepInPlace<T>(anchor: Element, action: () => T): T {
  const before = anchor.getBoundingClientRect().top;
  const outcome = action();
  if (anchor.getClientRects().length > 0) scrollBy(0, anchor.getBoundingClientRect().top - before);
  return outcome;
}
