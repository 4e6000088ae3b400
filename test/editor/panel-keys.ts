import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';

const CONTROLS = 'button, textarea, vscode-button, vscode-checkbox, [tabindex="0"]';

/** Presses Tab through the page. Each control must be reached in order, in view, with a ring. */
export async function assertKeyboardReachesAll(frame: Frame): Promise<void> {
  const { keyboard } = frame.page();
  const controls = await frame.evaluateHandle(
    (selector) =>
      [...document.querySelectorAll<HTMLButtonElement>(selector)].filter((each) => !each.disabled),
    CONTROLS,
  );
  const total = await controls.evaluate((all) => all.length);
  assert.ok(total > 0);
  // A key must come first, or the browser draws no ring.
  await frame.locator(CONTROLS).first().press('Shift');
  for (let index = 0; index < total; index++) {
    const { html, ...seen } = await controls.evaluate((all, at) => {
      const control = all[at];
      const drawn = control.shadowRoot?.activeElement ?? control;
      const ringed = control.matches('textarea') ? control.parentElement! : drawn;
      const { outlineStyle, outlineColor } = getComputedStyle(ringed);
      const { left, top, width, height } = control.getClientRects()[0];
      const onTop = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 10));
      return {
        html: control.outerHTML,
        hasFocus: document.activeElement === control,
        hasRing: outlineStyle !== 'none' && outlineColor !== 'rgba(0, 0, 0, 0)',
        isInView: control.contains(onTop),
      };
    }, index);
    assert.deepEqual(
      seen,
      { hasFocus: true, hasRing: true, isInView: true },
      `${JSON.stringify(seen)} ${html}`,
    );
    if (index < total - 1) await keyboard.press('Tab');
  }
}

/** The names of the animations that are playing, those inside the toolkit's controls included. */
export function animationsIn(frame: Frame): Promise<string[]> {
  return frame.evaluate(() =>
    [document, ...[...document.querySelectorAll('*')].flatMap((each) => each.shadowRoot ?? [])]
      .flatMap((root) => root.getAnimations())
      .map((animation) => (animation as CSSAnimation).animationName),
  );
}
