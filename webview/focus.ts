/** Moves the keyboard's place, as from a button that is about to go and would take it along. */
export function focusOn(id: string): void {
  document.getElementById(id)?.focus();
}
