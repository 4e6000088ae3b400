import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Frame } from 'playwright-core';

/** Fails on anything that axe-core calls serious or critical, and on a page that scrolls sideways. */
export async function assertAccessible(frame: Frame): Promise<void> {
  // The page's policy refuses a script tag, but not the debugger.
  if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(axe.source);
  const { violations, passes } = await frame.evaluate<axe.AxeResults>('axe.run(document)');
  assert.ok(passes.length > 0);
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(serious, []);
  const overflow = await frame.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(overflow, 0);
}
