import { useLayoutEffect } from 'preact/hooks';

const CONTROLS = 'button, textarea, vscode-button, vscode-checkbox, [tabindex]';

/** Moves the keyboard's place, as to where the result of a button will show. */
export function focusOn(id: string): void {
  document.getElementById(id)?.focus();
}

/**
 * A drawing may remove, move or disable the control that has the focus, which would send the
 * keyboard back to the top of the page. The nearest control takes the focus instead.
 */
export function useKeptFocus(): void {
  // Noted before the drawing, while the control is still in its place.
  const held = document.activeElement;
  const places = held && held !== document.body ? placesAround(held) : [];
  useLayoutEffect(() => {
    // The user may be typing in an editor.
    if (!held || !document.hasFocus()) return;
    if (document.activeElement === held && isEnabled(held)) return;
    for (const place of places) {
      const control = controlIn(place.isConnected ? place : document.getElementById(place.id));
      if (control) return control.focus({ preventScroll: true });
    }
  });
}

/** Nearest first: the control, the rows beside its own, then all that holds it. */
function placesAround(control: Element): Element[] {
  const row = control.closest('li');
  const places = [control, row?.nextElementSibling, row?.previousElementSibling];
  for (let outer = control.parentElement; outer; outer = outer.parentElement) places.push(outer);
  return places.flatMap((place) => place ?? []);
}

function controlIn(place: Element | null): HTMLElement | undefined {
  if (!place) return undefined;
  const all = [place as HTMLElement, ...place.querySelectorAll<HTMLElement>(CONTROLS)];
  return all.find((each) => each.matches(CONTROLS) && isEnabled(each));
}

function isEnabled(control: Element): boolean {
  return !('disabled' in control && control.disabled);
}
